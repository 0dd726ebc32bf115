"""Ways around walls and bodies. Nothing here moves anybody."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from math import ceil, dist, inf
from typing import Any

from desktop_app.fight.encounter import Point
from desktop_app.grid.bearing import FACINGS, STEPS, ahead
from desktop_app.grid.board import SQUARE_FT, Ground, Square, middle_of, square_of, squares_crossed
from desktop_app.grid.body import WIDEST_FT
from desktop_app.grid.figure import Figure, G
from desktop_app.grid.state import GridState

Path = list[Point]  # its corners, from the place where he stands
_DETOURS = 4  # how often a way is planned again around newly met foes, before he gives up
_SPOTS = 3  # how many places beside a foe he tries to find a way to


def length(path: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(path))


def way(state: GridState[G], figure: G, goal: Point) -> Path | None:
    """A short way there, through friends but not through foes."""
    route = None if state.board.is_solid(goal) else state.board.route(figure.at, goal)
    if route is None:
        return None
    path: Path | None = [figure.at, *route]
    posts, obstacles = route, list[G]()
    for _ in range(_DETOURS):
        met = [foe for a, b in pairwise(path or ()) for foe in foes_across(state, figure, a, b)]
        if not met:
            return path
        obstacles += met
        posts = posts + [
            post for foe in met for post in _around(figure, foe) if not state.board.is_solid(post)
        ]
        path = _shortest(state, figure, goal, posts, obstacles)
    return None


def foes_across(state: GridState[G], figure: G, start: Point, end: Point) -> list[G]:
    """The standing foes whom he would have to walk through, nearest first."""
    middle = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
    near = state.near(middle, dist(start, end) / 2 + (figure.width + WIDEST_FT) / 2 + 1)
    foes = [f for f in near if f.side != figure.side and f.standing and not f.rides]
    return state.nearest_first(figure, [foe for foe in foes if _blocks(foe, figure, start, end)])


def way_to_reach(state: GridState[G], figure: G, other: G, feet: float = inf) -> Path | None:
    """A way to a free place from which he reaches `other`; or failing one, toward him as far as it leads."""
    for spot in islice(spots_in_reach(state, figure, other), _SPOTS):
        # A detour is worth planning only when he is nearly there.
        if dist(figure.at, spot) <= 2 * feet and (path := way(state, figure, spot)):
            return path
    route = state.board.route(figure.at, other.at)
    return route and [figure.at, *route]


def spots_in_reach(state: GridState[G], figure: G, other: G) -> Iterator[Point]:
    """The free places from which he reaches `other`, nearest to him first."""
    (x, y), reach = other.at, state.reach(figure, other.width)
    own, ring = (figure.name, figure.rides, figure.rider), _ring((figure.width + other.width) / 2, reach)
    free = ring.all
    for each in state.near(other.at, reach + (figure.width + WIDEST_FT) / 2):
        if each.fighting and each.name not in own:
            free &= ~ring.covered(each.at[0] - x, each.at[1] - y, figure.width + each.width)
    for bit, (east, south) in ring.nearest_to(figure.at[0] - x, figure.at[1] - y) if free else ():
        spot = x + east, y + south
        if free & bit and not state.board.is_solid(spot) and state.board.clear(spot, other.at):
            yield spot


def straight_run(state: GridState[G], figure: G, foe: G) -> Point | None:
    """Where a straight run at him ends in reach, if nothing is in the way."""
    for spot in islice(spots_in_reach(state, figure, foe), 4 * _SPOTS):
        if state.board.clear(figure.at, spot) and not foes_across(state, figure, figure.at, spot):
            return spot
    return None


def straight_runs(state: GridState[G], figure: G, feet: int) -> list[Path]:
    """The place that a run of so many feet takes him to, in each of the eight directions."""
    return [cut_short(state, figure, [figure.at, ahead(figure.at, way, feet)], feet) for way in FACINGS]


def cut_short(state: GridState[G], figure: G, path: Path, feet: float) -> Path:
    """As much of the path as he covers in so many feet, stopping at a foe, and ending where there is room."""
    legs = []
    for start, end in pairwise(path):
        span = dist(start, end)
        if not span:
            continue
        foes = foes_across(state, figure, start, end if span <= feet else _along(start, end, feet / span))
        legs.append((start, end, span, feet, foes))
        if foes or span >= feet:
            break
        feet -= span
    while legs:
        start, end, span, feet, foes = legs.pop()
        for covered in range(ceil(min([span, feet, *(dist(start, foe.at) for foe in foes)])), 0, -1):
            spot = _along(start, end, min(1, covered / span))
            if (
                dist(start, spot) <= feet
                and not any(_blocks(foe, figure, start, spot) for foe in foes)
                and state.has_room(figure, spot)
                and state.board.clear(start, spot)
            ):
                return [*(leg[0] for leg in legs), start, spot]
    return path[:1]


def places_around(at: Point) -> Iterator[Point]:
    """That place, and then the places around it, nearest first."""
    return ((at[0] + east, at[1] + south) for east, south in _offsets(0, 6 * SQUARE_FT))


def nearest_room(state: GridState[G], figure: G, spots: Iterable[Point] | None = None) -> Point:
    """The nearest place where he can stand, or the first among `spots`. It is his own if nowhere is free."""
    for spot in spots or places_around(figure.at):
        if state.has_room(figure, spot) and state.board.route(figure.at, spot):
            return spot
    return figure.at


def nearest_foe(state: GridState[G], figure: G, foes: list[G]) -> G | None:
    """The one whom he can walk to soonest, through doors if he must; the earlier in the list on a tie."""
    at = figure.at
    if not state.board.solid:
        return min(foes, key=lambda foe: dist(at, foe.at), default=None)
    board, nearest, least = state.board.unlocked(), None, inf
    for foe in sorted(foes, key=lambda foe: dist(at, foe.at)):
        if dist(at, foe.at) >= least:
            break
        if (route := board.route(at, foe.at)) and (feet := length([at, *route])) < least:
            nearest, least = foe, feet
    return nearest


def door_in_the_way(state: GridState[G], figure: G, foe: G) -> Point | None:
    """The middle of the first door that he must open to get at him, if there is no way round."""
    board = state.board
    if board.route(figure.at, foe.at):
        return None
    for start, end in pairwise([figure.at, *(board.unlocked().route(figure.at, foe.at) or ())]):
        doors = [
            middle_of(s) for s in squares_crossed(start, end) if board.ground(middle_of(s)) is Ground.DOOR
        ]
        if doors:
            return min(doors, key=lambda door: dist(start, door))
    return None


def way_to_door(state: GridState[G], figure: G, door: Point) -> Path | None:
    x, y = middle_of(square_of(door))
    out = SQUARE_FT // 2 + 2
    routes = (
        state.board.route(figure.at, spot)
        for spot in ((x, y - out), (x + out, y), (x, y + out), (x - out, y))
        if not state.board.is_solid(spot)
    )
    return min(([figure.at, *route] for route in routes if route), key=length, default=None)


def feet_from(at: Point, square: Square) -> float:
    x, y = (min(max(a, s * SQUARE_FT), (s + 1) * SQUARE_FT - 1) for a, s in zip(at, square, strict=True))
    return dist(at, (x, y))


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + round((end[0] - start[0]) * share), start[1] + round((end[1] - start[1]) * share)


def _blocks(foe: Figure[Any], figure: Figure[Any], start: Point, end: Point) -> bool:
    east, south = end[0] - start[0], end[1] - start[1]
    x, y = foe.at[0] - start[0], foe.at[1] - start[1]
    toward, span = x * east + y * south, east * east + south * south
    if toward <= 0:
        return False  # he may always step away
    apart = (figure.width + foe.width) ** 2
    if toward >= span:
        return 4 * ((x - east) ** 2 + (y - south) ** 2) < apart
    return 4 * (x * south - y * east) ** 2 < apart * span


def _around(figure: Figure[Any], foe: Figure[Any]) -> list[Point]:
    """The corners of an octagon whose sides clear his body."""
    out = ceil((figure.width + foe.width) * 0.55)
    slant = ceil(out * 0.71)
    return [(foe.at[0] + x * (n := slant if x and y else out), foe.at[1] + y * n) for x, y in STEPS.values()]


def _shortest(
    state: GridState[G], figure: G, goal: Point, posts: list[Point], obstacles: list[G]
) -> Path | None:
    """A*, which looks at an edge only when it comes to the front: most never do."""
    queue: list[tuple[float, float, Path]] = [(0, 0, [figure.at])]
    left = set(posts) | {figure.at}
    while queue:
        _, feet, path = heapq.heappop(queue)
        here, before = path[-1], path[max(0, len(path) - 2)]
        if here not in left or any(_blocks(foe, figure, before, here) for foe in obstacles):
            continue
        if not state.board.clear(before, here):
            continue
        if here == goal:
            return path
        left.remove(here)
        for post in left:
            further = feet + dist(here, post)
            heapq.heappush(queue, (further + dist(post, goal), further, [*path, post]))
    return None


@cache
def _offsets(least: float, most: float) -> list[Point]:
    """The steps that are from `least` to `most` feet long, shortest first."""
    span = range(-int(most), int(most) + 1)
    found = [(x, y) for x in span for y in span if least <= dist((x, y), (0, 0)) <= most]
    return sorted(found, key=lambda offset: dist(offset, (0, 0)))


class _Ring:
    """The places in reach of somebody, as offsets from him and as bits, so that a crowd is a few masks."""

    def __init__(self, least: float, most: float) -> None:
        # Those far inside a long weapon are of no use.
        self._spots = [(1 << n, offset) for n, offset in enumerate(_offsets(max(least, most - 4), most))]
        self.all = (1 << len(self._spots)) - 1
        self.covered = cache(self._covered)
        self.nearest_to = lru_cache(maxsize=2048)(self._nearest_to)

    def _covered(self, east: int, south: int, widths: int) -> int:
        return sum(bit for bit, offset in self._spots if 2 * dist(offset, (east, south)) < widths)

    def _nearest_to(self, east: int, south: int) -> list[tuple[int, Point]]:
        return sorted(self._spots, key=lambda spot: dist(spot[1], (east, south)))


_ring = lru_cache(maxsize=64)(_Ring)
