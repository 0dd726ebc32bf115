"""The terrain as the screen shows it, kept in tiles so that panning draws nothing twice."""

from functools import lru_cache
from itertools import product
from math import floor

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap, QTransform

from desktop_app.ui.map.paints import Paints, paints
from desktop_app.ui.map.terrain import Terrain, rendered

_SIDE = 256  # pixels
_KEPT = 160  # more than fill the largest screen


class Tiles:
    def __init__(self) -> None:
        self._tile = lru_cache(maxsize=_KEPT)(_tile)
        self._of: tuple[Terrain, float, float, Paints] | None = None

    def draw(self, painter: QPainter, terrain: Terrain, seen: QRectF) -> None:
        """The painter is scaled to feet."""
        lens = painter.worldTransform()
        scale = lens.m11()
        ratio = painter.device().devicePixelRatioF()
        if self._of != (wanted := (terrain, scale, ratio, paints())):
            self._of = wanted
            self._tile.cache_clear()
        columns, rows = (
            range(floor(low * scale / _SIDE), floor(high * scale / _SIDE) + 1)
            for low, high in ((seen.left(), seen.right()), (seen.top(), seen.bottom()))
        )
        painter.setWorldTransform(QTransform.fromTranslate(round(lens.dx()), round(lens.dy())))
        for x, y in product(columns, rows):
            painter.drawPixmap(QPointF(x, y) * _SIDE, self._tile(terrain, scale, ratio, x, y))
        painter.setWorldTransform(lens)


def _tile(terrain: Terrain, scale: float, ratio: float, x: int, y: int) -> QPixmap:
    feet = _SIDE / scale
    return rendered(terrain, QRectF(x * feet, y * feet, feet, feet), scale, ratio)
