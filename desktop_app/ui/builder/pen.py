"""The pointer's presses and moves as strokes of a tool, each shown as it goes and stored at its end."""

from contextlib import suppress

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtWidgets import QApplication

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import NO_MAP, Map
from desktop_app.rulesets.staging import maps
from desktop_app.rulesets.staging.lines import Spot
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.builder.tools import Ruler, Stroke, Tool
from desktop_app.ui.map.canvas import MapCanvas

_SLACK_PIXELS, _MOST_SLACK_FT = 10, 3
Keys = Qt.KeyboardModifier


class Pen(QObject):
    changed = Signal()  # it has another tool, or has measured something

    def __init__(self, canvas: MapCanvas, opened: OpenEncounter) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._opened = opened
        self.tool: Tool | None = None
        self.measured: Stroke | None = None  # by the ruler
        self.is_down = False
        self._map: Map = NO_MAP  # as it is stored
        self._path: list[Spot] = []
        self._start: Spot = (0, 0)
        self._corners: list[Spot] = []  # that have been clicked so far
        opened.changed.connect(self._follow)

    @property
    def is_busy(self) -> bool:
        return self.is_down or bool(self._corners)

    def take(self, tool: Tool | None) -> None:
        self.tool = tool
        self.measured = None
        self.lift()
        self.changed.emit()

    def lift(self) -> None:
        """Drop the stroke that is under way."""
        if self.is_busy and self._map:
            self._canvas.set_map(self._map)
        self.is_down = False
        self._corners = []
        self.rest()

    def rest(self) -> None:
        """The pointer has left the map."""
        shown = [self.tool.sketch(self._map, self.measured)] if self.tool and self.measured else []
        self._canvas.set_marks("tool", shown)

    def press(self, pixel: QPointF, keys: Keys) -> None:
        self.is_down = True
        self._path = [self._spot(pixel)]
        self._start = self._snapped(self._path[0], keys)

    def move(self, pixel: QPointF, keys: Keys) -> None:
        if not (self.tool and self._map) or (self.measured and not self.is_busy):
            return
        stroke = self._stroke(self._spot(pixel), keys)
        self._canvas.set_marks("tool", [self.tool.sketch(self._map, stroke)])
        if not stroke.is_click:
            with suppress(BadInput):  # the stroke's end will say why
                self._canvas.set_map(self.tool.drawn(self._map, stroke))

    def release(self, pixel: QPointF, keys: Keys) -> None:
        tool = self.tool
        if not (tool and self.is_down and self._map):
            return self.lift()
        stroke = self._stroke(self._spot(pixel), keys)
        corners = self._corners
        self.lift()
        if tool.has_ends and stroke.is_click:
            self._corners = [stroke.start]
        elif isinstance(tool, Ruler):
            self.measured = stroke if stroke.start != stroke.end else None
            self.rest()
            self.changed.emit()
        else:
            # A trace ends where it began, or with a second click on its last corner.
            if corners and tool.goes_on and stroke.end not in (corners[0], corners[-1]):
                self._corners = [*corners, stroke.end]
            self._store(tool, stroke)
        return self.move(pixel, keys)

    def _store(self, tool: Tool, stroke: Stroke) -> None:
        opened = self._opened
        with opened.attempt():
            if (drawn := tool.drawn(self._map, stroke)) != self._map:
                opened.store(maps.use_map(opened.setup, drawn), tool.deed(self._map, stroke))

    def _follow(self, afresh: bool) -> None:
        was, self._map = self._map, NO_MAP
        with suppress(BadInput):  # the editor says what is wrong with it
            self._map = maps.map_of(self._opened.setup) if self._opened.has_map else NO_MAP
        if afresh:
            self.lift()
        if self.tool and not self._map:
            self.take(None)
        elif isinstance(self.tool, Ruler) and self._map.picture != was.picture:
            self.take(self.tool if self._map.picture else None)

    def _stroke(self, spot: Spot, keys: Keys) -> Stroke:
        end = self._snapped(spot, keys)
        start, path = end, [spot]
        if self._corners:
            start, path = self._corners[-1], [self._corners[-1], spot]
        elif self.is_down:
            pixels = (QPointF(*spot) - QPointF(*self._path[0])).manhattanLength() * self._canvas.scale_now
            if len(self._path) > 1 or pixels >= QApplication.startDragDistance() / 2:
                self._path.append(spot)
            start, path = self._start, self._path
            end = end if len(path) > 1 else start
        return Stroke(tuple(path), start, end, self._slack(), _snaps(keys), bool(keys & Keys.ShiftModifier))

    def _snapped(self, spot: Spot, keys: Keys) -> Spot:
        return self.tool.snap(self._map, spot, self._slack()) if self.tool and _snaps(keys) else spot

    def _slack(self) -> float:
        return max(0.6, min(_SLACK_PIXELS / self._canvas.scale_now, _MOST_SLACK_FT))

    def _spot(self, pixel: QPointF) -> Spot:
        at = self._canvas.viewportTransform().inverted()[0].map(pixel)
        return at.x(), at.y()


def _snaps(keys: Keys) -> bool:
    return not keys & Keys.ControlModifier
