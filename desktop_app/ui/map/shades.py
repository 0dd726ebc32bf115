"""Marks that tint the ground: where a fighter can go, the places that gain him something, and fog."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF, QRegion, QTransform

from desktop_app.fight.encounter import Point
from desktop_app.grid.footing import Gain
from desktop_app.grid.vista import Corner
from desktop_app.ui import theme
from desktop_app.ui.map.items import middle
from desktop_app.ui.map.marks import Mark
from desktop_app.ui.map.shapes import angular, faint, oval, pen

Box = tuple[int, int, int, int]  # west, north, east and south, in feet

WALK_ALPHA, RUN_ALPHA = 30, 26  # where he can walk, both are laid on
_GLYPHS = {
    Gain.SHIELD: ("warning", angular((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0))),
    Gain.RANK: ("good", oval(0, 0, 0.9)),
    Gain.DROP: ("danger", angular((-1.1, -0.85), (1.1, -0.85), (0, 1.1))),
}
_WALL_FT = 1  # so thick a wall is seen whole from either side
_FOG = "#17140f"


class Shade(Mark, frozen=True):
    lasting = True

    outline: QPainterPath
    alpha: int
    edged: bool

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        outline, ink = lens.map(self.outline), theme.colour("accent")
        painter.fillPath(outline, faint(ink, self.alpha))
        if not self.edged:
            return
        painter.strokePath(outline, pen(faint(theme.colour("field"), 150), 3))
        painter.strokePath(outline, pen(faint(ink, 190), 1.2))


def shade(places: Iterable[Point], step: int, alpha: int, edged: bool = True) -> Shade:
    """Over these places, which are so many feet apart."""
    left, region = set(places), QRegion()
    for x, y in sorted(left, key=lambda at: at[::-1]):
        if (x - step, y) not in left:
            end = x
            while (end, y) in left:
                end += step
            region += QRegion(x, y, end - x, step)
    path = QPainterPath()
    path.addRegion(region)
    outline = QPainterPath()
    for steps in path.simplified().toSubpathPolygons():
        outline.addPolygon(_bevelled(steps.toList(), step))
        outline.closeSubpath()
    return Shade(outline.translated(0.5 - step / 2, 0.5 - step / 2), alpha, edged)


def _bevelled(corners: list[QPointF], step: int) -> QPolygonF:
    """A staircase reads better as a slope."""
    points = []
    for start, end in pairwise(corners):
        if length := (end - start).manhattanLength():
            cut = (end - start) * min(0.5, step / length)
            points += [start + cut, end - cut]
    return QPolygonF(points)


class Spots(Mark, frozen=True):
    lasting = True

    gain: Gain
    places: tuple[Point, ...]

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        size = min(5.5, max(2, lens.m11() * 0.24))
        for at in self.places:
            draw_glyph(painter, self.gain, lens.map(middle(at)), size)


def draw_glyph(painter: QPainter, gain: Gain, at: QPointF, size: float) -> None:
    role, glyph = _GLYPHS[gain]
    painter.setPen(pen(theme.colour("field"), 1))
    painter.setBrush(theme.colour(role))
    painter.drawPath(QTransform.fromScale(size, size).map(glyph).translated(at))


class Fog(Mark, frozen=True, cache_hash=True):
    """Over all of the map that is in no vista and no box. Unless `thick`, it is only a hint."""

    lasting = True

    size: tuple[int, int]
    vistas: tuple[tuple[Corner, ...], ...]
    revealed: tuple[Box, ...]
    thick: bool

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        device = painter.device()
        view = lens.m11(), lens.dx(), lens.dy(), device.width(), device.height(), device.devicePixelRatioF()
        painter.drawImage(0, 0, _fog_picture(self, *view))


@lru_cache(maxsize=2)
def _fog_picture(fog: Fog, scale: float, x: float, y: float, width: int, height: int, ratio: float) -> QImage:
    image = QImage(QSize(width, height) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(_FOG) if fog.thick else Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        lens = QTransform(scale, 0, 0, scale, x, y)
        if not fog.thick:
            whole = lens.mapRect(QRectF(0, 0, *fog.size))
            painter.fillRect(whole, faint(_FOG, 70))
            painter.fillRect(whole, QBrush(QColor(128, 120, 108, 130), Qt.BrushStyle.BDiagPattern))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(lens)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        for west, north, east, south in fog.revealed:
            painter.fillRect(QRectF(west, north, east - west, south - north), Qt.GlobalColor.black)
        painter.setPen(pen(_FOG, _WALL_FT))
        painter.setBrush(Qt.GlobalColor.black)
        for corners in fog.vistas:
            painter.drawPolygon(QPolygonF([QPointF(*each) for each in corners]))
    return image
