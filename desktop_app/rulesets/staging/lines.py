"""The plane geometry of drawing thin walls, in feet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist

from desktop_app.fight.map import Line

Spot = tuple[float, float]
Span = tuple[float, float]  # a part of a line, in shares of its length

_ALONG_FT = 0.2  # so near to a line, another lies along it: ends are rounded to a tenth
_LEAST_FT = 0.15


def ends(line: Line) -> tuple[Spot, Spot]:
    return line[:2], line[2:]


def length(line: Line) -> float:
    return dist(*ends(line))


def point_on(line: Line, share: float) -> Spot:
    return line[0] + (line[2] - line[0]) * share, line[1] + (line[3] - line[1]) * share


def part(line: Line, span: Span) -> Line:
    return (*point_on(line, span[0]), *point_on(line, span[1]))


def share_of(line: Line, spot: Spot) -> float:
    """How far along the line the spot is abreast of. It may be before 0 or past 1."""
    east, south = line[2] - line[0], line[3] - line[1]
    return ((spot[0] - line[0]) * east + (spot[1] - line[1]) * south) / (east * east + south * south or 1)


def feet_from(line: Line, spot: Spot) -> float:
    return dist(spot, point_on(line, min(1, max(0, share_of(line, spot)))))


def rounded(lines: Iterable[Line]) -> tuple[Line, ...]:
    """To tenths, without crumbs or repeats."""
    tidy = ((round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1)) for x0, y0, x1, y1 in lines)
    return tuple(dict.fromkeys(line for line in tidy if length(line) > _LEAST_FT))


def without(line: Line, span: Span | None) -> Sequence[Line]:
    if span is None:
        return (line,)
    return rounded(part(line, rest) for rest in ((0, span[0]), (span[1], 1)))


def overlap(line: Line, other: Line) -> Span | None:
    """The part of a line that the other lies along."""
    shares = sorted(share_of(line, end) for end in ends(other))
    span = max(0, shares[0]), min(1, shares[1])
    if (span[1] - span[0]) * length(line) <= _LEAST_FT:
        return None
    return span if all(feet_from(other, point_on(line, each)) <= _ALONG_FT for each in span) else None


def cut(lines: Iterable[Line], gaps: Iterable[Line]) -> tuple[Line, ...]:
    """Without whatever lies along the gaps."""
    left = tuple(lines)
    for gap in gaps:
        close = set(near(left, ends(gap)))
        left = tuple(
            rest for each in left for rest in without(each, overlap(each, gap) if each in close else None)
        )
    return left


def near(lines: Iterable[Line], spots: Sequence[Spot], feet: float = 1) -> Iterator[Line]:
    """A quick sieve: those that may come within so many feet of the box around the spots."""
    (west, east), (north, south) = ((min(axis) - feet, max(axis) + feet) for axis in zip(*spots, strict=True))
    for line in lines:
        x0, y0, x1, y1 = line
        is_level = (y0 >= north or y1 >= north) and (y0 <= south or y1 <= south)
        if is_level and (x0 >= west or x1 >= west) and (x0 <= east or x1 <= east):
            yield line


def crossing(line: Line, other: Line) -> tuple[float, int] | None:
    """How far along a line it crosses the other; and 1 if it goes to the other's right, or else -1."""
    east, south = line[2] - line[0], line[3] - line[1]
    run, rise = other[2] - other[0], other[3] - other[1]
    if not (turn := run * south - rise * east):
        return None
    x, y = other[0] - line[0], other[1] - line[1]
    share = (run * y - rise * x) / turn
    its_share = (east * y - south * x) / turn
    return (share, 1 if turn > 0 else -1) if 0 <= share < 1 and 0 <= its_share < 1 else None


def sides(corners: Sequence[Spot]) -> list[Line]:
    return [(*start, *end) for start, end in pairwise([*corners, corners[0]])]


def inside(line: Line, corners: Sequence[Spot]) -> Span | None:
    """The part of a line that is within a convex shape, whose corners go clockwise."""
    first, last = 0.0, 1.0
    for x0, y0, x1, y1 in sides(corners):
        start, end = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x, y in ends(line))
        if start < 0 and end < 0:
            return None
        if start < 0:
            first = max(first, start / (start - end))
        elif end < 0:
            last = min(last, start / (start - end))
    return (first, last) if first < last else None


def box(corner: Spot, opposite: Spot, grown: float = 0) -> list[Spot]:
    """Its corners, clockwise."""
    (west, east), (north, south) = (
        (min(a) - grown, max(a) + grown) for a in zip(corner, opposite, strict=True)
    )
    return [(west, north), (east, north), (east, south), (west, south)]


def strip(line: Line, aside: float, beyond: float) -> list[Spot]:
    """The corners, clockwise, of what lies so many feet to each side of a line and past each end."""
    east, south = (line[2] - line[0]) / length(line), (line[3] - line[1]) / length(line)
    start, end = ends(line)
    posts = (start, -beyond, -aside), (end, beyond, -aside), (end, beyond, aside), (start, -beyond, aside)
    return [(x + east * on - south * right, y + south * on + east * right) for (x, y), on, right in posts]
