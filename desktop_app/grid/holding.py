"""Holding ground: how a foe's reach ends a move, and how his body closes a gap."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, inf

from desktop_app.fight.encounter import Point
from desktop_app.grid.barriers import meet, tenths
from desktop_app.grid.bearing import FRONT, bearing
from desktop_app.grid.board import along
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


def guards(state: GridState[G], figure: G, at: Point, feet: float) -> list[G]:
    """The ready foes whose reach he could come into within so many feet of that place. He is in none yet."""
    if not state.rules.holding_ground:
        return []
    return [
        foe
        for foe in state.near(at, feet + (figure.width + WIDEST_FT) / 2 + state.longest)
        if foe.side != figure.side and is_ready(state, foe) and not watches(state, foe, figure, figure.at)
    ]


def is_ready(state: GridState[G], figure: G) -> bool:
    return figure.standing and not (figure.hidden or state.is_surprised(figure) or state.is_rooted(figure))


def watches(state: GridState[G], foe: G, figure: G, at: Point) -> bool:
    """Whether he would be in the foe's reach there, and in his front."""
    return (
        dist(foe.at, at) <= state.reach(foe, figure.width)
        and bearing(foe.at, foe.facing, at) in FRONT
        and state.board.clear(foe.at, at)
    )


def is_held_up(state: GridState[G], figure: G) -> bool:
    """Whether a ready foe has him in reach, and faces him."""
    return state.rules.holding_ground and any(
        is_ready(state, foe) and watches(state, foe, figure, figure.at) for foe in state.engaging(figure)
    )


def halt(
    state: GridState[G], figure: G, path: Sequence[Point], feet: float = inf, among: list[G] | None = None
) -> tuple[float, G] | None:
    """How far along the path he first comes into a guard's reach, and whose; None if not within `feet`."""
    gone = 0.0
    for start, end in pairwise(path):
        span = dist(start, end)
        ahead = min(span, feet - gone)
        if ahead < 0:
            break
        if span:
            middle = along(start, end, ahead / span / 2)
            near = guards(state, figure, middle, ahead / 2 + 2) if among is None else among
            stops = [
                (covered, state.numbers[foe.name], foe)
                for foe in near
                if (covered := _entry(state, foe, figure, start, end, ahead))
            ]
            if stops:
                covered, _, foe = min(stops)
                return gone + covered, foe
        gone += span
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


def _entry(state: GridState[G], foe: G, figure: G, start: Point, end: Point, feet: float) -> float:
    """The feet along one leg to the first place that the foe watches; 0 if there is none."""
    span, reach = dist(start, end), state.reach(foe, figure.width)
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
