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
    scenes = {
        "a 200-square maze": (maze(200), (5, 5), (1945, 1985)),
        "a town of 2,000 walls": (town(2000), (205, 215), (325, 395)),
    }
    for tactics in ("veteran", "brawler"):
        field = Map(("." * 61,) * 61)
        for name, (map, west, east) in scenes.items():
            first, usual = segment_of(sixteen(map, west, east, tactics))
            _, bare = segment_of(sixteen(field, (205, 215), (325, 395), tactics))
            yield Ratio(
                f"A segment of sixteen {tactics}s in {name}, against open ground", usual, bare, "s", 3
            )
            yield Ratio("The same while the map is still being learnt", first, bare, "s")
    blocks = setup(
        *(
            man(f"{side}{n}", sheet, side, west + 3 * (n // 20), 5 + 5 * (n % 20), facing)
            for side, sheet, west, facing in (("a", "Wulf", 5, "E"), ("b", "Frank", 50, "W"))
            for n in range(100)
        ),
        map=["." * 8] * 11,
    )
    lines = 1 / rate(lambda: engine_fights(battle(200, "veteran"), 1, 5))
    first = 1 / rate(lambda: engine_fights(blocks, 1, 1))
    yield Ratio(
        "The first segment of two blocks of 100 veterans, against a usual one of two lines",
        first,
        lines,
        "s",
        3,
    )
