"""Maps made at random: thin walls at any angle, mazes, and a town."""

from itertools import pairwise
from math import cos, sin, tau
from random import Random

from desktop_app.fight.map import Door, Map, Pillar


def thin_walled(seed, side=60):
    """Half of its walls end on whole or half feet, so that many lines graze them exactly."""
    random = Random(seed)

    def line():
        x, y, angle, feet = (
            *(random.uniform(0, side) for _ in "xy"),
            random.uniform(0, tau),
            random.uniform(3, 30),
        )
        steps = random.choice((2, 10))
        ends = x, y, x + feet * cos(angle), y + feet * sin(angle)
        return tuple(round(min(max(each, 0), side) * steps) / steps for each in ends)

    rows = ("".join(random.choices(".#x~ov+", (90, 2, 2, 4, 1, 1, 1), k=side // 5)) for _ in range(side // 5))
    return Map(
        tuple(rows),
        5,
        walls=tuple(line() for _ in range(random.randint(2, 9))),
        low_walls=(line(),),
        doors=tuple(Door(line(), random.random() < 0.3) for _ in range(2)),
        pillars=tuple(Pillar(line()[:2], random.choice((2, 3, 5))) for _ in range(2)),
    )


def mirrored(map):
    """East for west."""
    width = len(map.rows[0]) * map.cell_ft

    def line(each):
        return round(width - each[0], 1), each[1], round(width - each[2], 1), each[3]

    return Map(
        tuple(row[::-1] for row in map.rows),
        map.cell_ft,
        tuple(line(each) for each in map.walls),
        tuple(line(each) for each in map.low_walls),
        tuple(Door(line(each.line), each.open) for each in map.doors),
        tuple(Pillar(line(each.at * 2)[:2], each.width) for each in map.pillars),
    )


def maze(squares, seed=1, loops=0.0):
    """Dug at random, with passages of one square. Its first and last rows are halls."""
    random, last = Random(seed), (squares - 1) // 2 * 2
    cells = [["#"] * squares for _ in range(squares)]
    trail = [(0, 0)]
    cells[0][0] = "."
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        ways = [(a, b) for a, b in ways if 0 <= a <= last and 0 <= b <= last]
        if fresh := [(a, b) for a, b in ways if cells[b][a] == "#" or random.random() < loops]:
            a, b = random.choice(fresh)
            cells[b][a] = cells[(y + b) // 2][(x + a) // 2] = "."
            trail.append((a, b))
        else:
            trail.pop()
    cells[0][:5] = cells[last][last - 4 : last + 1] = "....."
    return Map(tuple(map("".join, cells)))


def town(walls, seed=1):
    """Houses of 20', a little askew and 10' apart. Each has four walls, one split by a doorway."""
    random, across = Random(seed), round((walls / 5) ** 0.5)
    lines = []
    for index in range(across * across):
        x, y = (30 * each + 20 for each in divmod(index, across))
        turn = random.uniform(-0.15, 0.15) + random.randrange(4) * tau / 4
        outline = (2.5, 10), (10, 10), (10, -10), (-10, -10), (-10, 10), (-2.5, 10)
        corners = [(x + a * cos(turn) - b * sin(turn), y + a * sin(turn) + b * cos(turn)) for a, b in outline]
        lines += [(*start, *end) for start, end in pairwise(corners)]
    return Map(("." * (3 * across + 1),) * (3 * across + 1), walls=tuple(lines))
