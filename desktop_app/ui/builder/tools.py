"""The drawing tools. Each says what a stroke makes of a map, and what to show at the pointer meanwhile."""

from itertools import pairwise
from math import dist

from msgspec import Struct

from desktop_app.fight.map import Ground, Line, Map, Pillar
from desktop_app.grid.barriers import Cell, segment_of, touched
from desktop_app.grid.doors import ThinDoor
from desktop_app.rulesets.staging import drawing, floor_plan, lines
from desktop_app.rulesets.staging.drawing import STEP_FT
from desktop_app.rulesets.staging.lines import Spot
from desktop_app.ui.builder.sketch import Sketch
from desktop_app.ui.map.terrain import GROUND_NAMES

_UNSNAPPED = "Hold Ctrl to draw off the grid."
_USUAL_PILLAR_FT = 3


class Stroke(Struct, frozen=True):
    """A click, or the pointer at rest, has one place in its path."""

    path: tuple[Spot, ...]
    start: Spot  # as the tool has snapped it
    end: Spot
    slack: float  # the feet by which the pointer may miss a wall
    snaps: bool = True
    boxed: bool = False

    @property
    def is_click(self) -> bool:
        return len(self.path) == 1

    @property
    def line(self) -> Line:
        return (*self.start, *self.end)


class Tool:
    name = ""
    icon_name = ""
    hint = ""
    size_name = ""  # if it comes in 5' and 10'
    size = STEP_FT
    has_ends = False  # a click marks one end, and the next click the other
    goes_on = False  # and that is the start of the next

    def snap(self, map: Map, spot: Spot, slack: float) -> Spot:
        return drawing.snapped(map, spot, slack)

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return map

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        feet = lines.length(stroke.line)
        return Sketch(dots=(stroke.start, stroke.end), words=_feet(feet) if feet else "")

    def deed(self, map: Map, stroke: Stroke) -> str:
        """For Undo."""
        return f"Draw a {self.name.lower()}"


class RoomTool(Tool):
    name = "Room"
    icon_name = "square"
    hint = f"Drag from one corner of a room to the other. In solid wall, it is dug out. {_UNSNAPPED}"
    has_ends = True

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return floor_plan.room(map, stroke.start, stroke.end)

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        sides = (_feet(abs(a - b)) for a, b in zip(stroke.start, stroke.end, strict=True))
        return Sketch(dots=(stroke.start, stroke.end), words="" if stroke.is_click else " × ".join(sides))


class CorridorTool(Tool):
    name = "Corridor"
    icon_name = "equal"
    hint = (
        f"Drag along its middle, at any angle. It opens into rooms and corridors that it meets. {_UNSNAPPED}"
    )
    size_name = "Width"
    size = 10
    has_ends = True

    def snap(self, map: Map, spot: Spot, slack: float) -> Spot:
        """So that its walls fall on the grid."""
        return drawing.on_grid(spot, offset=self.size / 2)

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return floor_plan.corridor(map, stroke.line, self.size)

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        if stroke.is_click:
            return Sketch(tuple(lines.sides(lines.box(stroke.end, stroke.end, self.size / 2))), (stroke.end,))
        return Sketch(dots=(stroke.start, stroke.end), words=_feet(lines.length(stroke.line) + self.size))


class WallTool(Tool):
    name = "Wall"
    icon_name = "brick-wall"
    hint = (
        "Drag to draw one wall. Or trace: click each corner in turn, and double-click the last. "
        f"Ends snap to the grid and to other walls. {_UNSNAPPED}"
    )
    has_ends = goes_on = True

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return drawing.wall(map, stroke.line)


class LowWallTool(WallTool):
    name = "Low wall"
    icon_name = "fence"
    hint = (
        "A fence or a parapet stops moves, but not blows or shots. "
        f"Drag, or click each corner and double-click the last. {_UNSNAPPED}"
    )

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return drawing.wall(map, stroke.line, low=True)


class DoorTool(Tool):
    name = "Door"
    icon_name = "door-open"
    hint = (
        "Click a wall, or a gap in one, to put a door there. Click a door to open or shut it. "
        "Drag for a door of any width."
    )

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        spot = stroke.path[0]
        if self._is_drag(stroke):
            return drawing.door(map, stroke.line)
        if door := drawing.door_at(map, spot, stroke.slack):
            return door.swung(map, not door.is_open)
        if line := drawing.place_for_door(map, spot, stroke.slack, stroke.snaps):
            return drawing.door(map, line)
        if drawing.ground_at(map, spot) is Ground.WALL:
            return map.painted([drawing.cell_of(spot, map.cell_ft)], Ground.DOOR)
        return map

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        spot = stroke.path[0]
        if self._is_drag(stroke):
            return super().sketch(map, stroke)
        if door := drawing.door_at(map, spot, stroke.slack):
            return Sketch(dots=(spot,), words="Shut" if door.is_open else "Open")
        if line := drawing.place_for_door(map, spot, stroke.slack, stroke.snaps):
            return Sketch((line,), weight=6)
        return Sketch(_outline(spot, map.cell_ft) if drawing.ground_at(map, spot) is Ground.WALL else ())

    def deed(self, map: Map, stroke: Stroke) -> str:
        if not self._is_drag(stroke) and (door := drawing.door_at(map, stroke.path[0], stroke.slack)):
            return "Shut a door" if door.is_open else "Open a door"
        return "Put in a door"

    def _is_drag(self, stroke: Stroke) -> bool:
        """A hand that slips in a click has not dragged."""
        return stroke.start != stroke.end and dist(stroke.path[0], stroke.path[-1]) > 1.5


