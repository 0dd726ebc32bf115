"""Live odds, the adviser and Make it fair, each against the time that it is allowed."""

from time import perf_counter

from desktop_app.fight.position import Position
from desktop_app.library.shipped import shipped_armory
from desktop_app.odds import pool
from desktop_app.odds.adviser import advice_for
from desktop_app.odds.estimates import LIVE_SECONDS, estimates
from desktop_app.odds.fairness import Means, make_fair
from desktop_app.ui.odds.report import has_figures
from tests.benchmarks.ratio import Ratio, best_of
from tests.duels import STYLES, last
from tests.odds.bands import band


def measure():
    state = STYLES.begin(band(8, 8))
    last(estimates(STYLES, state, 2 * pool.WORKERS))
    last(estimates(STYLES, state, 2 * pool.WORKERS))  # the pool has started
    before, began, first = pool.processor_seconds(), perf_counter(), None
    for odds in estimates(STYLES, state, 400, seconds=LIVE_SECONDS):
        if first is None and has_figures(odds):
            first = perf_counter() - began
    yield Ratio("Live odds for 16: the first figure", first, 0.5, "s", 1)
    yield Ratio("  processor time", pool.processor_seconds() - before, 5, "s", 1)
    position = Position(STYLES, STYLES.begin(band(3, 3)))
    yield Ratio(
        "Advice on an order among 6", best_of(1, lambda: advice_for(STYLES, position, "a0")), 5, "s", 1
    )
    began = perf_counter()
    found = last(make_fair(band(6, 6), "b0", "a", 0.7, means=Means(armory=shipped_armory()))).found
    yield Ratio("Make it fair for 12", perf_counter() - began, 10, "s", 1)
    real = last(estimates(STYLES, STYLES.begin(found.setup), 200, seed=1)).first
    yield Ratio("  its miss, by 200 other fights", 100 * abs(real - 0.7), 10, "points", 1)
