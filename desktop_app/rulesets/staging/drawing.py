"""Drawing on a map: ground, walls, doors and pillars. Nothing is drawn off its edge."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import ceil, dist, floor

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.fight.map import SQUARE_FT, Door, Ground, Line, Map, Pillar, clipped
from desktop_app.grid.barriers import Cell
from desktop_app.grid.board import board_of
from desktop_app.grid.doors import CellDoor, Doorway, ThinDoor
from desktop_app.rulesets.staging import lines
from desktop_app.rulesets.staging.lines import Spot

STEP_FT = 5  # between the points that drawing snaps to, and the width of a door
_WIDEST_GAP_FT = 10.5  # that one click puts a door in
_LEAST_STUB_FT = 1.5  # of wall that is left beside a door


def size_of(map: Map) -> tuple[int, int]:
    return len(map.rows[0]) * map.cell_ft, len(map.rows) * map.cell_ft


def cell_of(spot: Spot, side: int) -> Cell:
    return floor(spot[0] / side), floor(spot[1] / side)


def ground_at(map: Map, spot: Spot) -> Ground | None:
    x, y = cell_of(spot, map.cell_ft)
    return Ground(map.rows[y][x]) if 0 <= y < len(map.rows) and 0 <= x < len(map.rows[y]) else None


def barriers(map: Map) -> tuple[Line, ...]:
    return (*map.walls, *map.low_walls, *(door.line for door in map.doors))


def snapped(map: Map, spot: Spot, slack: float) -> Spot:
    """To the end of a wall that is within so many feet, or else to the grid."""
    wall_ends = [end for each in lines.near(barriers(map), [spot], slack) for end in lines.ends(each)]
    nearest = min(wall_ends, key=lambda end: dist(end, spot), default=None)
    return nearest if nearest and dist(nearest, spot) <= slack else on_grid(spot)


def on_grid(spot: Spot, step: float = STEP_FT, offset: float = 0) -> Spot:
    x, y = (round((each - offset) / step) * step + offset for each in spot)
    return x, y


def on_map(map: Map, drawn: Iterable[Line]) -> tuple[Line, ...]:
    bounds = (0, 0, *size_of(map))
    return lines.rounded(within for each in lines.rounded(drawn) if (within := clipped(each, bounds)))


# Ground


def paint(map: Map, cells: Iterable[Cell], side: int, ground: Ground) -> Map:
    """The cells are `side` feet across. A map in cells of 10' stays so if it can."""
    if side == map.cell_ft:
        return map.painted(cells, ground)
    if side == SQUARE_FT:
        return map.painted(((2 * x + i, 2 * y + j) for x, y in cells for i in (0, 1) for j in (0, 1)), ground)
    return by_ten(map.by_five().painted(cells, ground))


def by_ten(map: Map) -> Map:
    """In cells of 10', unless that would change its ground."""
    coarse = replace(map, cell_ft=10, rows=tuple(row[::2] for row in map.rows[::2]))
    return coarse if map.cell_ft == 5 and coarse.by_five().rows == map.rows else map


def cells_in(map: Map, corner: Spot, opposite: Spot, side: int) -> Iterator[Cell]:
    """Those of the map from the cell of one corner to that of the other."""
    columns, rows = (
        range(max(0, floor(min(a, b) / side)), min(ceil(feet / side), floor(max(a, b) / side) + 1))
        for a, b, feet in zip(corner, opposite, size_of(map), strict=True)
    )
    return product(columns, rows)


# Walls and pillars


def wall(map: Map, line: Line, low: bool = False) -> Map:
    """It takes the place of any wall that it lies along, and leaves doors be."""
    new = lines.cut(on_map(map, [line]), lines.near((door.line for door in map.doors), lines.ends(line)))
    map = opened(map, new)
    return replace(map, low_walls=map.low_walls + new) if low else replace(map, walls=map.walls + new)


def opened(map: Map, gaps: Iterable[Line]) -> Map:
    gaps = tuple(gaps)
    return replace(map, walls=lines.cut(map.walls, gaps), low_walls=lines.cut(map.low_walls, gaps))


def pillar(map: Map, at: Spot, width: float) -> Map:
    """It takes the place of one that stands just there."""
    if ground_at(map, at) is None:
        return map
    new = Pillar((round(at[0], 1), round(at[1], 1)), max(1, min(width, limits.PILLAR_FT)))
    return replace(map, pillars=(*(each for each in map.pillars if each.at != new.at), new))


