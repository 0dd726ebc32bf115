"""Holding ground: how a foe's reach ends a move, and how his body closes a gap."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, inf

from desktop_app.fight.encounter import Point
from desktop_app.fight.state import FIGHTING
from desktop_app.grid.barriers import meet, tenths
from desktop_app.grid.bearing import FRONT, bearing
from desktop_app.grid.board import along
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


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
    """How far along the path he first comes into a ready foe's reach, and whose; None if not within `feet`.

    A foe who has him in reach already does not count.
    """
    gone = 0.0
    for start, end in pairwise(path) if state.rules.holding_ground else ():
        span = dist(start, end)
        if gone > feet:
            break
        if span and (stop := _first_stop(state, figure, start, end, min(span, feet - gone), among)):
            return gone + stop[0], stop[1]
        gone += span
    return None


def _first_stop(
    state: GridState[G], figure: G, start: Point, end: Point, feet: float, among: list[G] | None
) -> tuple[float, G] | None:
    """On one leg. Most of a crowd's time goes here, so the cheapest tests come first."""
    span, (x, y) = dist(start, end), start
    east, south = (end[0] - x) / span, (end[1] - y) / span
    furthest = (figure.width + WIDEST_FT) / 2 + state.longest + 1  # a place is up to a foot off the line
    passed = []
    for foe in state.near(start, feet + furthest) if among is None else among:
        if foe.side != figure.side and foe.status is FIGHTING:
            across, down = foe.at[0] - x, foe.at[1] - y
            aside, reach = across * south - down * east, state.reach(foe, figure.width) + 1
            if -reach <= aside <= reach:
                toward, half = across * east + down * south, (reach * reach - aside * aside) ** 0.5
                if toward + half >= 0 and toward - half <= feet + 1:
                    passed.append((toward - half, state.numbers[foe.name], toward + half, foe))
    found = None
    for enters, _, leaves, foe in sorted(passed):
        if enters > feet + 1 or not is_ready(state, foe) or watches(state, foe, figure, figure.at):
            continue
        for covered in range(max(1, int(enters)), ceil(min(feet, leaves)) + 1):
            if watches(state, foe, figure, along(start, end, min(1, covered / span))):
                found, feet = (min(covered, span), foe), covered - 1
                break
    return found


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
