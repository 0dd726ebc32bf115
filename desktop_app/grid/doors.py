"""Doors, whether they fill cells of the map or stand in a thin wall."""

from collections.abc import Iterator
from math import dist, floor

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Door, Ground, Map
from desktop_app.grid.barriers import Cell, Segment, meet, nearest_on, segment_of, tenths, touched

_STAND_OFF_FT = 2
_THICK_FT = 2  # so far from a thin door, a place names it


class CellDoor(Struct, frozen=True):
    cells: tuple[Cell, ...]
    cell_ft: int
    is_open: bool

    @property
    def at(self) -> Point:
        """A place that names it."""
        x, y = self.cells[0]
        return x * self.cell_ft + self.cell_ft // 2, y * self.cell_ft + self.cell_ft // 2

    def is_at(self, at: Point) -> bool:
        return (at[0] // self.cell_ft, at[1] // self.cell_ft) in self.cells

    def feet_from(self, at: Point) -> float:
        side = self.cell_ft
        return min(
            dist(at, [min(max(a, c * side), (c + 1) * side - 1) for a, c in zip(at, cell, strict=True)])
            for cell in self.cells
        )

    def sides(self) -> Iterator[Point]:
        """Places from which it could be opened. Some are in the wall."""
        side = self.cell_ft
        out = side // 2 + _STAND_OFF_FT
        for column, row in self.cells:
            x, y = column * side + side // 2, row * side + side // 2
            yield from ((x, y - out), (x + out, y), (x, y + out), (x - out, y))

    def bars(self, line: Segment) -> bool:
        return any(cell in self.cells for cell in touched(line, 10 * self.cell_ft))

    def swung(self, map: Map, is_open: bool) -> Map:
        return map.painted(self.cells, Ground.OPEN_DOOR if is_open else Ground.DOOR)


class ThinDoor(Struct, frozen=True):
    door: Door

    @property
    def is_open(self) -> bool:
        return self.door.open

    @property
    def at(self) -> Point:
        x0, y0, x1, y1 = self.door.line
        return floor((x0 + x1) / 2), floor((y0 + y1) / 2)

    def is_at(self, at: Point) -> bool:
        return self.feet_from(at) <= _THICK_FT

    def feet_from(self, at: Point) -> float:
        return dist(tenths(at), nearest_on(segment_of(self.door.line), tenths(at))) / 10

    def sides(self) -> Iterator[Point]:
        x0, y0, x1, y1 = self.door.line
        span = dist((x0, y0), (x1, y1)) or 1
        for out in (_STAND_OFF_FT, -_STAND_OFF_FT):
            yield floor((x0 + x1) / 2 + (y1 - y0) / span * out), floor((y0 + y1) / 2 - (x1 - x0) / span * out)

    def bars(self, line: Segment) -> bool:
        return meet(line, segment_of(self.door.line))

    def swung(self, map: Map, is_open: bool) -> Map:
        return replace(map, doors=tuple(Door(d.line, is_open) if d == self.door else d for d in map.doors))


Doorway = CellDoor | ThinDoor


def doorways(map: Map) -> Iterator[Doorway]:
    """Cells of 5' that touch are one door; each cell of 10' is a door of its own."""
    for mark in (Ground.DOOR, Ground.OPEN_DOOR):
        left = dict.fromkeys(map.cells(mark))
        while left:
            cells = [next(iter(left))]
            del left[cells[0]]
            for x, y in cells if map.cell_ft == 5 else ():
                beside = [each for each in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)) if each in left]
                cells += beside
                for each in beside:
                    del left[each]
            yield CellDoor(tuple(cells), map.cell_ft, mark is Ground.OPEN_DOOR)
    yield from (ThinDoor(each) for each in map.doors)
