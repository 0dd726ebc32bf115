"""A map to look at: it pans, zooms and fits, and shows tokens and marks."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from math import floor, hypot

from PySide6.QtCore import (
    QEasingCurve,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSizeF,
    Qt,
    QVariantAnimation,
)
from PySide6.QtGui import QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Map, Picture
from desktop_app.grid.board import board_of
from desktop_app.ui import theme
from desktop_app.ui.map.items import TokenItem, middle, place_names
from desktop_app.ui.map.marks import Mark
from desktop_app.ui.map.terrain import Terrain
from desktop_app.ui.map.tiles import Tiles
from desktop_app.ui.map.token import Token

# In pixels to a foot
_LEAST_SCALE, _MOST_SCALE = 0.25, 60
_LEGIBLE_SCALE, _CLOSEST_FIT = 14, 24

_AROUND_FT = 8  # shown around the fighters
_EDGE_FT = 2  # shown past the edge of the map
_BEYOND_FT = 4000  # of scene past the map, so that any part of it can be brought to the middle
_MOTION_MS = 320
_NEWS = "news"


class MapCanvas(QGraphicsView):
    """The scene is in feet. Until the user pans or zooms, the view keeps itself fitted."""

    tracing = False  # walls are drawn even over a picture

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setInteractive(False)
        self.board = board_of(Map((".",)))
        self.picture: Picture | None = None
        self._terrain = Terrain(self.board)
        self._tiles = Tiles()
        self._has_grid = True
        self.scale_now = 1.0  # pixels to a foot
        self.tokens: dict[str, Token] = {}
        self.selected: frozenset[str] = frozenset()
        self.marks: dict[str, Sequence[Mark]] = {}
        self._items: dict[str, TokenItem] = {}
        self._gliding: dict[str, QPointF] = {}  # where each set out from
        self._fitted, self._whole = True, False
        self._motion = QVariantAnimation(self)
        self._motion.setStartValue(0.0)
        self._motion.setEndValue(1.0)
        self._motion.setDuration(_MOTION_MS)
        self._motion.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._motion.valueChanged.connect(self._advance)
        self._grown = 1.0
        self._sheets = [_Sheet(partial(self._draw_marks, under=under), under) for under in (True, False)]
        for sheet in self._sheets:
            self.scene().addItem(sheet)
        theme.signals.changed.connect(self._restyle)

    # What is shown

    def set_map(self, map: Map) -> None:
        """Its picture is set apart, by `set_picture`, since a fight's state has none."""
        board, was = board_of(map.for_play()), self.board
        if board is not was:
            self.board = board
            self.setSceneRect(_grown(self._bounds(), _BEYOND_FT))
            for sheet in self._sheets:
                sheet.setRect(self.sceneRect())
            self._redraw()
            if board.size != was.size:
                self.fit(self._whole)

    def set_picture(self, picture: Picture | None) -> None:
        if picture != self.picture:
            self.picture = picture
            self._redraw()

    def show_grid(self, shown: bool) -> None:
        """Over a picture, whose own squares it might be taken for."""
        if shown != self._has_grid:
            self._has_grid = shown
            self._redraw()

    def set_tokens(self, tokens: Iterable[Token], news: Sequence[Mark] | None = None) -> None:
        """With `news`, the tokens glide to their places while those marks appear."""
        first, self.tokens = not self.tokens, {token.name: token for token in tokens}
        self._motion.stop()
        for name in self._items.keys() - self.tokens.keys():
            self.scene().removeItem(self._items.pop(name))
        self._gliding = {name: item.pos() for name, item in self._items.items() if news is not None}
        for name, token in self.tokens.items():
            if name not in self._items:
                self._items[name] = TokenItem(token)
                self.scene().addItem(self._items[name])
            self._items[name].setPos(middle(token.at))
        self.marks[_NEWS] = news or ()
        self.select(self.selected)
        self._advance(1.0 if news is None else 0.0)
        if news is not None:
            self._motion.start()
        if self._fitted and (first or (not self._whole and not self._is_framed())):
            self.fit(self._whole)

    def select(self, names: Collection[str]) -> None:
        self.selected = frozenset(names)
        for name, item in self._items.items():
            item.show_token(self.tokens[name], name in self.selected)
        self._place_names()
        self.viewport().update()

    def set_marks(self, layer: str, marks: Sequence[Mark]) -> None:
        """Replace the marks that go by this name. Layers are drawn in the order of their first use."""
        if marks != self.marks.get(layer):
            self.marks[layer] = marks
            self.viewport().update()

    # Feet and pixels

    def place_at(self, pixel: QPoint | QPointF) -> Point:
        at = self._feet(pixel)
        return floor(at.x()), floor(at.y())

    def pixel_of(self, at: Point) -> QPoint:
        return self.viewportTransform().map(middle(at)).toPoint()

    def name_at(self, pixel: QPoint | QPointF) -> str:
        """Whose token is uppermost there, if anybody's."""
        at, slack = self._feet(pixel) - QPointF(0.5, 0.5), 2 / self.scale_now
        x, y = at.x(), at.y()
        found = [
            (-token.layer, far, token.name)
            for token in self.tokens.values()
            if (far := hypot(token.at[0] - x, token.at[1] - y)) <= token.radius + slack
        ]
        return min(found)[2] if found else ""

    def _feet(self, pixel: QPoint | QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(QPointF(pixel))

    # Looking about

    def fit(self, whole: bool = False) -> None:
        """Show the whole map; or, unless `whole`, only the fighters where that makes them too small."""
        self._fitted, self._whole = True, whole
        box = self._frame()
        self._set_scale(min(self._scale_for(box), _CLOSEST_FIT))
        bounds, seen = self._bounds(), QSizeF(self.viewport().size()) / self.scale_now
        self.centerOn(
            _within(box.center().x(), seen.width(), bounds.width()),
            _within(box.center().y(), seen.height(), bounds.height()),
        )

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        pixel = QRectF(self.viewport().rect()).center() if about is None else about
        held = self._feet(pixel)
        self._set_scale(self.scale_now * factor)
        self.pan((pixel - self.viewportTransform().map(held)).toPoint())

    def pan(self, pixels: QPoint) -> None:
        self._fitted = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def reveal(self, at: Point) -> None:
        self.ensureVisible(QRectF(at[0], at[1], 1, 1), 30, 30)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A bar that grows or shrinks beside the map should not make it jump.
        if self._fitted and (
            self._whole or event.size().width() != event.oldSize().width() or not self._is_framed()
        ):
            self.fit(self._whole)

    def _bounds(self) -> QRectF:
        return QRectF(0, 0, *self.board.size)

    def _frame(self) -> QRectF:
        whole = _grown(self._bounds(), _EDGE_FT)
        if self._whole or not self.tokens or self._scale_for(whole) >= _LEGIBLE_SCALE:
            return whole
        return _grown(self._fighters(), _AROUND_FT) & whole

    def _fighters(self) -> QRectF:
        box = QRectF()
        for token in [each for each in self.tokens.values() if each.layer] or self.tokens.values():
            box |= QRectF(-2, -2, 4, 4).translated(middle(token.at))
        return box

    def _is_framed(self) -> bool:
        """A fitted view stays still until somebody leaves it, or all have drawn well together."""
        seen = self.mapToScene(self.viewport().rect()).boundingRect()
        best = min(self._scale_for(self._frame()), _CLOSEST_FIT)
        return not self.tokens or (seen.contains(self._fighters()) and best < 1.5 * self.scale_now)

    def _scale_for(self, box: QRectF) -> float:
        return min(
            self.viewport().width() / max(1, box.width()), self.viewport().height() / max(1, box.height())
        )

    def _set_scale(self, scale: float) -> None:
        scale = self.scale_now = max(_LEAST_SCALE, min(scale, _MOST_SCALE))
        self.setTransform(QTransform.fromScale(scale, scale))
        self.resetCachedContent()
        self._place_names()

    # Painting

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self._tiles.draw(painter, self._terrain, QRectF(rect))

    def _redraw(self) -> None:
        self._terrain = Terrain(self.board, self.picture, self.tracing, self._has_grid)
        self.resetCachedContent()
        self.viewport().update()

    def _draw_marks(self, painter: QPainter, under: bool) -> None:
        for layer, marks in self.marks.items():
            for mark in marks:
                if mark.under == under:
                    self._draw_mark(painter, mark, self._grown if layer == _NEWS else 1)

    def _draw_mark(self, painter: QPainter, mark: Mark, grown: float) -> None:
        lens = painter.worldTransform()
        painter.save()
        painter.setWorldTransform(QTransform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.font())
        mark.draw(painter, lens, grown)
        painter.restore()

    def _advance(self, grown: float) -> None:
        self._grown = grown
        for name, start in self._gliding.items():
            self._items[name].setPos(start + (middle(self.tokens[name].at) - start) * grown)
        self.viewport().update()

    def _place_names(self) -> None:
        font = theme.scaled(self.font(), 0.9, bold=True)
        place_names(self._items.values(), self.scale_now, font, self.devicePixelRatioF())

    def _restyle(self) -> None:
        self.resetCachedContent()
        for item in self._items.values():
            item.update()
        self.select(self.selected)


def _grown(box: QRectF, feet: float) -> QRectF:
    return box.adjusted(-feet, -feet, feet, feet)


def _within(centre: float, seen: float, length: float) -> float:
    """The nearest centre from which as little as may be is seen beyond the map."""
    inset = min(seen / 2 - _EDGE_FT, length / 2)
    return max(inset, min(centre, length - inset))


class _Sheet(QGraphicsRectItem):
    """Holds the marks that lie under all tokens, or over them."""

    def __init__(self, draw: Callable[[QPainter], None], under: bool) -> None:
        super().__init__()
        self._draw = draw
        self.setZValue(-1 if under else 10)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self._draw(painter)
