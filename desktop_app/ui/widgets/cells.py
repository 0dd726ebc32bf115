"""Painted cells that explain themselves on hover and on focus.

Each block of cells is one widget and one tab stop, with the arrow keys inside it. A keystroke in
the form then costs one repaint, however many cells change.
"""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from desktop_app.core.profile import Cell
from desktop_app.ui import theme
from desktop_app.ui.widgets.text import tip

MARK_MS = 1500
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class NamedCell(NamedTuple):
    name: str
    cell: Cell

    def explained(self) -> str:
        return f"{self.name}\n{self.cell.why or self.cell.text}"


class Cells(QWidget):
    pointed = Signal()  # at another cell, by mouse or keyboard

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[NamedCell] = []
        self.marked: set[int] = set()
        self.current = 0
        self._hovered = False
        self._unmark = QTimer(self, singleShot=True, interval=MARK_MS)
        self._unmark.timeout.connect(self._clear_marks)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def boxes(self) -> list[QRectF]:
        """Where each cell is."""
        raise NotImplementedError

    def draw(self, painter: QPainter, boxes: list[QRectF]) -> None:
        raise NotImplementedError

    def explanation(self) -> str:
        return self.cells[self.current].explained() if self.cells else ""

    def set_cells(self, cells: list[NamedCell], mark: bool) -> None:
        if cells == self.cells and (mark or not self.marked):
            return
        before = {named.name: named.cell.text for named in self.cells} if mark else {}
        self.marked = {i for i, (name, cell) in enumerate(cells) if before.get(name, cell.text) != cell.text}
        self.cells = cells
        self.current = max(0, min(self.current, len(cells) - 1))
        self._unmark.start()
        self.update()

    def highlight(self, painter: QPainter, boxes: list[QRectF]) -> None:
        """Paint the grounds of the changed cells, and of the one that is pointed at."""
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("changed"))
        for index in self.marked:
            painter.drawRoundedRect(boxes[index].adjusted(1, 1, -1, -1), 5, 5)
        if self._hovered or self.hasFocus():
            painter.setPen(QPen(theme.colour("accent"), 2 if self.hasFocus() else 1))
            painter.setBrush(theme.colour("selection"))
            painter.drawRoundedRect(boxes[self.current].adjusted(1, 1, -1, -1), 5, 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.cells:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, self.boxes())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self._hovered:
            box = self.boxes()[self.current].toRect()
            QToolTip.showText(event.globalPos(), tip(self.explanation()), self, box)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = next((i for i, box in enumerate(self.boxes()) if box.contains(event.position())), None)
        was_hovered, self._hovered = self._hovered, index is not None
        if index is not None and (index != self.current or not was_hovered):
            self._point_at(index)
        elif was_hovered != self._hovered:
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = False
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _ARROWS.get(Qt.Key(event.key()))
        if not step or not self.cells:
            super().keyPressEvent(event)
            return
        centres = [box.center() for box in self.boxes()]
        ahead, aside = QPointF(*step), QPointF(*reversed(step))
        ways = [
            (along + 4 * abs(QPointF.dotProduct(centre - centres[self.current], aside)), index)
            for index, centre in enumerate(centres)
            if (along := QPointF.dotProduct(centre - centres[self.current], ahead)) > 1
        ]
        if ways:
            self._point_at(min(ways)[1])

    def _point_at(self, index: int) -> None:
        self.current = index
        self.setAccessibleDescription(self.explanation())
        self.update()
        self.pointed.emit()

    def _clear_marks(self) -> None:
        if self.marked:
            self.marked = set()
            self.update()
