"""Tokens as cached items of the scene, and their names, placed so that none covers another."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPixmapItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from desktop_app.fight.encounter import Point
from desktop_app.fight.state import Status
from desktop_app.ui import theme
from desktop_app.ui.map.paints import paints
from desktop_app.ui.map.token import EXTENT, Token, draw_token
from desktop_app.ui.widgets.text import shortened

_CELL = 6  # pixels: room for names is reckoned in such cells


def middle(at: Point) -> QPointF:
    """A place is the middle of its square foot."""
    return QPointF(at[0] + 0.5, at[1] + 0.5)


class TokenItem(QGraphicsRectItem):
    """Python is called only when its look changes; moving it repaints from the cache."""

    def __init__(self, token: Token) -> None:
        super().__init__()
        self.token, self.chosen = token, False
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setPen(Qt.PenStyle.NoPen)
        self.tag = QGraphicsPixmapItem(self)

    def show_token(self, token: Token, chosen: bool) -> None:
        if (replace(token, at=self.token.at), chosen) != (self.token, self.chosen):
            self.update()
        self.token, self.chosen = token, chosen
        far = token.radius * EXTENT
        self.setRect(-far, -far, 2 * far, 2 * far)
        self.setZValue(token.layer)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        draw_token(painter, self.token, self.chosen)


def place_names(items: Iterable[TokenItem], scale: float, font: QFont, ratio: float) -> None:
    """Each name goes where there is room beside its token. In a throng the monogram has to do."""
    ordered = sorted(items, key=lambda item: (not item.chosen, -item.token.layer))
    taken: set[Point] = set()
    for item in ordered:
        far = item.token.radius * scale * (0.95 if item.token.layer else 0.7)
        taken |= _cells(QRectF(-far, -far, 2 * far, 2 * far).translated(middle(item.token.at) * scale))
    for item in ordered:
        token = item.token
        ink = theme.side_colour(token.side) if token.status is Status.FIGHTING else theme.colour("muted")
        picture = _tag(shortened(token.name, 22), ink.name(), paints().floor, font.toString(), ratio)
        size = picture.deviceIndependentSize()
        wide, high = size.width(), size.height()
        far = max(token.radius, token.width / 2) * scale * 1.15 + _CELL
        below, above = QPointF(-wide / 2, far), QPointF(-wide / 2, -far - high)
        left, right = QPointF(-far - wide, -high / 2), QPointF(far, -high / 2)
        # Ahead of him are his wedge, his foe and his blows, and above him the figures of a blow.
        behind, before = (left, right) if "E" in token.facing else (right, left)
        item.tag.hide()
        for spot in (behind, above, below, before) if "S" in token.facing else (below, behind, above, before):
            cells = _cells(QRectF(spot + middle(token.at) * scale, size))
            if taken.isdisjoint(cells):
                taken |= cells
                item.tag.setPixmap(picture)
                item.tag.setScale(1 / scale)  # an item that ignores the zoom would be visited at each repaint
                item.tag.setOffset(spot.toPoint())
                item.tag.show()
                break


def _cells(box: QRectF) -> set[Point]:
    columns = range(int(box.left() // _CELL), int(box.right() // _CELL) + 1)
    return set(product(columns, range(int(box.top() // _CELL), int(box.bottom() // _CELL) + 1)))


@lru_cache(maxsize=1024)
def _tag(text: str, ink: str, ground: str, font_name: str, ratio: float) -> QPixmap:
    font = QFont()
    font.fromString(font_name)
    metrics = QFontMetrics(font)
    size = QSize(metrics.horizontalAdvance(text) + 8, metrics.height())
    picture = QPixmap(size * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    box, backing = QRectF(QPointF(), size), QColor(ground)
    backing.setAlpha(225)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(backing)
        painter.drawRoundedRect(box, 4, 4)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return picture
