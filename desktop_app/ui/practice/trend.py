"""What the user gives away by his decisions, over time."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop_app.ui import theme

_MOST, _SMOOTHED = 40, 5  # columns that are drawn; and that the line is the mean of


class Trend(QWidget):
    """A column for each, in points of the chance to win, under a line for their running mean."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(self.fontMetrics().height() * 6)
        self.points: list[float] = []

    def show_costs(self, costs: Sequence[float]) -> None:
        self.points = [100 * each for each in costs[-_MOST:]]
        self.setAccessibleDescription(", ".join(f"{each:.1f}" for each in self.points))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = max(1, ceil(max(self.points, default=0)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.scaled(self.font(), 0.87))
            line = painter.fontMetrics().height()
            plot = QRectF(self.rect()).adjusted(2 * line, line / 2, -2, -line / 2)
            for y, figure in ((plot.top(), top), (plot.bottom(), 0)):
                painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), theme.colour("line"))
                painter.setPen(theme.colour("muted"))
                margin = QRectF(0, y - line / 2, plot.left() - 6, line)
                painter.drawText(margin, Qt.AlignmentFlag.AlignRight, str(figure))
            pitch, means = plot.width() / max(10, len(self.points)), []
            for place, each in enumerate(self.points):
                height = max(2, plot.height() * each / top)
                column = QRectF(
                    plot.left() + (place + 0.2) * pitch, plot.bottom() - height, 0.6 * pitch, height
                )
                painter.fillRect(column, theme.colour("outline"))
                mean = fmean(self.points[max(0, place + 1 - _SMOOTHED) : place + 1])
                means.append(QPointF(column.center().x(), plot.bottom() - plot.height() * mean / top))
            painter.setPen(QPen(theme.colour("accent"), 2))
            painter.drawPolyline(means)