class PillarTool(Tool):
    name = "Pillar"
    icon_name = "cylinder"
    hint = f"Click for a pillar or a tree 3' across, or drag outward from its middle. {_UNSNAPPED}"

    def snap(self, map: Map, spot: Spot, slack: float) -> Spot:
        return drawing.on_grid(spot, STEP_FT / 2)

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return drawing.pillar(map, stroke.start, self._width(stroke))

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        if stroke.is_click:
            return Sketch(rings=(Pillar(stroke.start, _USUAL_PILLAR_FT),))
        return Sketch(dots=(stroke.start,), words=_feet(self._width(stroke)))

    def _width(self, stroke: Stroke) -> float:
        return round(2 * dist(stroke.path[0], stroke.path[-1])) or _USUAL_PILLAR_FT


class GroundTool(Tool):
    name = "Ground"
    icon_name = "brush"
    size_name = "Paint by"
    GROUNDS = (
        (Ground.WALL, "Solid wall", "Solid wall stops moves, sight and shots."),
        (Ground.LOW, "Obstacle", "A low obstacle, such as a table, stops moves but not blows or shots."),
        (Ground.WATER, "Water", "Water, or other slow going, halves a move."),
        (Ground.RUBBLE, "Rubble", "Rubble may trip whoever is pushed onto it."),
        (Ground.STAIRS, "Stairs", "Stairs or a drop hurt only whoever is pushed onto them."),
        (Ground.BRUSH, "Brush", "Brush gives cover."),
        (Ground.FLOOR, "Floor", "Floor clears other ground."),
    )

    def __init__(self) -> None:
        self.choose(Ground.WALL)

    def choose(self, ground: Ground) -> None:
        self.ground = ground
        meaning = next(words for each, _, words in self.GROUNDS if each is ground)
        self.hint = f"{meaning} Click or drag to paint, with Shift for a rectangle."

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        return drawing.paint(map, self._cells(map, stroke), self.size, self.ground)

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        return Sketch(_outline(stroke.path[-1], self.size))

    def deed(self, map: Map, stroke: Stroke) -> str:
        return f"Paint {GROUND_NAMES[self.ground]}"

    def _cells(self, map: Map, stroke: Stroke) -> set[Cell]:
        if stroke.boxed or stroke.is_click:
            return set(drawing.cells_in(map, stroke.path[0], stroke.path[-1], self.size))
        legs = (segment_of((*start, *end)) for start, end in pairwise(stroke.path))
        return {cell for leg in legs for cell in touched(leg, 10 * self.size)}


class Eraser(Tool):
    name = "Erase"
    icon_name = "eraser"
    hint = (
        "Click a door, a pillar, a stretch of wall or some ground. Or drag a box to erase all that is in it."
    )

    def drawn(self, map: Map, stroke: Stroke) -> Map:
        if stroke.is_click:
            return drawing.erase_at(map, stroke.path[0], stroke.slack)
        return drawing.erase(map, stroke.path[0], stroke.path[-1])

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        spot = stroke.path[0]
        if not stroke.is_click:
            return Sketch(tuple(lines.sides(lines.box(spot, stroke.path[-1]))), role="danger")
        if isinstance(door := drawing.door_at(map, spot, stroke.slack), ThinDoor):
            return Sketch((door.door.line,), role="danger", weight=6)
        if pillar := drawing.pillar_at(map, spot):
            return Sketch(rings=(pillar,), role="danger")
        if stretch := drawing.stretch_at(map, spot, stroke.slack):
            return Sketch((stretch,), role="danger", weight=6)
        is_bare = drawing.ground_at(map, spot) in (None, Ground.FLOOR)
        return Sketch(() if is_bare else _outline(spot, map.cell_ft), role="danger")

    def deed(self, map: Map, stroke: Stroke) -> str:
        return "Erase"


class Ruler(Tool):
    """It draws nothing, and only measures a picture's squares."""

    name = "Line up"
    icon_name = "ruler"
    hint = (
        "To give the picture its scale, drag from a corner of one of its squares to a corner a few squares "
        "away. If it has no squares, drag along something whose length you know."
    )
    has_ends = True
    squares: float = 3

    def snap(self, map: Map, spot: Spot, slack: float) -> Spot:
        return spot

    def sketch(self, map: Map, stroke: Stroke) -> Sketch:
        """The squares as they would be, to compare with the picture's."""
        x, y = stroke.start
        east, south = (b - a for a, b in zip(stroke.start, stroke.end, strict=True))
        if not (east or south) or not 1 <= self.squares <= 100:
            return Sketch(dots=(stroke.start, stroke.end))
        side = max(abs(east), abs(south)) / self.squares
        xs, ys = (
            [start + n * side * (1 if far >= 0 else -1) for n in range(max(1, round(abs(far) / side)) + 1)]
            for start, far in ((x, east), (y, south))
        )
        grid = [(each, y, each, ys[-1]) for each in xs] + [(x, each, xs[-1], each) for each in ys]
        return Sketch(tuple(grid), (stroke.start, stroke.end), weight=1)


def _outline(spot: Spot, side: int) -> tuple[Line, ...]:
    x, y = drawing.cell_of(spot, side)
    return tuple(lines.sides(lines.box((x * side, y * side), ((x + 1) * side, (y + 1) * side))))


def _feet(feet: float) -> str:
    return f"{round(feet, 1):g}'"
