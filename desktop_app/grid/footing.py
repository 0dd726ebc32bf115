"""Everywhere that a fighter can go in one move, and what some of those places would gain him."""

import heapq
from collections import defaultdict
from enum import IntEnum, auto
from functools import cache
from itertools import product
from math import asin, atan2, ceil, dist, floor, inf, pi, tau
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Ground
from desktop_app.grid import holding, paths, situation
from desktop_app.grid.bearing import STEPS, ahead, direction
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.figure import G
from desktop_app.grid.pushback import PUSH_FT
from desktop_app.grid.state import GridState

_MOST_PLACES = 4000  # a move that covers more ground is worked out in longer steps
_MOST_FOES = 6  # gains are looked for around the nearest
_MOST_RINGS = 7  # of places around each: within a long reach, not every foot is tried
_FEW = 20
_SECTORS = 48


class Footing(Struct, frozen=True):
    feet: float
    step: int  # feet between one place that was tried and the next
    costs: dict[Point, float]  # the feet of his move that it takes to get to each, where he has room


class Gain(IntEnum):
    """The commonest first."""

    RANK = auto()  # his rank is less crowded
    SHIELD = auto()  # he strikes past a foe's shield
    DROP = auto()  # a push would send a foe over a drop


def footing(state: GridState[G], figure: G, feet: float) -> Footing:
    """One flood outward. Each place is reached straight from the last corner, if nothing is in between."""
    area = min(2 * feet, state.board.size[0]) * min(2 * feet, state.board.size[1])
    throng = max(1, len(state.near(figure.at, feet)) / _FEW)  # each place then costs more to try
    step = max(1, ceil((area * throng / _MOST_PLACES) ** 0.5))
    ground = _Ground(state, figure, feet)
    costs: dict[Point, float] = {}
    # The feet at least, the place, the corner to come from, and the neighbour to come from failing that
    queue = [(0.0, figure.at, figure.at, figure.at)]
    while queue and queue[0][0] <= feet:
        least, here, corner, neighbour = heapq.heappop(queue)
        if here in costs:
            continue
        cost = costs.get(corner, 0) + ground.cost(corner, here)
        if cost > least + 1e-6:  # the leg is barred, or slow going
            heapq.heappush(queue, (cost, here, corner, corner))
            if corner != neighbour:
                heapq.heappush(queue, (costs[neighbour] + dist(neighbour, here), here, neighbour, neighbour))
            continue
        costs[here] = cost
        if here == figure.at or not ground.is_watched(here):
            for x, y in STEPS.values():
                beside = here[0] + x * step, here[1] + y * step
                if beside not in costs and not state.board.is_solid(beside):
                    heapq.heappush(queue, (costs[corner] + dist(corner, beside), beside, corner, here))
    places = filter(ground.has_room, costs)
    if feet <= state.rules.engaged_step:  # there are few, and each one matters
        places = filter(lambda at: _gets_to(state, figure, at, feet), places)
    return Footing(feet, step, {at: costs[at] for at in places})


