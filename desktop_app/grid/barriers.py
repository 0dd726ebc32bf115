"""What stands in the way of a straight line: solid cells, thin walls and pillars.

A place is the middle of its square foot. All is worked out in whole tenths of a foot, so the answers are
exact, the same both ways, and mirrored on a mirrored map. To graze a barrier is to hit it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Line, Pillar

Cell = tuple[int, int]
Spot = tuple[float, float]  # in tenths
Segment = tuple[int, int, int, int]  # in tenths
Disc = tuple[int, int, int]  # its middle and its radius, in tenths

_BIN = 100  # tenths across each bin of the index


def tenths(at: Point) -> tuple[int, int]:
    return 10 * at[0] + 5, 10 * at[1] + 5


def segment_of(line: Line) -> Segment:
    return round(10 * line[0]), round(10 * line[1]), round(10 * line[2]), round(10 * line[3])


def disc_of(pillar: Pillar) -> Disc:
    return round(10 * pillar.at[0]), round(10 * pillar.at[1]), round(5 * pillar.width)


class Barriers:
    def __init__(
        self, cell_ft: int, cells: Collection[Cell], segments: Iterable[Segment], discs: Iterable[Disc]
    ) -> None:
        self.cell_ft = cell_ft
        self.cells = cells
        self.segments = list(segments)
        self.discs = list(discs)
        bins: dict[Cell, list[Segment | Disc]] = defaultdict(list)
        for each in self.segments:
            for key in touched(each, _BIN):
                bins[key].append(each)
        for disc in self.discs:
            for key in _box(disc[0], disc[1], disc[2], _BIN):
                bins[key].append(disc)
        self._bins = dict(bins)

    def __bool__(self) -> bool:
        return bool(self.cells or self._bins)

    def cover(self, at: Point) -> bool:
        if (at[0] // self.cell_ft, at[1] // self.cell_ft) in self.cells:
            return True
        near = self._bins.get((at[0] // 10, at[1] // 10))
        return near is not None and _hits((*tenths(at), *tenths(at)), near)

    def cut(self, start: Point, end: Point) -> bool:
        line = 10 * start[0] + 5, 10 * start[1] + 5, 10 * end[0] + 5, 10 * end[1] + 5
        if self.cells and any(map(self.cells.__contains__, touched(line, 10 * self.cell_ft))):
            return True
        bins = self._bins
        return bool(bins) and any(_hits(line, bins[key]) for key in touched(line, _BIN) if key in bins)

    def nearest(self, spot: tuple[int, int], reach: int) -> Iterator[Spot]:
        """Of each barrier that is less than so many tenths from the spot, its nearest point."""
        x, y = spot
        side = 10 * self.cell_ft
        found: list[Spot] = [
            (min(max(x, column * side), (column + 1) * side), min(max(y, row * side), (row + 1) * side))
            for column, row in _box(x, y, reach, side)
            if (column, row) in self.cells
        ]
        for each in {each for key in _box(x, y, reach, _BIN) for each in self._bins.get(key, ())}:
            if len(each) == 4:
                found.append(nearest_on(each, spot))
            elif apart := dist(spot, each[:2]):
                found.append(
                    (each[0] + (x - each[0]) * each[2] / apart, each[1] + (y - each[1]) * each[2] / apart)
                )
        return (each for each in found if dist(each, spot) < reach)


def touched(line: Segment, side: int) -> Iterator[Cell]:
    """Every cell of that size which a line touches, if only at a corner. From its start onward."""
    x0, y0, x1, y1 = line
    run, rise = x1 - x0, y1 - y0
    west, east = (x0, x1) if run > 0 else (x1, x0)
    columns = range((west - 1) // side, east // side + 1)
    for column in columns if run > 0 else reversed(columns):
        if run and len(columns) > 1:
            # Its heights at the column's edges, times the run. Division is left until the end.
            left, right = column * side, (column + 1) * side
            one = y0 * run + ((west if west > left else left) - x0) * rise
            other = y0 * run + ((east if east < right else right) - x0) * rise
            if run < 0:
                one, other = -one, -other
            scale = side * abs(run)
        else:
            one, other, scale = y0, y1, side
        if one > other:
            one, other = other, one
        for row in range((one - 1) // scale, other // scale + 1):
            yield column, row


def meet(one: tuple[float, float, float, float], other: tuple[float, float, float, float]) -> bool:
    """Whether two segments have a point in common."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    east, south = bx - ax, by - ay
    first, second = east * (cy - ay) - south * (cx - ax), east * (dy - ay) - south * (dx - ax)
    if first * second > 0:
        return False
    east, south = dx - cx, dy - cy
    third, fourth = east * (ay - cy) - south * (ax - cx), east * (by - cy) - south * (bx - cx)
    if third * fourth > 0:
        return False
    if first or second or third or fourth:
        return True
    # They lie along one line.
    return max(min(ax, bx), min(cx, dx)) <= min(max(ax, bx), max(cx, dx)) and max(
        min(ay, by), min(cy, dy)
    ) <= min(max(ay, by), max(cy, dy))


def nearest_on(line: Segment, spot: Spot) -> Spot:
    x0, y0, x1, y1 = line
    east, south = x1 - x0, y1 - y0
    span = east * east + south * south
    share = min(1, max(0, ((spot[0] - x0) * east + (spot[1] - y0) * south) / span)) if span else 0
    return x0 + east * share, y0 + south * share


def grazes(line: Segment, disc: Disc) -> bool:
    east, south = line[2] - line[0], line[3] - line[1]
    x, y, radius = disc[0] - line[0], disc[1] - line[1], disc[2]
    toward, span = x * east + y * south, east * east + south * south
    if toward <= 0:
        return x * x + y * y <= radius * radius
    if toward >= span:
        return (x - east) ** 2 + (y - south) ** 2 <= radius * radius
    return (x * south - y * east) ** 2 <= radius * radius * span


def _hits(line: Segment, barriers: list[Segment | Disc]) -> bool:
    return any(meet(line, each) if len(each) == 4 else grazes(line, each) for each in barriers)


def _box(x: int, y: int, reach: int, side: int) -> Iterator[Cell]:
    rows = range((y - reach - 1) // side, (y + reach) // side + 1)
    return (
        (column, row) for column in range((x - reach - 1) // side, (x + reach) // side + 1) for row in rows
    )
