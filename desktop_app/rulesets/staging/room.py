"""Finding free ground on a map, before there is a fight."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, product
from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.grid.board import SQUARE_FT, Board, Ground, Square, middle_of, square_of

# Places within a square.
_EVERY_FOOT = tuple(product(range(SQUARE_FT), range(SQUARE_FT)))
_TWO_ABREAST = tuple(product((2, 7), (2, 7)))  # as many as fight at full effect
_ALONE = ((5, 5),)


class Room:
    """A map, and the bodies that have been put on it so far."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._bodies: dict[Square, list[tuple[Point, int]]] = defaultdict(list)

    def take(self, at: Point, width: int) -> None:
        x, y = square_of(at)
        for square in product((x - 1, x, x + 1), (y - 1, y, y + 1)):  # no body is wider than a square
            self._bodies[square].append((at, width))

    def fits(self, at: Point, width: int) -> bool:
        near = self._bodies.get(square_of(at), ())
        return not self.board.is_solid(at) and all(2 * dist(at, other) >= width + w for other, w in near)

    def nearest(self, at: Point, width: int) -> Point | None:
        """The nearest place where he fits: `at` itself, or else one clear of the walls if there is any."""
        if self.fits(at, width):
            return at
        free = (p for p in self._outward(at, _EVERY_FOOT, through_walls=True) if self.fits(p, width))
        first = next(free, None)
        return first and next((p for p in chain([first], free) if self._is_clear(p, width)), first)

    def spots(self, around: Point, width: int, tight: bool) -> Iterator[Point]:
        """Free places, nearest first and never beyond a wall. Unless `tight`, in ranks and on even ground."""
        within = _EVERY_FOOT if tight else _TWO_ABREAST if 2 * width <= SQUARE_FT else _ALONE
        even = (Ground.FLOOR, self.board.ground(around))
        for place in self._outward(around, within):
            if (tight or self.board.ground(place) in even) and self.fits(place, width):
                yield place

    def _is_clear(self, at: Point, width: int) -> bool:
        sides = product((-(width // 2), width // 2), repeat=2)
        return not any(self.board.is_solid((at[0] + east, at[1] + south)) for east, south in sides)

    def _outward(self, at: Point, within: Sequence[Point], through_walls: bool = False) -> Iterator[Point]:
        """Yield places, nearest first. It floods square by square, so a large map costs no more."""
        board = self.board
        x, y = square_of(at)
        first = max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1))
        queue = [(0.0, True, first)]
        seen = {first}
        while queue:
            _, is_square, (x, y) = heappop(queue)
            if not is_square:
                yield x, y
                continue
            for east, south in () if (x, y) in board.solid else within:
                place = x * SQUARE_FT + east, y * SQUARE_FT + south
                heappush(queue, (dist(place, at), False, place))
            for square in {(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)} - seen:
                seen.add(square)
                if board.holds(middle_of(square)) and (through_walls or square not in board.solid):
                    heappush(queue, (dist(middle_of(square), at) - SQUARE_FT, True, square))
