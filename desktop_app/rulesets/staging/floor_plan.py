"""Rooms and corridors, which join those that they meet.

A map holds only walls, so nothing says what is indoors. But these are all drawn clockwise: indoors is on the
right of each wall, and an outline that crosses one knows whether it is going in or coming out.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from msgspec.structs import replace

from desktop_app.fight.map import MOST_FT, Ground, Line, Map
from desktop_app.grid.barriers import Cell
from desktop_app.rulesets.staging import drawing, lines
from desktop_app.rulesets.staging.drawing import STEP_FT
from desktop_app.rulesets.staging.lines import Spot

CORRIDORS_FT = (5, 10)
_HAIR_FT = 0.01  # an outline is tried so much smaller or larger, to tell touching from crossing
_RAYS = 8


class _Piece(NamedTuple):
    """Of an outline, from one crossing to the next."""

    line: Line
    depth: int  # rooms entered so far, less those left


def room(map: Map, corner: Spot, opposite: Spot) -> Map:
    """It joins a room that it overlaps, and shares a wall with one that it touches."""
    if min(abs(a - b) for a, b in zip(corner, opposite, strict=True)) < 1:
        return map
    outline = lines.box(corner, opposite)
    tried = lines.box(corner, opposite, -_HAIR_FT)
    rock = list(_rock_in(map, tried))
    if 2 * len(rock) * STEP_FT**2 > abs((corner[0] - opposite[0]) * (corner[1] - opposite[1])):
        return _dug(map, rock, tried)
    mouths = [each for each in _dead_ends(map, outline) if _faces(each, outline)]
    return drawing.opened(_joined(map, outline, tried), mouths)


def corridor(map: Map, line: Line, width: float) -> Map:
    """Along a line, and half its width past each end. It opens into whatever its ends so much as touch."""
    if lines.length(line) < 1:
        return map
    half = width / 2
    rock = list(_rock_in(map, lines.strip(line, half - _HAIR_FT, half - _HAIR_FT)))
    tried = lines.strip(line, half - _HAIR_FT, half + _HAIR_FT)
    steps = round(lines.length(line))
    if any(drawing.ground_at(map, lines.point_on(line, n / steps)) is Ground.WALL for n in range(steps + 1)):
        return _dug(map, rock, tried)
    return _joined(map, lines.strip(line, half, half), tried)


def _dug(map: Map, rock: list[Cell], corners: list[Spot]) -> Map:
    """Solid wall is walls enough."""
    return replace(drawing.paint(map, rock, STEP_FT, Ground.FLOOR), walls=drawing.outside(map.walls, corners))


def _rock_in(map: Map, corners: list[Spot]) -> Iterator[Cell]:
    """The cells of 5' that are solid wall, and that the shape covers any part of."""
    least, most = ((pick(x for x, _ in corners), pick(y for _, y in corners)) for pick in (min, max))
    for x, y in drawing.cells_in(map, least, most, STEP_FT):
        if map.rows[y * STEP_FT // map.cell_ft][x * STEP_FT // map.cell_ft] == Ground.WALL:
            west, north, east, south = (each * STEP_FT for each in (x, y, x + 1, y + 1))
            if lines.inside((west, north, east, south), corners) or lines.inside(
                (west, south, east, north), corners
            ):
                yield x, y


def _joined(map: Map, outline: list[Spot], tried: list[Spot]) -> Map:
    doors = [door.line for door in map.doors]
    walls = [*map.walls, *doors]
    pieces = list(_pieces(outline, tried, list(lines.near(walls, tried))))
    kept = map.walls if len(pieces) == len(outline) else drawing.outside(map.walls, tried)
    indoors = _indoors(pieces, walls)
    new = drawing.on_map(map, (each.line for each in pieces if each not in indoors))
    return replace(map, walls=tuple(dict.fromkeys(kept + lines.cut(new, lines.near(doors, outline)))))


def _pieces(outline: list[Spot], tried: list[Spot], walls: list[Line]) -> Iterator[_Piece]:
    depth = 0
    for side, trial in zip(lines.sides(outline), lines.sides(tried), strict=True):
        crossings = sorted(found for each in walls if (found := lines.crossing(trial, each)))
        for (start, way), (end, _) in pairwise([(0.0, 0), *crossings, (1.0, 0)]):
            depth += way
            yield _Piece(lines.part(trial if start == end else side, (start, end)), depth)


def _indoors(pieces: list[_Piece], walls: list[Line]) -> list[_Piece]:
    """Walls that were traced may run either way, or enclose nothing. So a piece must look indoors too."""
    depths = [each.depth for each in pieces]
    for outdoors, rays in ((min(depths), _RAYS - 2), (max(depths), _RAYS)):
        beyond = [each for each in pieces if each.depth != outdoors and lines.length(each.line) > 0.1]
        if found := [each for each in beyond if _hemmed(each.line, walls) >= rays]:
            return found
    return []


def _hemmed(piece: Line, walls: list[Line]) -> int:
    """In how many directions there is a wall, from just outside the outline."""
    first, second, *_ = lines.strip(piece, 0.1, 0)
    x, y = lines.point_on((*first, *second), 0.5)
    angles = (tau * (n + 0.37) / _RAYS for n in range(_RAYS))
    rays = ((x, y, x + MOST_FT * cos(angle), y + MOST_FT * sin(angle)) for angle in angles)
    return sum(any(lines.crossing(ray, each) for each in walls) for ray in rays)


def _dead_ends(map: Map, around: list[Spot]) -> Iterator[Line]:
    """Walls as wide as a corridor, between two longer ones."""
    walls = list(lines.near(map.walls, around))
    for each in walls:
        if (width := round(lines.length(each), 1)) in CORRIDORS_FT:
            long = [other for other in walls if lines.length(other) > width + 1]
            if any(other[2:] == each[:2] for other in long) and any(other[:2] == each[2:] for other in long):
                yield each


def _faces(wall: Line, outline: list[Spot]) -> bool:
    """Whether it lies wholly along a side, with its own indoors the other way."""
    start, end = lines.ends(wall)
    return any(
        lines.overlap(wall, side) == (0, 1) and lines.share_of(side, start) > lines.share_of(side, end)
        for side in lines.sides(outline)
    )
