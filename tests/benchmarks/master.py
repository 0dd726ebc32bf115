"""The master: what his solution costs, whether the engine bears it out, and how he does against veterans."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from math import sqrt
from random import Random
from statistics import mean, median
from time import process_time

from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved
from desktop_app.rulesets.styles.master import odds, reading
from desktop_app.rulesets.styles.solver import duel as plain
from desktop_app.rulesets.styles.solver.odds import at_the_first_roll
from tests.benchmarks.ratio import Ratio
from tests.duels import STYLES, duel, duel_setup
from tests.fights import played_out
from tests.rulesets.scenes import RECRUITS, stock

FIGHTERS, GEAR = stock("styles")
NAMES = (
    "Wulf",
    "Frank",
    "Farmer",
    "Swordsman",
    "Spearman",
    "Halberdier",
    "Knife fighter",
    "Mailed knight",
    "Bandit",
)
CLOSE = 0.3  # a duel is close if neither master has less chance than this


def pair_of(first, second):
    return replace(FIGHTERS[first], name="A"), replace(FIGHTERS[second], name="B")


def timed(work):
    start = process_time()
    found = work()
    return found, process_time() - start


def wins(pair, tactics, fights, side="A"):
    scene = duel_setup(*pair, tactics)
    return mean(played_out(scene, seed)[0].outcome.winner == side for seed in range(fights))


def measure() -> Iterator[Ratio]:
    costs, blows, margins = [], Counter(), []
    for names in combinations_with_replacement(NAMES, 2):
        pair = pair_of(*names)
        reading.forget()
        plain._duel.cache_clear()
        _, bare = timed(lambda pair=pair: STYLES.exact_odds(duel(*pair, "duellist")))
        (ends, _), cost = timed(
            lambda pair=pair: odds.followed(at_the_first_roll(STYLES, duel(*pair, "master")))
        )
        costs.append((cost, bare))
        chance = sum(p for end, p in ends.chances.items() if end.winner == 0)
        if CLOSE <= chance <= 1 - CLOSE:
            margins.append(
                (wins(pair, ("master", "veteran"), 300) + wins(pair, ("veteran", "master"), 300, "B")) / 2
            )
        blows.update({key: count / sum(ends.blows.values()) for key, count in ends.blows.items()})
    usual = [median(each) for each in zip(*costs, strict=True)]
    yield Ratio(
        f"Solving and following a duel, the median of {len(costs)}, against a duellist's", *usual, "s", 300
    )
    yield Ratio("  the dearest", *max(costs), "s")
    share = 100 * mean(margins)
    yield Ratio(
        f"A master against a veteran, in {len(margins)} close duels of 600",
        share,
        100,
        "% to win",
        0.55,
        "least",
    )
    for key, total in blows.most_common():
        yield Ratio(f"Of the blows that masters choose: {key}", 100 * total / len(costs), 100, "%")
    errors = list(_errors(12, 1000))
    yield Ratio(
        f"Exact against sampled odds of {len(errors)} random pairs, at worst",
        max(errors),
        1,
        "standard errors",
        3.5,
    )


def _errors(count, fights):
    random = Random(1)
    while count:
        pair = [replace(RECRUITS["styles"](random, [*GEAR.values()]), name=name) for name in "AB"]
        with suppress(Unsolved):
            chance = STYLES.exact_odds(duel(*pair, "master")).win["A"]
            if 0.03 < chance < 0.97:
                count -= 1
                yield abs(wins(pair, "master", fights) - chance) / sqrt(chance * (1 - chance) / fights)
