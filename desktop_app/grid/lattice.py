"""Finding a way round barriers, over evenly spaced posts.

A near goal is searched for. Toward a far one, a walker goes down the count of steps to a landmark near it.
That count is kept, and serves for as long as the goal stays in the landmark's region, so a maze costs little
more than open ground. What is kept never changes an answer.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import product
from math import dist, inf

from desktop_app.fight.encounter import Point
from desktop_app.grid.barriers import Barriers, Segment, grazes

NEAR_FT = 300  # a way that is known to be longer is worked out only in part
_FINE_FT = 2.5  # between posts, where there are thin walls
_MOST_POSTS = 160_000  # past this they stand 5' apart, and a narrower passage may be missed
_REGIONS = 24
_LEAST_REGION = 150  # posts
_NOOK = 8  # so few posts, cut off from the rest, are no place to set out from
_HASTE = 1.25  # the search leans toward its goal, and so finds a way at most this much longer than the best
_STRIDE = 16  # posts that are looked past at a time, in straightening a way
_EDGE = 1e-6


class Lattice:
    """Posts are numbered row by row, with a closed one ending each row, and a closed row at each end."""

    def __init__(self, size: Point, barriers: Barriers, passable: Callable[[Point, Point], bool]) -> None:
        self._passable = passable
        is_thin = bool(barriers.segments or barriers.discs)
        is_small = size[0] * size[1] <= _MOST_POSTS * _FINE_FT**2
        self._spacing = (_FINE_FT if is_small else 5) if is_thin else barriers.cell_ft
        # Rounded so that they lie alike on a mirrored map.
        self._xs, self._ys = (
            [int((index + 0.5) * self._spacing) for index in range(int(feet / self._spacing))]
            for feet in size
        )
        self._across = len(self._xs) + 1
        self._open = self._standing(barriers)
        self._east, self._south = (self._joined(step) for step in (1, self._across))
        for segment in barriers.segments:
            self._cut_by(segment)
        for disc in barriers.discs:
            for post, step, line in self._links_near(*disc):
                if grazes(line, disc):
                    (self._east if step == 1 else self._south)[post] = 0
        self._post_at = lru_cache(maxsize=4096)(self._find_post)
        self._steps_to = lru_cache(maxsize=2 * _REGIONS)(self._count_steps)
        self._search = lru_cache(maxsize=1024)(self._find_way)

    def least_feet(self, start: Point, end: Point) -> float:
        """A quick figure that the way is no shorter than. Infinite if there is none."""
        if not (ends := self._ends(start, end)):
            return inf
        steps = self._steps_to(self._landmarks[ends[1]])
        # Steps go only along rows and columns, and so may come to √2 times the feet.
        return max(dist(start, end), (abs(steps[ends[0]] - steps[ends[1]]) - 2) * self._spacing / 2**0.5)

    def route(self, start: Point, end: Point, feet: float) -> list[Point] | None:
        """See `Board.route`."""
        if not (ends := self._ends(start, end)):
            return None
        if posts := self._search(*ends):
            return self._straightened([start, *map(self._place, posts), end])
        steps, posts = self._steps_to(self._landmarks[ends[1]]), [ends[0]]
        while steps[posts[-1]] and (len(posts) - 2) * self._spacing < 1.5 * feet:
            here = posts[-1]
            down = [post for post in self._beside(here) if steps[post] < steps[here]]
            posts.append(
                down[0] if len(down) == 1 else min(down, key=lambda post: dist(self._place(post), end))
            )
        if not steps[posts[-1]] and (rest := self._search(posts[-1], ends[1])):
            return self._straightened([start, *map(self._place, (*posts, *rest[1:])), end])
        return [*self._straightened([start, *map(self._place, posts)]), end]

    # Laying it out

    def _standing(self, barriers: Barriers) -> bytearray:
        across = self._across
        found = bytearray(across) + (b"\1" * (across - 1) + b"\0") * len(self._ys) + bytearray(across)
        each = round(barriers.cell_ft / self._spacing)
        for column, row in barriers.cells:
            for line in range(row * each, (row + 1) * each):
                first = (line + 1) * across + column * each
                found[first : first + each] = bytes(each)
        return found

    def _joined(self, step: int) -> bytearray:
        """For each post, whether it and the one so many further on are both open."""
        posts = int.from_bytes(self._open, "little")
        return bytearray((posts & posts >> 8 * step).to_bytes(len(self._open), "little"))

    def _cut_by(self, segment: Segment) -> None:
        x0, y0, x1, y1 = (each / 10 - 0.5 for each in segment)  # as places are counted
        for column, row in _crossings((x0, y0, x1, y1), self._xs, self._ys):
            self._east[(row + 1) * self._across + column] = 0
        for row, column in _crossings((y0, x0, y1, x1), self._ys, self._xs):
            self._south[(row + 1) * self._across + column] = 0

    def _links_near(self, x: int, y: int, radius: int) -> Iterator[tuple[int, int, Segment]]:
        xs, ys = self._xs, self._ys
        columns, rows = (
            range(max(0, bisect_left(posts, (at - radius) / 10) - 2), bisect_right(posts, (at + radius) / 10))
            for posts, at in ((xs, x), (ys, y))
        )
        for column, row in product(columns, rows):
            post, here = (row + 1) * self._across + column, (10 * xs[column] + 5, 10 * ys[row] + 5)
            if column + 1 < len(xs):
                yield post, 1, (*here, 10 * xs[column + 1] + 5, here[1])
            if row + 1 < len(ys):
                yield post, self._across, (*here, here[0], 10 * ys[row + 1] + 5)

    @cached_property
    def _parts(self) -> list[list[int] | None]:
        """For each open post, all the posts that can be reached from it."""
        parts: list[list[int] | None] = [None] * len(self._open)
        steps = array("i", [-1]) * len(parts)
        for first, is_open in enumerate(self._open):
            if is_open and steps[first] < 0:
                part = self._flood(first, steps)
                for post in part:
                    parts[post] = part
        return parts

    @cached_property
    def _landmarks(self) -> "array[int]":
        """For each open post, the landmark of its region. A scrap between regions joins one of them."""
        size = max(_LEAST_REGION, self._open.count(1) // _REGIONS)
        landmarks, steps = (array("i", [-1]) * len(self._open) for _ in range(2))
        for first, is_open in enumerate(self._open):
            if is_open and steps[first] < 0:
                region = self._flood(first, steps, size)
                beside = (landmarks[other] for post in region for other in self._beside(post))
                joined = next((each for each in beside if each >= 0), -1) if 4 * len(region) < size else -1
                landmark = region[len(region) // 2] if joined < 0 else joined
                for post in region:
                    landmarks[post] = landmark
        return landmarks

    # Searching

    def _place(self, post: int) -> Point:
        row, column = divmod(post, self._across)
        return self._xs[column], self._ys[row - 1]

    def _beside(self, post: int) -> list[int]:
        east, south, across = self._east, self._south, self._across
        links = (
            (south[post - across], post - across),
            (east[post], post + 1),
            (south[post], post + across),
            (east[post - 1], post - 1),
        )
        return [other for is_joined, other in links if is_joined]

    def _ends(self, start: Point, end: Point) -> tuple[int, int] | None:
        one, other = self._post_at(start), self._post_at(end)
        return (one, other) if one and other and self._parts[one] is self._parts[other] else None

    def _find_post(self, at: Point) -> int:
        """The nearest that he can walk straight to; 0 if there is none."""
        columns, rows = (
            range(max(0, (own := int(feet / self._spacing)) - 2), min(len(posts), own + 3))
            for posts, feet in zip((self._xs, self._ys), at, strict=True)
        )
        near = sorted(
            (dist(at, (self._xs[column], self._ys[row])), (row + 1) * self._across + column)
            for column, row in product(columns, rows)
        )
        nook = 0
        for _, post in near:
            if (part := self._parts[post]) and self._passable(at, self._place(post)):
                if len(part) > _NOOK or self._spacing > _FINE_FT:
                    return post
                nook = nook or post
        return nook

    def _flood(self, first: int, steps: "array[int]", most: float = inf) -> list[int]:
        """Count the steps from `first` to posts that have no count yet, and return those, nearest first."""
        east, south, across = self._east, self._south, self._across
        steps[first] = 0
        found = [first]
        for post in found:  # written out, since most of the time goes here
            further = steps[post] + 1
            if east[post] and steps[post + 1] < 0:
                steps[post + 1] = further
                found.append(post + 1)
            if east[post - 1] and steps[post - 1] < 0:
                steps[post - 1] = further
                found.append(post - 1)
            if south[post] and steps[post + across] < 0:
                steps[post + across] = further
                found.append(post + across)
            if south[post - across] and steps[post - across] < 0:
                steps[post - across] = further
                found.append(post - across)
            if len(found) >= most:
                break
        return found

    def _count_steps(self, landmark: int) -> "array[int]":
        steps = array("i", [-1]) * len(self._open)
        self._flood(landmark, steps)
        return steps

    def _find_way(self, start: int, goal: int) -> list[int]:
        """A*, among ways that are not far. The bound depends on the goal alone, so nobody wavers at it."""
        steps, across = self._steps_to(self._landmarks[goal]), self._across
        level, (goal_row, goal_column) = steps[goal], divmod(goal, across)
        most = NEAR_FT / self._spacing + 1.5 * level
        if abs(steps[start] - level) > most:
            return []
        before, gone = {start: start}, {start: 0}
        queue = [(0.0, 0, start)]
        while queue:
            post = heappop(queue)[2]
            if post == goal:
                way = [post]
                while post != start:
                    way.append(post := before[post])
                return way[::-1]
            further = gone[post] + 1
            for other in self._beside(post):
                if other not in gone:
                    row, column = divmod(other, across)
                    south, east = abs(row - goal_row), abs(column - goal_column)
                    left = max(south + east, abs(steps[other] - level))
                    if further + left <= most:
                        before[other], gone[other] = post, further
                        # Closing the longer gap first keeps the way near the diagonal.
                        heappush(queue, (further + _HASTE * left, south * south + east * east, other))
        return []

    def _straightened(self, places: list[Point]) -> list[Point]:
        """The corners after the first place. Each place can be walked to from the one before."""
        corners, here, last = [places[0]], 0, len(places) - 1
        while here < last:
            there = min(last, here + _STRIDE)
            while there > here + 1 and not self._passable(places[here], places[there]):
                there = here + (there - here) * 2 // 3
            if len(corners) > 1 and self._passable(corners[-2], places[there]):
                corners.pop()
            corners.append(places[here := there])
        return corners[1:]


def _crossings(line: tuple[float, ...], along: list[int], rows: list[int]) -> Iterator[tuple[int, int]]:
    """The links that a line cuts, among those that run along the rows. Each is named by its first post."""
    x0, y0, x1, y1 = line
    for row in range(bisect_left(rows, min(y0, y1) - _EDGE), bisect_right(rows, max(y0, y1) + _EDGE)):
        if y0 == y1:
            low, high = sorted((x0, x1))
        else:
            low = high = x0 + (x1 - x0) * (rows[row] - y0) / (y1 - y0)
        for column in range(max(0, bisect_left(along, low - _EDGE) - 1), bisect_right(along, high + _EDGE)):
            yield column, row
