"""Lists of records: a picture, a name, and a line about each."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
)
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from db.text import folded
from desktop_app.ui import theme
from desktop_app.ui.widgets.avatar import draw_avatar
from desktop_app.ui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Entry(NamedTuple):
    id: str
    title: str
    detail: str = ""
    icon_name: str = ""  # with neither this nor a portrait, his initials are drawn
    portrait: bytes | None = None
    keywords: tuple[str, ...] = ()  # further words that a search finds it by
    emblem: str = ""
    alert: str = ""  # comes before the detail, and stands out

    @property
    def line(self) -> str:
        return " · ".join(filter(None, (self.alert, self.detail)))


def found(entries: Iterable[Entry], search: str) -> list[Entry]:
    """Those that have every word of the search, ranked as the library ranks them."""
    wanted = folded(search).strip()

    def matches(entry: Entry) -> bool:
        text = folded(" ".join((entry.title, *entry.keywords)))
        return all(word in text for word in wanted.split())

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = folded(entry.title)
        return name != wanted, not name.startswith(wanted), wanted not in name

    return sorted(filter(matches, entries), key=rank) if wanted else list(entries)


class EntryModel(QAbstractListModel):
    """Reads only the entries that are on screen, so `entries` may fetch them as they are asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self._count = 0

    def set_entries(self, entries: Sequence[Entry]) -> None:
        self.beginResetModel()
        self.entries, self._count = entries, len(entries)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.entries[index.row()].title
        if role == Qt.ItemDataRole.ToolTipRole:
            entry = self.entries[index.row()]
            return tip(f"{entry.title}\n{entry.line}".strip())
        return None


class EntryList(QTableView):
    """A table of one column, since a QListView would visit every row to lay itself out."""

    def __init__(self, name: str, when_empty: str = "Nothing matches.", wraps: bool = False) -> None:
        """With `wraps`, an entry's line has room to be two."""
        super().__init__()
        self.lines = 3 if wraps else 2
        self.when_empty = when_empty
        self.entry_model = EntryModel()
        self.setModel(self.entry_model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        theme.set_role(self, "flat")
        theme.signals.changed.connect(self._size_rows)
        self._size_rows()

    def _size_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(
            QFontMetrics(QApplication.font()).height() * self.lines + 14
        )

    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted(row for span in spans for row in range(span.top(), span.bottom() + 1))

    def select_rows(self, rows: list[int]) -> None:
        """The first becomes the current one."""
        index, selection = self.entry_model.index, QItemSelection()
        for _, run in groupby(enumerate(sorted(rows)), key=lambda pair: pair[1] - pair[0]):
            neighbours = [row for _, row in run]
            selection.select(index(neighbours[0]), index(neighbours[-1]))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if rows:
            self.selectionModel().setCurrentIndex(index(rows[0]), QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(index(rows[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.entry_model.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(8, 24, -8, 0), flags, self.when_empty)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box = self._view.entry_model.entries[index.row()], option.rect.adjusted(1, 1, -1, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.setPen(theme.colour("accent") if focused else Qt.PenStyle.NoPen)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setBrush(theme.colour("selection" if selected else "surface"))
        painter.drawRoundedRect(box, 7, 7)
        line = (box.height() - 10) // self._view.lines
        side = 2 * line
        picture = QRect(box.left() + 6, box.top() + 5, side, side)
        draw_avatar(painter, picture, entry.title, entry.portrait, entry.icon_name, entry.emblem)
        words = QRect(picture.right() + 10, picture.top(), box.width() - side - 20, side // 2)
        lines = (
            (entry.title, "text", 1, selected),
            (entry.line, "warning" if entry.alert else "muted", 0.87, False),
        )
        for text, ink, size, bold in lines:
            painter.setPen(theme.colour(ink))
            painter.setFont(theme.scaled(option.font, size, bold))
            if self._view.lines > 2 and size < 1:
                painter.drawText(words.adjusted(0, 2, 0, line), Qt.TextFlag.TextWordWrap, text)
            else:
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, words.width())
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            words.translate(0, side // 2)
        painter.restore()
