"""Holding ground: how a foe's reach ends a move, and how his body closes a gap."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, dist, inf

from desktop_app.fight.encounter import Point
from desktop_app.grid.barriers import meet, tenths
from desktop_app.grid.bearing import FRONT, bearing
from desktop_app.grid.board import along
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


def guards(state: GridState[G], figure: G) -> list[G]:
    """The foes who are ready, and whose reach he is not in already."""
    found: list[G] | None = state.memo.get(key := ("guards", figure.name))
    if found is None:
        ready = (
            (foe for foe in state.foes(figure) if is_ready(state, foe)) if state.rules.holding_ground else ()
        )
        found = state.memo[key] = [foe for foe in ready if not watches(state, foe, figure, figure.at)]
    return found


def is_ready(state: GridState[G], figure: G) -> bool:
    return not (figure.prone or figure.hidden or state.is_surprised(figure) or state.is_rooted(figure))


def watches(state: GridState[G], foe: G, figure: G, at: Point) -> bool:
    """Whether he would be in the foe's reach there, and in his front."""
    return (
        dist(foe.at, at) <= state.reach(foe, figure.width)
        and bearing(foe.at, foe.facing, at) in FRONT
        and state.board.clear(foe.at, at)
    )


def holder(state: GridState[G], figure: G) -> G | None:
    """A ready foe who has him in reach, and faces him."""
    ready = (
        (foe for foe in state.engaging(figure) if is_ready(state, foe)) if state.rules.holding_ground else ()
    )
    return next((foe for foe in ready if watches(state, foe, figure, figure.at)), None)


def halt(
    state: GridState[G], figure: G, path: Sequence[Point], feet: float = inf, among: Iterable[G] | None = None
) -> tuple[float, G] | None:
    """How far along the path he first comes into a guard's reach, and whose; None if not within `feet`."""
    start = path[0]
    near = [
        (foe, reach)
        for foe in (guards(state, figure) if among is None else among)
        if dist(start, foe.at) <= feet + (reach := state.reach(foe, figure.width))
    ]
    gone = 0.0
    for start, end in pairwise(path) if near else ():
        span = dist(start, end)
        stops = [
            (covered, state.numbers[foe.name], foe)
            for foe, reach in near
            if span and (covered := _entry(state, foe, reach, figure, start, end, min(span, feet - gone)))
        ]
        if stops:
            covered, _, foe = min(stops)
            return gone + covered, foe
        if (gone := gone + span) >= feet:
            break
    return None


def closes_gap(state: GridState[G], foe: G, figure: G, start: Point, end: Point) -> bool:
    """Whether that leg goes between the foe and a wall, where there is less room than he is wide."""
    if not state.rules.holding_ground:
        return False
    walls = state.board.walls_near(foe.at, foe.width / 2 + figure.width)
    if not walls:
        return False
    leg, here = (*tenths(start), *tenths(end)), tenths(foe.at)
    gates = ((*here, *wall) for wall in walls)
    return any(meet(leg, gate) and not meet((*leg[:2], *leg[:2]), gate) for gate in gates)


def _entry(
    state: GridState[G], foe: G, reach: float, figure: G, start: Point, end: Point, feet: float
) -> float:
    """The feet along one leg to the first place that the foe watches; 0 if there is none."""
    span = dist(start, end)
    east, south = (end[0] - start[0]) / span, (end[1] - start[1]) / span
    x, y = foe.at[0] - start[0], foe.at[1] - start[1]
    toward, aside = x * east + y * south, abs(x * south - y * east)
    if aside > reach + 1:  # a place is up to a foot off the line, by rounding
        return 0
    half = ((reach + 1) ** 2 - aside**2) ** 0.5
    for covered in range(max(1, int(toward - half)), ceil(min(feet, toward + half)) + 1):
        if watches(state, foe, figure, along(start, end, min(1, covered / span))):
            return min(covered, span)
    return 0
