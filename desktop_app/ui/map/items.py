"""Tokens as cached items of the scene. Python is called only when a look changes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from desktop_app.fight.encounter import Point
from desktop_app.ui.map import miniature
from desktop_app.ui.map.token import Token

_HAZE_Z = -2  # under the marks
_WEAPON_Z, _TIE_Z = 0.4, 0.6  # over the fallen, and under all who fight


def middle(at: Point) -> QPointF:
    """A place is the middle of its square foot."""
    return QPointF(at[0] + 0.5, at[1] + 0.5)


class TokenItem:
    """A figure, and apart from it whatever reaches past its base, which must cover nobody."""

    def __init__(self, scene: QGraphicsScene, token: Token, hazy: bool) -> None:
        self.token, self.chosen, self._hazy = token, False, hazy
        self._parts = [_Part() for _ in range(4)]
        self._haze, self._weapon, self._tie, self._figure = self._parts
        self._dress()
        for part in self._parts:
            scene.addItem(part)

    def show_token(self, token: Token, chosen: bool) -> None:
        is_changed = (replace(token, at=self.token.at), chosen) != (self.token, self.chosen)
        self.token, self.chosen = token, chosen
        if is_changed:
            self._dress()

    def put(self, place: QPointF) -> None:
        for part in self._parts:
            part.setPos(place)

    def redraw(self) -> None:
        for part in self._parts:
            part.update()

    def remove(self) -> None:
        for part in self._parts:
            part.scene().removeItem(part)

    def _dress(self) -> None:
        token, chosen = self.token, self.chosen
        figure = partial(miniature.draw_figure, token=token, selected=chosen)
        self._figure.dress(figure, miniature.extent(token, chosen), token.layer)
        self._weapon.dress(
            partial(miniature.draw_arms, token=token), miniature.weapon_extent(token), _WEAPON_Z
        )
        haze = miniature.haze_extent(token) if self._hazy else QRectF()
        self._haze.dress(partial(miniature.draw_haze, token=token), haze, _HAZE_Z)
        self._tie.dress(partial(miniature.draw_tie, token=token), miniature.tie_extent(token), _TIE_Z)


class _Part(QGraphicsRectItem):
    def __init__(self) -> None:
        super().__init__()
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setPen(Qt.PenStyle.NoPen)

    def dress(self, draw: Callable[[QPainter], None], box: QRectF, z: float) -> None:
        self._draw = draw
        self.setRect(box)
        self.setVisible(not box.isEmpty())
        self.setZValue(z)
        self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self._draw(painter)
