"""The few strokes of which every miniature is made. Each has a dark edge, so it shows on any ground."""

from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

Spot = tuple[float, float]  # to the figure's right, and behind him
Ink = QColor | str

EDGE, STEEL, IRON, WOOD, SKIN, LINEN = "#1d1813", "#eef2f5", "#aab3bc", "#c08f52", "#f0c49c", "#fffaf0"
LINE = 0.07  # the width of an edge, for a figure 3 across


def pen(ink: Ink, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(ink), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def faint(ink: Ink, alpha: int) -> QColor:
    colour = QColor(ink)
    colour.setAlpha(alpha)
    return colour


def mixed(one: Ink, other: Ink, share: float) -> QColor:
    """`share` is that of the other."""
    a, b = QColor(one), QColor(other)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    red, green, blue = (round(x + (y - x) * share) for x, y in pairs)
    return QColor(red, green, blue)


def fill(painter: QPainter, ink: Ink, path: QPainterPath, edge: float = LINE) -> None:
    painter.setPen(pen(EDGE, edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink))
    painter.drawPath(path)


def rod(painter: QPainter, ink: Ink, width: float, *spots: Spot, edge: float = LINE) -> None:
    """A limb or a shaft, through these spots."""
    line = QPolygonF([QPointF(*each) for each in spots])
    if edge:
        painter.setPen(pen(EDGE, width + 2 * edge))
        painter.drawPolyline(line)
    painter.setPen(pen(ink, width))
    painter.drawPolyline(line)


def oval(x: float, y: float, across: float, along: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, along or across)
    return path


def angular(*spots: Spot) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*each) for each in spots]))
    path.closeSubpath()
    return path


@cache
def rounded(*spots: Spot) -> QPainterPath:
    """A smooth outline through these spots. It is shared, so leave it as it is."""
    points = [QPointF(*each) for each in spots]
    path = QPainterPath(points[0])
    for index in range(len(points)):
        before, start, end, after = (points[(index + step) % len(points)] for step in (-1, 0, 1, 2))
        path.cubicTo(start + (end - before) / 6, end - (after - start) / 6, end)
    path.closeSubpath()
    return path


def both_sides(*half: Spot) -> tuple[Spot, ...]:
    """A whole outline from its right half, which begins and ends on the spine."""
    return *half, *((-x, y) for x, y in reversed(half[1:-1]))


def pair(path: QPainterPath) -> QPainterPath:
    """That shape, and its fellow on the other side."""
    whole = QTransform.fromScale(-1, 1).map(path)
    whole.addPath(path)
    return whole