def gains(state: GridState[G], figure: G, within: Footing) -> dict[Point, set[Gain]]:
    """The places that he can get to, and from which he could strike with some gain."""
    feet = within.feet
    near = (
        foe for foe in state.foes(figure) if dist(foe.at, figure.at) <= feet + state.reach(figure, foe.width)
    )
    found: dict[Point, set[Gain]] = defaultdict(set)
    for foe in state.nearest_first(figure, list(near))[:_MOST_FOES]:
        reach = state.reach(figure, foe.width)
        apart = 1 if feet <= state.rules.engaged_step else ceil(reach / _MOST_RINGS)
        span = range(-(int(reach) // apart) * apart, int(reach) + 1, apart)
        for x, y in product(span, span):
            at = foe.at[0] + x, foe.at[1] + y
            is_free = at in within.costs if within.step == 1 else state.has_room(figure, at)
            if is_free and dist(at, foe.at) <= reach and state.board.clear(at, foe.at):
                found[at] |= _gains_at(state, figure, foe, at)
    return {at: there for at, there in found.items() if there and _gets_to(state, figure, at, feet)}


def _gets_to(state: GridState[G], figure: G, at: Point, feet: float) -> bool:
    """By the engine's own way, which gives a foe a wider berth than the flood does."""
    path = paths.way(state, figure, at)
    if path is None or state.board.cost(path) > feet:
        return False
    return paths.cut_short(state, figure, path, feet)[-1] == at


def _gains_at(state: GridState[G], figure: G, foe: G, at: Point) -> set[Gain]:
    moved, found = replace(figure, at=at), set()
    if (
        foe.body.shield
        and not _turns_with(state, foe, figure)
        and not situation.shield_counts(state, foe, moved)
    ):
        found.add(Gain.SHIELD)
    if penalty := situation.rank(state, figure).penalty:
        if all(other.at == foe.at for other in state.foes(figure) if _would_engage(state, moved, other)):
            moved.facing = direction(at, foe.at)
        near = state.near(at, situation.RANK_FT + 1)
        allies = (each for each in near if each.side == figure.side and state.is_engaged(each))
        if situation.rank_among(state, moved, allies).penalty < penalty:
            found.add(Gain.RANK)
    end = ahead(foe.at, direction(at, foe.at), PUSH_FT)
    if state.board.ground(end) is Ground.STAIRS and state.rules.pushback and not state.is_rooted(foe):
        is_barred = any(other.standing for other in state.overlapping(foe, end))
        if state.board.passable(foe.at, end) and not is_barred:
            found.add(Gain.DROP)
    return found


def _would_engage(state: GridState[G], figure: G, foe: G) -> bool:
    return state.reaches(figure, foe) or state.reaches(foe, figure)


def _turns_with(state: GridState[G], foe: G, figure: G) -> bool:
    """Whether the foe has nobody else to mind, and so keeps his shield toward him."""
    if foe.prone or state.is_surprised(foe) or state.is_rooted(foe):
        return False
    return all(other.at == figure.at for each in state.together(foe) for other in state.engaging(each))


class _Ground(Generic[G]):
    """The engine's own verdicts, asked only where somebody is near enough to matter."""

    def __init__(self, state: GridState[G], figure: G, feet: float) -> None:
        self._state, self._figure = state, figure
        self.cost = cache(self._cost)
        self._around = cache(self._sort_around)
        own = figure.name, figure.rides, figure.rider
        near = state.near(figure.at, feet + WIDEST_FT + state.longest)
        others = [each for each in near if each.fighting and each.name not in own]
        self._guards = {
            foe.name
            for foe in (others if state.rules.holding_ground else ())
            if foe.side != figure.side
            and holding.is_ready(state, foe)
            and not holding.watches(state, foe, figure, figure.at)
        }
        # Each foe, and how far from him he can matter: by his reach, or by closing a gap
        self._foes = [
            (foe, max(foe.width / 2 + figure.width, state.reach(foe, figure.width) + 1))
            for foe in others
            if foe.side != figure.side
        ]
        self._near_somebody = {
            (each.at[0] + x, each.at[1] + y)
            for each in others
            if dist(each.at, figure.at) < feet + (far := (each.width + figure.width + 1) // 2)
            for x, y in product(range(-far, far + 1), repeat=2)
        }

    def has_room(self, at: Point) -> bool:
        return at not in self._near_somebody or self._state.has_room(self._figure, at)

    def is_watched(self, at: Point) -> bool:
        near = (foe for foe in self._passed(self._figure.at, at) if foe.name in self._guards)
        return any(holding.watches(self._state, guard, self._figure, at) for guard in near)

    def _cost(self, start: Point, end: Point) -> float:
        if start == end:
            return 0
        return self._state.board.cost([start, end]) if self._lets_him(start, end) else inf

    def _lets_him(self, start: Point, end: Point) -> bool:
        """Whether he gets all the way along this leg."""
        state, figure, span = self._state, self._figure, dist(start, end)
        if not state.board.passable(start, end):
            return False
        near = self._passed(start, end)
        guards = [foe for foe in near if foe.name in self._guards]
        stop = holding.halt(state, figure, [start, end], among=guards) if guards else None
        if stop and stop[0] < span - 0.5:
            return False
        return not (near and paths.foes_across(state, figure, start, end))

    def _passed(self, start: Point, end: Point) -> list[G]:
        """The foes who could matter on this leg."""
        sector = floor(atan2(end[1] - start[1], end[0] - start[0]) * _SECTORS / tau) % _SECTORS
        span = dist(start, end)
        return [foe for feet, foe in self._around(start)[sector] if feet <= span]

    def _sort_around(self, corner: Point) -> dict[int, list[tuple[float, G]]]:
        """For each direction from there, the foes who matter in it, and from how many feet on."""
        sectors = defaultdict(list)
        for foe, far in self._foes:
            apart, angle = dist(corner, foe.at), atan2(foe.at[1] - corner[1], foe.at[0] - corner[0])
            half = asin(far / apart) if apart > far else pi
            first, last = (floor((angle + side) * _SECTORS / tau) for side in (-half, half))
            for sector in range(first, last + 1):
                sectors[sector % _SECTORS].append((apart - far, foe))
        return sectors