def stretch_at(map: Map, spot: Spot, slack: float, snaps: bool = True) -> Line | None:
    """The 5' of the nearest wall that is beside the spot."""
    line = _nearest((*map.walls, *map.low_walls), spot, slack)
    if line is None or lines.length(line) <= STEP_FT + _LEAST_STUB_FT:
        return line
    whole = lines.length(line)
    middle = lines.share_of(line, spot) * whole
    if snaps and (line[0] == line[2] or line[1] == line[3]):
        middle = lines.share_of(line, on_grid(spot, offset=STEP_FT / 2)) * whole
    start = max(0, min(middle - STEP_FT / 2, whole - STEP_FT))
    end = start + STEP_FT
    return lines.part(line, (0 if start < _LEAST_STUB_FT else start / whole, _share_to(end, whole)))


def _share_to(feet: float, whole: float) -> float:
    return 1 if whole - feet < _LEAST_STUB_FT else feet / whole


def _nearest(among: Iterable[Line], spot: Spot, slack: float) -> Line | None:
    line = min(lines.near(among, [spot], slack), key=lambda each: lines.feet_from(each, spot), default=None)
    return line if line and lines.feet_from(line, spot) <= slack else None


# Doors


def door(map: Map, line: Line) -> Map:
    """A shut one, in the place of any wall or door that it lies along."""
    for new in on_map(map, [line]):
        others = tuple(each for each in map.doors if not lines.overlap(each.line, new))
        map = replace(opened(map, [new]), doors=(*others, Door(new)))
    return map


def door_at(map: Map, spot: Spot, slack: float) -> Doorway | None:
    thin = {each.line: each for each in map.doors}
    if _nearest(thin, spot, slack) and (line := _nearest(barriers(map)[::-1], spot, slack)) in thin:
        return ThinDoor(thin[line])
    if ground_at(map, spot) not in (Ground.DOOR, Ground.OPEN_DOOR):
        return None
    cell = cell_of(spot, map.cell_ft)
    return next(d for d in board_of(map.for_play()).doors if isinstance(d, CellDoor) and cell in d.cells)


def place_for_door(map: Map, spot: Spot, slack: float, snaps: bool = True) -> Line | None:
    """In the wall that is there, or else across the gap between the ends of two."""
    close = list(lines.near(barriers(map), [spot], _WIDEST_GAP_FT))
    posts = sorted({end for each in close for end in lines.ends(each)}, key=lambda end: dist(end, spot))
    gaps = (
        (*one, *other) for one, other in combinations(posts[:8], 2) if 2 <= dist(one, other) <= _WIDEST_GAP_FT
    )
    empty = [gap for gap in gaps if not any(lines.overlap(gap, each) for each in close)]
    gap = _nearest(empty, spot, slack)
    stretch = stretch_at(map, spot, slack, snaps)
    if gap and stretch:  # a gap is a guess, and must be clearly the nearer
        return gap if 2 * lines.feet_from(gap, spot) < lines.feet_from(stretch, spot) - 0.5 else stretch
    return stretch or gap


# Erasing


def pillar_at(map: Map, spot: Spot) -> Pillar | None:
    return next((each for each in reversed(map.pillars) if dist(each.at, spot) <= each.width / 2 + 0.5), None)


def erase_at(map: Map, spot: Spot, slack: float) -> Map:
    """The uppermost thing there: a door, a pillar, 5' of wall, or a cell's ground."""
    doorway = door_at(map, spot, slack)
    if isinstance(doorway, ThinDoor):
        return replace(map, doors=tuple(each for each in map.doors if each != doorway.door))
    if found := pillar_at(map, spot):
        return replace(map, pillars=tuple(each for each in map.pillars if each != found))
    if stretch := stretch_at(map, spot, slack):
        return opened(map, [stretch])
    return map.painted([cell_of(spot, map.cell_ft)], Ground.FLOOR)


def erase(map: Map, corner: Spot, opposite: Spot) -> Map:
    """The walls that are in a box, and whatever else has its middle there."""
    corners = lines.box(corner, opposite)
    (west, north), _, (east, south), _ = corners

    def holds(spot: Spot) -> bool:
        return west <= spot[0] <= east and north <= spot[1] <= south

    half = STEP_FT / 2
    cells = cells_in(map, corner, opposite, STEP_FT)
    covered = [(x, y) for x, y in cells if holds((x * STEP_FT + half, y * STEP_FT + half))]
    return replace(
        paint(map, covered, STEP_FT, Ground.FLOOR),
        walls=outside(map.walls, lines.box(corner, opposite, 0.01)),
        low_walls=outside(map.low_walls, lines.box(corner, opposite, 0.01)),
        doors=tuple(each for each in map.doors if not holds(lines.point_on(each.line, 0.5))),
        pillars=tuple(each for each in map.pillars if not holds(each.at)),
    )


def outside(walls: tuple[Line, ...], corners: list[Spot]) -> tuple[Line, ...]:
    spans = {each: lines.inside(each, corners) for each in lines.near(walls, corners)}
    return tuple(rest for each in walls for rest in lines.without(each, spans.get(each)))
