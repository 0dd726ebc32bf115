"""A popup in which one entry is searched for and picked, by one click or by Enter."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.ui import theme
from desktop_app.ui.widgets.controls import column, search_box
from desktop_app.ui.widgets.entries import Entry, EntryList


class Picker(QFrame):
    picked = Signal(str)  # the entry's id

    def __init__(self, parent: QWidget, prompt: str, find: Callable[[str], Sequence[Entry]]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        theme.set_role(self, "popup")
        self._find = find
        self.search = search_box(prompt)
        self.search.textChanged.connect(self._list)
        self.list = EntryList("Matches")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._pick)
        self.body = column(self.search, self.list, margin=10)
        self.setLayout(self.body)
        self._list("")

    def pop_up(self, anchor: QWidget) -> None:
        """Under `anchor`, or as near to that as the screen allows."""
        room, line = anchor.screen().availableGeometry(), self.fontMetrics().height()
        self.resize(max(line * 22, self.minimumSizeHint().width()), min(line * 27, room.height()))
        corner = anchor.mapToGlobal(QPoint(0, anchor.height() + 4))
        right = min(room.right(), anchor.window().geometry().right())
        left = max(room.left(), min(corner.x(), right - self.width() - 8))
        self.move(left, max(room.top(), min(corner.y(), room.bottom() - self.height())))
        self.show()
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() in (key.Key_Return, key.Key_Enter):
            self._pick(self.list.currentIndex())
        elif event.key() in (key.Key_Up, key.Key_Down, key.Key_PageUp, key.Key_PageDown):
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _list(self, text: str) -> None:
        self.list.entry_model.set_entries(self._find(text))
        self.list.select_rows([0] if self.list.entry_model.rowCount() else [])

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            chosen = self.list.entry_model.entries[index.row()].id
            self.close()
            self.picked.emit(chosen)
