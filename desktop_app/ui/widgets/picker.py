"""Popups in which one entry is searched for and picked, by one click or by Enter."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QWidget

from desktop_app.ui import theme
from desktop_app.ui.widgets.controls import column, search_box
from desktop_app.ui.widgets.entries import Entry, EntryList


class Popup(QFrame):
    """A search box, over the `list` that a subclass adds to `body`."""

    list: QAbstractItemView
    lines = 27  # its height

    def __init__(self, parent: QWidget, prompt: str) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.set_role(self, "popup")
        self.search = search_box(prompt)
        self.search.textChanged.connect(self.narrow)
        self.body = column(self.search, margin=10)
        self.setLayout(self.body)

    def narrow(self, text: str) -> None:
        raise NotImplementedError

    def pick(self) -> None:
        """The current entry, if there is one."""
        raise NotImplementedError

    def wanted_width(self) -> int:
        return max(self.fontMetrics().height() * 22, self.minimumSizeHint().width())

    def pop_up(self, anchor: QWidget) -> None:
        """Under `anchor`, or as near to that as the screen allows."""
        room, line = anchor.screen().availableGeometry(), self.fontMetrics().height()
        self.resize(min(self.wanted_width(), room.width()), min(line * self.lines, room.height()))
        corner = anchor.mapToGlobal(QPoint(0, anchor.height() + 4))
        right = min(room.right(), anchor.window().geometry().right())
        left = max(room.left(), min(corner.x(), right - self.width() - 8))
        self.move(left, max(room.top(), min(corner.y(), room.bottom() - self.height())))
        self.show()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() in (key.Key_Return, key.Key_Enter):
            self.pick()
        elif event.key() in (key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown):
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)


class Picker(Popup):
    list: EntryList
    picked = Signal(str)  # the entry's id

    def __init__(self, parent: QWidget, prompt: str, find: Callable[[str], Sequence[Entry]]) -> None:
        super().__init__(parent, prompt)
        self._find = find
        self.list = EntryList("Matches")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self.pick)
        self.body.addWidget(self.list)
        self.narrow("")

    def narrow(self, text: str) -> None:
        self.list.entry_model.set_entries(self._find(text))
        self.list.select_rows([0] if self.list.entry_model.rowCount() else [])

    def pick(self) -> None:
        if (index := self.list.currentIndex()).isValid():
            chosen = self.list.entry_model.entries[index.row()].id
            self.close()
            self.picked.emit(chosen)
