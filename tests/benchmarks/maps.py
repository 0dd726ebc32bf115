"""What walls cost: sixteen fighters in a maze and in a town, and two blocks of a hundred."""

from collections.abc import Iterator
from time import process_time

from desktop_app.fight.map import Map
from desktop_app.grid.board import board_of
from tests.benchmarks.engine import battle, engine_fights, rate
from tests.benchmarks.ratio import Ratio
from tests.fights import man, setup
from tests.grid.maps import maze, town

SEGMENTS = 20


def sixteen(map, west, east, tactics):
    """Each side stands in a row, from its place eastward."""
    men = [
        man(f"{side}{n}", sheet, side, x + 5 * n, y, "S", tactics=tactics)
        for side, sheet, (x, y) in (("a", "Wulf", west), ("b", "Frank", east))
        for n in range(8)
    ]
    return setup(*men, map=map)


def segment_of(scene):
    """In the first run nothing is known of the map. Each run has other dice, and so other ways."""
    board_of.cache_clear()
    times = []
    for run in range(4):
        start = process_time()
        played = engine_fights(scene, 1, SEGMENTS, first_seed=run)
        times.append((process_time() - start) / played)
    return times[0], min(times[1:])


def measure() -> Iterator[Ratio]:
    """The baseline has the same men in the same places, on open ground of the same size."""
    scenes = {
        "on the march in a 200-square maze": (maze(200), (5, 5), (1945, 1985)),
        "fighting in a town of 2,000 walls": (town(2000), (205, 215), (325, 395)),
    }
    for tactics in ("veteran", "brawler"):
        for name, (map, west, east) in scenes.items():
            field = Map(tuple("." * len(row) for row in map.rows))
            first, usual = segment_of(sixteen(map, west, east, tactics))
            _, bare = segment_of(sixteen(field, west, east, tactics))
            yield Ratio(f"A segment of sixteen {tactics}s {name}, against open ground", usual, bare, "s", 3)
            yield Ratio("The same in a first fight, while the map is being worked out", first, bare, "s")
    blocks = setup(
        *(
            man(f"{side}{n}", sheet, side, west + 5 * (n // 20), 5 + 5 * (n % 20), facing)
            for side, sheet, west, facing in (("a", "Wulf", 5, "E"), ("b", "Frank", 35, "W"))
            for n in range(100)
        ),
        map=["." * 8] * 11,
    )
    lines = 1 / rate(lambda: engine_fights(battle(200, "veteran"), 1, 5))
    first = 1 / rate(lambda: engine_fights(blocks, 1, 1))
    yield Ratio(
        "The first segment of 200 veterans in two blocks, against one in two lines", first, lines, "s", 3
    )
