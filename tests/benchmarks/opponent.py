"""How often veterans beat brawlers, and how they do in a duel beside duellists."""

from collections.abc import Iterator
from itertools import permutations
from math import sqrt
from statistics import mean

from desktop_app.fight.chances import Unsolved
from tests.benchmarks.ratio import Ratio
from tests.cast import CAST
from tests.fights import played_out
from tests.rulesets.scenes import led_by, mirror
from tests.sparring import ENCOUNTERS, STYLES, match, mirrored, random_mirror, sides_of, start, winners

BANDS = {
    "oldschool": ("Swordmaster", "Elf ranger", "Orc"),
    "count": ("Swordmaster", "Elf ranger", "Orc"),
    "knightly": ("Knight errant", "Household knight", "Squire"),
}


def won(what, share, target=None):
    return Ratio(what, 100 * share, 100, "% of fights", target, "least")


def duel_margins(fights):
    """A veteran's wins less a duellist's exact chance, in standard errors, in each duel that is solved."""
    for names in permutations(CAST, 2):
        scene = STYLES.duel(*(CAST[each] for each in names))
        try:
            exact = STYLES.exact_odds(start(scene, names[0], "duellist", "duellist")).win[names[0]]
        except Unsolved:
            continue
        share = list(winners(start(scene, names[0], "veteran", "duellist"), range(fights))).count(names[0])
        yield share / fights, exact, sqrt((exact * (1 - exact) + 1 / fights) / fights)


def measure() -> Iterator[Ratio]:
    shares = {
        f"{name}, {side}": match(mirrored(scene, side), 200)[0]
        for name, scene in ENCOUNTERS.items()
        for side in sides_of(scene)
    }
    yield won("Veterans against brawlers, over the shipped encounters mirrored", mean(shares.values()), 0.65)
    for pick in (min, max):
        name = pick(shares, key=shares.get)
        yield won(f"  {name}", shares[name])
    yield won("  over 40 random mirrored encounters", mean(match(random_mirror(n), 30)[0] for n in range(40)))
    duels = list(duel_margins(200))
    holding = mean(share >= exact - 3 * error for share, exact, error in duels)
    yield Ratio(
        f"Of {len(duels)} duels, those in which he is no worse than a duellist",
        100 * holding,
        100,
        "%",
        1,
        "least",
    )
    yield Ratio(
        "  his wins, against the duellist's", *(100 * mean(each[n] for each in duels) for n in (0, 1)), "%"
    )
    for game, names in BANDS.items():
        scenes = {
            side: led_by(mirror(game, names, morale=False), side, "veteran", "brawler") for side in "ab"
        }
        wins = sum(
            played_out(scene, seed)[0].outcome.winner == side
            for side, scene in scenes.items()
            for seed in range(500)
        )
        yield won(f"Veterans against brawlers in {game}", wins / 1000)
