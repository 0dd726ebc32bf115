"""That each kind of Five Styles blow is clearly the best one in some ordinary duel."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from desktop_app.rulesets.styles.events import Damage
from tests.benchmarks.ratio import Ratio
from tests.fights import played_out
from tests.sparring import BEST_BLOWS, FIGHTERS, STYLES, wins_after


def measure() -> Iterator[Ratio]:
    for blow, (first, second, close) in BEST_BLOWS.items():
        wins = wins_after(first, second, close, 3000)
        best, other = wins.pop(blow), max(wins, key=wins.get)
        what = f"{first} against {second}: {blow}, against {other}"
        yield Ratio(what, 100 * best, 100 * wins[other], "% to win", 1.05, "least")
    men = [each for each in FIGHTERS.values() if not each.beast]
    blows = Counter(
        event.do
        for pair in combinations_with_replacement(men, 2)
        for seed in range(10)
        for event in played_out(STYLES.duel(*pair), seed)[1]
        if isinstance(event, Damage)
    )
    for blow, count in blows.most_common():
        yield Ratio(f"Blows between veterans: {blow}", 100 * count / blows.total(), 100, "%")
