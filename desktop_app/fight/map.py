"""A map as it is drawn and filed. `grid/board.py` works out what follows from it."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.sheet import Record

SQUARE_FT = 10
MOST_FT = limits.MAP_SQUARES * SQUARE_FT

# East or south of the top left corner. The rules read it to a tenth of a foot.
Feet = Annotated[float, Meta(ge=0, le=MOST_FT)]
Line = tuple[Feet, Feet, Feet, Feet]  # x and y of one end, and of the other


class Ground(StrEnum):
    FLOOR = "."
    WALL = "#"
    RUBBLE = "o"
    STAIRS = "v"  # or a drop
    BRUSH = "b"
    DOOR = "+"
    OPEN_DOOR = "/"
    LOW = "x"  # such as a table: it stops moves, and not blows or shots
    WATER = "~"  # or other slow going


class Door(Record, frozen=True):
    """In a thin wall."""

    line: Line
    open: bool = False


class Pillar(Record, frozen=True):
    at: tuple[Feet, Feet]
    width: Annotated[float, Meta(ge=1, le=limits.PILLAR_FT)] = 3


class Picture(Record, frozen=True):
    """It lies under the map, and no rule reads it."""

    image: bytes  # PNG, JPEG or WebP
    feet: Annotated[float, Meta(ge=1, le=2 * MOST_FT)]  # how wide it is on the ground
    at: tuple[
        Annotated[float, Meta(ge=-MOST_FT, le=MOST_FT)], Annotated[float, Meta(ge=-MOST_FT, le=MOST_FT)]
    ] = (0, 0)  # its top left corner


class Map(Record, frozen=True):
    """With no rows it is none, and a fight is on open ground."""

    rows: Annotated[tuple[str, ...], Meta(max_length=2 * limits.MAP_SQUARES)] = ()  # a `Ground` for each cell
    cell_ft: Literal[5, 10] = 10
    walls: Annotated[tuple[Line, ...], Meta(max_length=limits.MAP_WALLS)] = ()
    low_walls: Annotated[tuple[Line, ...], Meta(max_length=limits.MAP_WALLS)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=limits.MAP_DOORS)] = ()
    pillars: Annotated[tuple[Pillar, ...], Meta(max_length=limits.MAP_PILLARS)] = ()
    picture: Picture | None = None

    def __bool__(self) -> bool:
        return bool(self.rows)

    def for_play(self) -> Self:
        """Without its picture, since a fight is stored again and again."""
        return replace(self, picture=None) if self.picture else self

    def by_five(self) -> Self:
        """The same ground in cells of 5'."""
        if self.cell_ft == 5:
            return self
        wide = ("".join(mark * 2 for mark in row) for row in self.rows)
        return replace(self, cell_ft=5, rows=tuple(row for each in wide for row in (each, each)))

    def cells(self, *kinds: Ground) -> list[tuple[int, int]]:
        """The column and the row of each cell that is of one of these kinds."""
        marks = re.compile(f"[{re.escape(''.join(kinds))}]")
        return [(found.start(), y) for y, row in enumerate(self.rows) for found in marks.finditer(row)]

    def painted(self, cells: Iterable[tuple[int, int]], ground: Ground) -> Self:
        """Cells that are off the map are left out."""
        rows = [list(row) for row in self.rows]
        for x, y in cells:
            if 0 <= y < len(rows) and 0 <= x < len(rows[y]):
                rows[y][x] = ground
        return replace(self, rows=tuple(map("".join, rows)))


NO_MAP = Map()


def clipped(line: Line, box: tuple[float, float, float, float]) -> Line | None:
    """The part of a line that lies within the box: west, north, east and south."""
    x, y, east, south = line[0], line[1], line[2] - line[0], line[3] - line[1]
    first, last = 0.0, 1.0
    for start, step, low, high in ((x, east, box[0], box[2]), (y, south, box[1], box[3])):
        if step:
            enters, leaves = sorted(((low - start) / step, (high - start) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= start <= high:
            return None
    return (x + east * first, y + south * first, x + east * last, y + south * last) if first < last else None
