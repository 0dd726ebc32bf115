"""The engine's speed: duel segments, large battles, and the knight and the mob."""

from collections.abc import Iterator
from time import process_time

from desktop_app.core.dice import Roller
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.library.fights.examples import examples
from desktop_app.odds import pool
from desktop_app.odds.sampling import sample
from desktop_app.rulesets.registry import ruleset_named
from tests.benchmarks.ratio import Ratio, best_of
from tests.cast import CAST
from tests.fights import man, setup, with_all

STYLES = ruleset_named("styles")


def bare_duels(fights):
    """Wulf against Frank with nothing but the dice and the arithmetic. Returns the segments played."""
    roll, segments = Roller(1).roll, 0
    need, margin, health = (12, 6), (5, 1), (11, 12)
    for _ in range(fights):
        wounds, turn = [0, 0], int(roll(6) + 2 < roll(6))
        while wounds[0] < health[0] and wounds[1] < health[1]:
            segments += 1
            foe = 1 - turn
            edge, points = wounds[foe] // 3 - wounds[turn] // 3, 0
            if roll(20) <= need[turn] + edge:
                sides = margin[turn] + edge
                points = roll(sides) if sides > 0 else int(roll(2 - sides) == 1)
                wounds[foe] += points
            if not points:
                turn = foe
    return segments


def engine_fights(scene, fights, segments=None, first_seed=0):
    """As the sampled odds play them, each from a copy of the start. Returns the segments played."""
    start, played = STYLES.begin(scene), 0
    for seed in range(first_seed, first_seed + fights):
        state = start.copy()
        play(STYLES, state, Autopilot(STYLES, state, Roller(seed)), segments)
        played += state.segments_played
    return played


def rate(work):
    """Of whatever `work` counts, in the best of five runs."""

    def once():
        start = process_time()
        return work() / (process_time() - start)

    return max(once() for _ in range(5))


def battle(fighters, tactics):
    """Two lines that walk up to each other and fight."""
    men = [
        man(f"{side}{n}", sheet, side, 10 + 5 * n, y, facing, tactics=tactics)
        for side, sheet, y, facing in (("a", "Wulf", 20, "S"), ("b", "Frank", 60, "N"))
        for n in range(fighters // 2)
    ]
    return setup(*men, map=["." * (fighters // 4 + 3)] * 8)


def mob(tactics):
    return with_all(examples()["knight-and-mob"].setup, tactics=tactics)


def measure() -> Iterator[Ratio]:
    duel = with_all(STYLES.duel(CAST["Wulf"], CAST["Frank"]), tactics="brawler")
    bare, real = rate(lambda: bare_duels(20_000)), rate(lambda: engine_fights(duel, 400))
    yield Ratio("Duel segments: a bare loop, against the engine", bare, real, "a second", 100)
    for tactics in dict.fromkeys(("brawler", STYLES.known_tactics(""))):
        small, large = (
            1 / rate(lambda n=n, t=tactics: engine_fights(battle(n, t), 600 // n, 5)) for n in (20, 200)
        )
        yield Ratio(f"A segment with 200 {tactics}s, against one with 20", large, small, "s", 15)
        scene, fights = mob(tactics), 200
        alone = fights / best_of(2, lambda s=scene, n=fights: engine_fights(s, n))
        together = fights / best_of(
            3, lambda s=scene, n=fights: list(sample("styles", STYLES.begin(s), n, 0))
        )
        yield Ratio(
            f"The knight and the mob as {tactics}s: {pool.WORKERS} cores, against one",
            together,
            alone,
            "fights a second",
        )
