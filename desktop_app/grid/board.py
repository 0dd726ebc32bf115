"""The map: its squares, lines of sight, and ways around its walls."""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Point

SQUARE_FT = 10
Square = tuple[int, int]
_MARGIN = 3  # squares of open ground past the furthest fighter


class Ground(StrEnum):
    FLOOR = "."
    WALL = "#"
    RUBBLE = "o"
    STAIRS = "v"  # or a drop
    BRUSH = "b"
    DOOR = "+"
    OPEN_DOOR = "/"


_GROUND = {ground.value: ground for ground in Ground}
_SOLID = (Ground.WALL, Ground.DOOR)


def square_of(at: Point) -> Square:
    return at[0] // SQUARE_FT, at[1] // SQUARE_FT


def middle_of(square: Square) -> Point:
    return square[0] * SQUARE_FT + SQUARE_FT // 2, square[1] * SQUARE_FT + SQUARE_FT // 2


def open_ground(places: Iterable[Point]) -> tuple[str, ...]:
    """A map that holds all these places."""
    squares = [(0, 0), *map(square_of, places)]
    width, height = (min(limits.MAP_SQUARES, max(axis) + 1 + _MARGIN) for axis in zip(*squares, strict=True))
    return (Ground.FLOOR * width,) * height


def painted(rows: tuple[str, ...], square: Square, ground: Ground) -> tuple[str, ...]:
    x, y = square
    return (*rows[:y], rows[y][:x] + ground + rows[y][x + 1 :], *rows[y + 1 :])


class Board:
    """A map, with what has been worked out about it. `board_of` shares one among all its users."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows = tuple(row.strip().lower() for row in rows if row.strip())
        self.width, self.height = len(self.rows[0]) if self.rows else 0, len(self.rows)
        if not 1 <= self.width <= limits.MAP_SQUARES:
            raise BadInput(f"a map is 1 to {limits.MAP_SQUARES} squares each way", "map")
        for number, row in enumerate(self.rows, 1):
            if len(row) != self.width:
                raise BadInput(f"it has {len(row)} squares, but row 1 has {self.width}", f"map row {number}")
            if strange := next((mark for mark in row if mark not in _GROUND), None):
                raise BadInput(f"“{strange}” is not one of {' '.join(Ground)}", f"map row {number}")
        self.solid = {square for square, ground in self.squares() if ground in _SOLID}
        self._steps_to = lru_cache(maxsize=128)(self._count_steps)

    def squares(self) -> Iterator[tuple[Square, Ground]]:
        return (((x, y), _GROUND[mark]) for y, row in enumerate(self.rows) for x, mark in enumerate(row))

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] < self.width * SQUARE_FT and 0 <= at[1] < self.height * SQUARE_FT

    def ground(self, at: Point) -> Ground:
        """The kind of square at that place. Past the edge, all is wall."""
        return _GROUND[self.rows[at[1] // SQUARE_FT][at[0] // SQUARE_FT]] if self.holds(at) else Ground.WALL

    def is_solid(self, at: Point) -> bool:
        return not self.holds(at) or (at[0] // SQUARE_FT, at[1] // SQUARE_FT) in self.solid

    def clear(self, start: Point, end: Point) -> bool:
        """Whether no wall lies between two places on the map. Grazing a corner counts as hitting it."""
        return not self.solid or self.solid.isdisjoint(squares_crossed(start, end))

    def steps(self, start: Point, end: Point) -> int | None:
        """How many squares one must walk, never diagonally; None if there is no way."""
        return self._steps_to(square_of(end)).get(square_of(start))

    def route(self, start: Point, end: Point) -> list[Point] | None:
        """The corners of a way around the walls, ending with `end`."""
        if self.clear(start, end):
            return [end]
        steps, here = self._steps_to(square_of(end)), square_of(start)
        if here not in steps:
            return None
        posts = [middle_of(here)]
        while steps[here]:
            nearer = [square for square in _beside(here) if steps.get(square) == steps[here] - 1]
            # Closing the longer gap first keeps the way near the diagonal.
            here = min(
                nearer,
                key=lambda square: sum((a - b) ** 2 for a, b in zip(middle_of(square), end, strict=True)),
            )
            posts.append(middle_of(here))
        corners = [start]
        for post, following in zip(posts, [*posts[1:], end], strict=True):
            if not self.clear(corners[-1], following):
                corners.append(post)
        return [*corners[1:], end]

    def unlocked(self) -> "Board":
        """The same map with every door open."""
        return board_of(tuple(row.replace(Ground.DOOR, Ground.OPEN_DOOR) for row in self.rows))

    def _count_steps(self, goal: Square) -> dict[Square, int]:
        steps, queue = {goal: 0}, deque([goal])
        while queue:
            here = queue.popleft()
            for square in _beside(here):
                inside = 0 <= square[0] < self.width and 0 <= square[1] < self.height
                if inside and square not in steps and square not in self.solid:
                    steps[square] = steps[here] + 1
                    queue.append(square)
        return steps


board_of = lru_cache(maxsize=16)(Board)


def _beside(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def squares_crossed(start: Point, end: Point) -> Iterator[Square]:
    """Every square that a line touches.

    A place is the middle of its square foot, so the sums are done in half feet: they are exact, and a
    mirrored map gives the mirrored answer.
    """
    (x0, y0), (x1, y1) = sorted((2 * x + 1, 2 * y + 1) for x, y in (start, end))
    side, run, rise = 2 * SQUARE_FT, x1 - x0, y1 - y0
    for column in range(x0 // side, x1 // side + 1):
        if run:
            edges = max(x0, column * side), min(x1, (column + 1) * side)
            low, high = sorted(y0 * run + (x - x0) * rise for x in edges)
            rows = range((low - 1) // (side * run), high // (side * run) + 1)
        else:
            rows = range(y0 // side, y1 // side + 1)
        for row in rows:
            yield column, row
