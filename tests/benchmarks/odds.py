"""Exact odds of Wulf against Frank, from their sheets and with nothing cached, beside icepool's."""

import sys
from time import process_time

from tests.benchmarks.ratio import Ratio
from tests.cast import CAST
from tests.duels import STYLES, by_icepool, duel

PAIR = CAST["Wulf"], CAST["Frank"]


def forget():
    for name, module in sys.modules.items():
        if name.startswith("desktop_app."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def cpu_time(times, work):
    """The least of so many runs, and the answer."""
    runs = []
    for _ in range(times):
        forget()
        start = process_time()
        answer = work()
        runs.append(process_time() - start)
    return min(runs), answer


def measure():
    baseline, (wins, _, _) = cpu_time(3, lambda: by_icepool(*PAIR))
    for what, tactics, target in (("brawlers", "brawler", 1000), ("perfect play", "duellist", 100)):
        seconds, found = cpu_time(50, lambda tactics=tactics: STYLES.exact_odds(duel(*PAIR, tactics)))
        # Neither gains by switching, so both answers are icepool's.
        assert abs(found.win["Wulf"] - wins) < 1e-9
        yield Ratio(
            f"Exact odds for {what}, against icepool", 1 / seconds, 1 / baseline, "/s", target, "least"
        )
