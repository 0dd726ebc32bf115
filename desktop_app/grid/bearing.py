"""Directions in eighths. A bearing is 0 ahead, +2 to the right, −2 to the left, and 4 behind."""

from functools import lru_cache
from math import atan2, pi

from desktop_app.fight.encounter import Facing, Point

FACINGS = tuple(Facing)
EIGHTHS = {facing: eighths for eighths, facing in enumerate(FACINGS)}
STEPS = dict(
    zip(FACINGS, ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)), strict=True)
)
FRONT = frozenset({-1, 0, 1})
REAR = frozenset({-3, 3, 4})
_DIAGONAL = 0.5**0.5


def direction(start: Point, end: Point) -> Facing:
    # No line between whole feet lies exactly halfway between two eighths, so rounding has no ties.
    return FACINGS[round(atan2(end[0] - start[0], start[1] - end[1]) * 4 / pi) % 8]


def turn_between(facing: Facing, other: Facing) -> int:
    return (EIGHTHS[other] - EIGHTHS[facing] + 3) % 8 - 3


@lru_cache(maxsize=16_384)
def bearing(at: Point, facing: Facing, other: Point) -> int:
    return 0 if at == other else turn_between(facing, direction(at, other))


def unit(facing: Facing) -> tuple[float, float]:
    x, y = STEPS[facing]
    return (x * _DIAGONAL, y * _DIAGONAL) if x and y else (x, y)


@lru_cache(maxsize=4096)
def ahead(at: Point, facing: Facing, feet: int) -> Point:
    """The place so many feet that way: 3' on a diagonal is 2' and 2'."""
    x, y = unit(facing)
    return at[0] + round(x * feet), at[1] + round(y * feet)
