"""The outline of all that is seen from a place, for drawing. `Board.clear` says what is seen in the rules."""

from collections.abc import Iterator
from functools import lru_cache
from math import atan2, ceil, cos, floor, hypot, sin, tau

from desktop_app.fight.encounter import Point
from desktop_app.grid.board import Board

Corner = tuple[float, float]  # in feet
_Face = tuple[float, float, float, float]
_RAYS = 1440
# A little off the round angles, so that no ray slips exactly between two walls that meet.
_SKEW = 0.37
_WAYS = [(cos(a), sin(a)) for a in ((ray + _SKEW) * tau / _RAYS for ray in range(_RAYS))]


@lru_cache(maxsize=256)
def vista(board: Board, at: Point) -> tuple[Corner, ...]:
    """Rays go out all round, and each ends at the nearest face that it meets."""
    x, y = at[0] + 0.5, at[1] + 0.5
    depths, owners = [2 * hypot(*board.size)] * _RAYS, [-1] * _RAYS
    for number, (x0, y0, x1, y1) in enumerate((*_faces(board), *_pillars(board, x, y))):
        x0, y0, x1, y1 = x0 - x, y0 - y, x1 - x, y1 - y
        area = x0 * y1 - y0 * x1
        if area < 0:
            x0, y0, x1, y1, area = x1, y1, x0, y0, -area
        if not area:
            continue  # it is seen edge on
        first, last = (atan2(b, a) * _RAYS / tau - _SKEW for a, b in ((x0, y0), (x1, y1)))
        for turn in range(ceil(first), floor(last if last >= first else last + _RAYS) + 1):
            east, south = _WAYS[ray := turn % _RAYS]
            slant = east * (y1 - y0) - south * (x1 - x0)
            if area < depths[ray] * slant:
                depths[ray], owners[ray] = area / slant, number
    return tuple(
        (x + east * depths[ray], y + south * depths[ray])
        for ray, (east, south) in enumerate(_WAYS)
        if not owners[ray - 1] == owners[ray] == owners[(ray + 1) % _RAYS]
    )


@lru_cache(maxsize=4)
def _faces(board: Board) -> list[_Face]:
    """Thin walls, the edges of the map, and the outer sides of solid cells, joined into runs."""
    width, height = board.size
    faces: list[_Face] = [
        (0, 0, width, 0),
        (0, height, width, height),
        (0, 0, 0, height),
        (width, 0, width, height),
    ]
    faces += [(x0 / 10, y0 / 10, x1 / 10, y1 / 10) for x0, y0, x1, y1 in board.opaque.segments]
    cells, side = set(board.opaque.cells), board.cell_ft
    for row, start, end in _runs({(y, x) for x, y in cells}):
        faces.append((start * side, row * side, end * side, row * side))
    for column, start, end in _runs(cells):
        faces.append((column * side, start * side, column * side, end * side))
    return faces


def _runs(cells: set[Point]) -> Iterator[tuple[int, int, int]]:
    """Each line between columns that has a cell on one side only, and the rows from and to which it does."""
    edges = cells ^ {(x + 1, y) for x, y in cells}
    for x, y in edges:
        if (x, y - 1) not in edges:
            end = y + 1
            while (x, end) in edges:
                end += 1
            yield x, y, end


def _pillars(board: Board, x: float, y: float) -> Iterator[_Face]:
    """Each as a face through its middle, as wide as its shadow is there."""
    for east, south, radius in ((a / 10, b / 10, c / 10) for a, b, c in board.opaque.discs):
        if (apart := hypot(east - x, south - y)) > radius:
            half = radius / (apart * apart - radius * radius) ** 0.5
            across, down = (y - south) * half, (east - x) * half
            yield east - across, south - down, east + across, south + down
