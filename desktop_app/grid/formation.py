"""Places for several who are sent somewhere together."""

from collections.abc import Iterator, Sequence
from enum import Enum
from math import ceil, dist, hypot, sqrt

from desktop_app.fight.encounter import Facing, Point
from desktop_app.grid.bearing import STEPS, direction
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState

_OPEN_FT = 5  # from man to man: two in 10' have room to swing


class Formation(Enum):
    BLOCK = "block"  # about as deep as it is wide
    LINE = "line"
    PHALANX = "phalanx"  # shoulder to shoulder


def front(state: GridState[G], members: Sequence[G], at: Point) -> Facing:
    """Toward the nearest foe who could be seen from there; with none, the way that they come."""
    foes = [foe.at for foe in state.foes(members[0]) if foe.at != at and state.board.passable(at, foe.at)]
    if foes:
        # Those who stand with the nearest count too, or a line would slant toward one end of theirs.
        nearest = min(dist(at, foe) for foe in foes)
        return direction(at, _middle([foe for foe in foes if dist(at, foe) <= 1.5 * nearest]))
    middle = _middle([each.at for each in members])
    return members[0].facing if dist(middle, at) < _OPEN_FT else direction(middle, at)


def places(
    state: GridState[G], members: Sequence[G], at: Point, facing: Facing, formation: Formation
) -> dict[str, Point]:
    """A front rank through `at`, as wide as the walls allow, and the rest in ranks behind it.

    Each keeps his side of the others, so that their ways do not cross. One who finds no room is left out.
    """
    ground = state.seen_by(members[0].side)
    for figure in members:
        for each in state.together(figure):
            ground.combatants.pop(each.name, None)  # they are about to leave where they stand
    widest, (east, south) = max(members, key=lambda each: each.width), STEPS[facing]
    feet = widest.width if formation is Formation.PHALANX else max(widest.width, _OPEN_FT)
    stride = ceil(feet / hypot(east, south))
    files = ceil(sqrt(len(members))) if formation is Formation.BLOCK else len(members)
    waiting = sorted(members, key=lambda each: -(each.at[0] * east + each.at[1] * south))
    found: dict[str, Point] = {}
    for depth in range(len(members)):
        centre = at[0] - east * stride * depth, at[1] - south * stride * depth
        if not waiting or not _is_open(ground, at, centre):
            break
        rank = _rank(ground, widest, centre, (-south, east), stride, min(files, len(waiting)))
        abreast = sorted(waiting[: len(rank)], key=lambda each: each.at[1] * east - each.at[0] * south)
        found |= {each.name: place for each, place in zip(abreast, rank, strict=True)}
        waiting = waiting[len(rank) :]
    return found


def _rank(
    state: GridState[G], figure: G, centre: Point, right: Point, stride: int, count: int
) -> list[Point]:
    """Up to so many places, from left to right. It is shifted by a foot or two if more then fit."""

    def place(steps: int) -> Point:
        return centre[0] + right[0] * steps, centre[1] + right[1] * steps

    def free(shift: int) -> Iterator[int]:
        for steps in range(shift - count * stride, shift + count * stride + 1, stride):
            if _is_open(state, centre, place(steps)) and state.has_room(figure, place(steps)):
                yield steps

    ranks = [sorted(free(shift), key=abs)[:count] for shift in range(stride)]
    best = max(ranks, key=lambda rank: (len(rank), -abs(sum(rank))))
    return [place(steps) for steps in sorted(best)]


def _is_open(state: GridState[G], start: Point, end: Point) -> bool:
    return not state.board.is_solid(end) and state.board.passable(start, end)


def _middle(points: Sequence[Point]) -> Point:
    return round(sum(x for x, _ in points) / len(points)), round(sum(y for _, y in points) / len(points))
