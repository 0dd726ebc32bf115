"""What follows from a map: its ground, its lines of sight, and the ways round its walls."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Point
from desktop_app.fight.map import MOST_FT, SQUARE_FT, Door, Ground, Map
from desktop_app.grid.barriers import Barriers, Segment, Spot, disc_of, segment_of, tenths
from desktop_app.grid.doors import Doorway, doorways
from desktop_app.grid.lattice import NEAR_FT, Lattice

Square = tuple[int, int]
SLOWING = 2  # a foot of slow going counts as so many
_MARGIN = 3  # squares of open ground past the furthest fighter
_CRACK = 15  # tenths of a foot: nobody passes between the end of a wall and something nearer than this
_GROUND = {ground.value: ground for ground in Ground}


def square_of(at: Point) -> Square:
    return at[0] // SQUARE_FT, at[1] // SQUARE_FT


def middle_of(square: Square) -> Point:
    return square[0] * SQUARE_FT + SQUARE_FT // 2, square[1] * SQUARE_FT + SQUARE_FT // 2


def open_ground(places: Iterable[Point]) -> Map:
    """A map that holds all these places."""
    squares = [(0, 0), *map(square_of, places)]
    width, height = (min(limits.MAP_SQUARES, max(axis) + 1 + _MARGIN) for axis in zip(*squares, strict=True))
    return Map((Ground.FLOOR * width,) * height)


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + round((end[0] - start[0]) * share), start[1] + round((end[1] - start[1]) * share)


def tidied(map: Map) -> Map:
    """With its rows as they were meant, however they were typed. A map that makes no sense is refused."""
    rows = tuple(row.strip().lower() for row in map.rows if row.strip())
    if not (rows and max(len(rows), len(rows[0])) * map.cell_ft <= MOST_FT):
        raise BadInput(f"a map is 1 to {limits.MAP_SQUARES} squares each way", "map")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput(f"it has {len(row)} squares, but row 1 has {len(rows[0])}", f"map row {number}")
        if strange := set(row) - _GROUND.keys():
            raise BadInput(
                f"“{min(strange, key=row.index)}” is not one of {' '.join(Ground)}", f"map row {number}"
            )
    lines = (*map.walls, *map.low_walls, *(door.line for door in map.doors))
    if sum(dist(line[:2], line[2:]) for line in lines) > limits.MAP_WALL_FT:
        raise BadInput(f"its walls may be at most {limits.MAP_WALL_FT:,}' long in all", "map")
    return map if rows == map.rows else replace(map, rows=rows)


class Board:
    """A map, with what has been worked out about it. `board_of` shares one among all its users."""

    def __init__(self, map: Map) -> None:
        self.map = tidied(map)
        self.rows = self.map.rows
        self.cell_ft = map.cell_ft
        self.size = len(self.rows[0]) * map.cell_ft, len(self.rows) * map.cell_ft  # in feet
        self.width, self.height = (ceil(feet / SQUARE_FT) for feet in self.size)  # in squares
        self.grounds = frozenset(_GROUND[mark] for mark in set("".join(self.rows)))
        self._cuts_sight = lru_cache(maxsize=32_768)(lambda start, end: self.opaque.cut(start, end))
        self._cuts_way = lru_cache(maxsize=32_768)(lambda start, end: self._solid.cut(start, end))
        self.walls_near = lru_cache(maxsize=4096)(self._walls_near)
        kinds = {Ground.WALL, Ground.DOOR, Ground.LOW}
        self.is_open = not (self.grounds & kinds or map.walls or map.low_walls or map.doors or map.pillars)

    @cached_property
    def opaque(self) -> Barriers:
        """What stops sight, blows and shots."""
        map = self.map
        lines = (*map.walls, *(door.line for door in map.doors if not door.open))
        cells = set(map.cells(Ground.WALL, Ground.DOOR))
        return Barriers(
            map.cell_ft, cells, [segment_of(each) for each in lines], [disc_of(p) for p in map.pillars]
        )

    @cached_property
    def doors(self) -> list[Doorway]:
        return list(doorways(self.map))

    @cached_property
    def unlocked(self) -> "Board":
        """The same map with every door open."""
        rows = tuple(row.replace(Ground.DOOR, Ground.OPEN_DOOR) for row in self.rows)
        return board_of(replace(self.map, rows=rows, doors=tuple(Door(d.line, True) for d in self.map.doors)))

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] < self.size[0] and 0 <= at[1] < self.size[1]

    def ground(self, at: Point) -> Ground:
        """The kind of cell at that place. Past the edge, all is wall."""
        side = self.cell_ft
        return _GROUND[self.rows[at[1] // side][at[0] // side]] if self.holds(at) else Ground.WALL

    def door_at(self, at: Point) -> Doorway | None:
        return min((d for d in self.doors if d.is_at(at)), key=lambda door: door.feet_from(at), default=None)

    def is_solid(self, at: Point) -> bool:
        """Whether nobody can stand there."""
        if not (0 <= at[0] < self.size[0] and 0 <= at[1] < self.size[1]):
            return True
        return not self.is_open and self._solid.cover(at)

    def clear(self, start: Point, end: Point) -> bool:
        """Whether sight, a blow or a shot goes from one place on the map to another."""
        return self.is_open or not self._cuts_sight(start, end)

    def passable(self, start: Point, end: Point) -> bool:
        """Whether one can walk straight from one place on the map to another."""
        return self.is_open or not self._cuts_way(start, end)

    def cost(self, path: Sequence[Point]) -> float:
        """The feet of a move that it takes to go along these corners."""
        return sum(
            dist(start, end) * (1 + (SLOWING - 1) * self._wet(start, end)) for start, end in pairwise(path)
        )

    def covered(self, path: Sequence[Point], feet: float) -> float:
        """How far along these corners a move of so many feet goes. It may be past their end."""
        if Ground.WATER not in self.grounds:
            return feet
        gone = 0.0
        for start, end in pairwise(path):
            for stride, is_wet in self._strides(start, end):
                cost = stride * (SLOWING if is_wet else 1)
                if cost > feet:
                    return gone + stride * feet / cost
                gone, feet = gone + stride, feet - cost
        return gone + feet

    def least_feet(self, start: Point, end: Point) -> float:
        """A quick figure that the way is no shorter than. Infinite if there is no way."""
        return dist(start, end) if self.passable(start, end) else self._lattice.least_feet(start, end)

    def route(self, start: Point, end: Point, feet: float = NEAR_FT) -> list[Point] | None:
        """The corners of a way round the walls, ending with `end`.

        Of a far way, only the first so many feet are sure to be worked out. Its last leg then leaps the rest.
        """
        return [end] if self.passable(start, end) else self._lattice.route(start, end, feet)

    @cached_property
    def _solid(self) -> Barriers:
        """What stops a move."""
        map, opaque = self.map, self.opaque
        low = [segment_of(each) for each in map.low_walls]
        cells = {*opaque.cells, *map.cells(Ground.LOW)}
        solid = opaque
        if low or len(cells) > len(opaque.cells):
            solid = Barriers(map.cell_ft, cells, opaque.segments + low, opaque.discs)
        seals = list(self._seals(solid))
        return Barriers(map.cell_ft, cells, solid.segments + seals, solid.discs) if seals else solid

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice(self.size, self._solid, self.passable)

    def _seals(self, solid: Barriers) -> Iterator[Segment]:
        """Traced walls seldom meet exactly, so each loose end is joined to whatever is very near it."""
        ends = Counter(end for each in solid.segments for end in (each[:2], each[2:]))
        for (x, y), count in ends.items():
            near = [*solid.nearest((x, y), _CRACK), *self._edges((x, y), _CRACK)] if count == 1 else []
            for east, south in near:
                if apart := dist((x, y), (east, south)):
                    past = 1 + 1 / apart  # so that rounding leaves no hair's breadth
                    yield x, y, round(x + (east - x) * past), round(y + (south - y) * past)

    def _walls_near(self, at: Point, feet: float) -> list[Spot]:
        """The nearest point, in tenths, of each thing within so many feet that stops a move."""
        reach = round(10 * feet)
        return [*self._solid.nearest(tenths(at), reach), *self._edges(tenths(at), reach)]

    def _edges(self, spot: tuple[int, int], reach: int) -> list[Spot]:
        x, y = spot
        edges = (0, y), (10 * self.size[0], y), (x, 0), (x, 10 * self.size[1])
        return [each for each in edges if dist(each, spot) < reach]

    def _wet(self, start: Point, end: Point) -> float:
        """The share of a leg that is slow going."""
        if Ground.WATER not in self.grounds or start == end:
            return 0
        return sum(stride for stride, is_wet in self._strides(start, end) if is_wet) / dist(start, end)

    def _strides(self, start: Point, end: Point) -> Iterator[tuple[float, bool]]:
        count = ceil(dist(start, end))
        for index in range(1, count + 1):
            yield dist(start, end) / count, self.ground(along(start, end, index / count)) is Ground.WATER


board_of = lru_cache(maxsize=16)(Board)
