"""How a fighter fares against the standard foes of a tier, and what would better that most."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import cycle, islice
from math import hypot
from statistics import mean, median, median_low
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Encounter, Entrant, Facing, Setup
from desktop_app.fight.map import SQUARE_FT
from desktop_app.odds.duels import practice
from desktop_app.odds.estimates import Odds
from desktop_app.odds.progress import Progress, Reports, odds_of_each
from desktop_app.rulesets.careers.career import Armory, Career, Trial
from desktop_app.rulesets.registry import career_of, ruleset_named
from desktop_app.rulesets.ruleset import Ruleset
from desktop_app.rulesets.swaps import swaps

K = TypeVar("K")

FIGHTS_EACH = 100  # against each of the panel, where the odds are not exact
RANGE_FT = 100
_CROWD = 3  # a side
_OUT_OF_LINE = 0.25


class Chance(NamedTuple):
    """To win, on average over the panel."""

    value: float
    margin: float = 0  # at 95%; none if it is exact

    def words(self) -> str:
        return f"{self.value:.0%}" + (f" ± {self.margin:.0%}" if self.margin else "")


class Gain(Struct, frozen=True):
    """What one purchase would add to his chance to win."""

    words: str
    cost: int
    currency: str
    is_affordable: bool
    trial: Trial
    sheet: Fighter  # with it bought
    gain: Chance = Chance(0)


class Panel:
    def __init__(self, ruleset: Ruleset[Any, Any], tier: int, stock: Armory) -> None:
        """`stock` is the armory as it was shipped, so that the standard is the same for everybody."""
        self.ruleset = ruleset
        career = ruleset.career
        self.foes = career.panel(career.panel_roles, tier, stock)
        self._afar = career.panel(career.range_roles, tier, stock)

    def fights(self, sheet: Fighter, trial: Trial) -> list[Setup[Any]]:
        """One for each of the panel. He is the first side, and comes unhurt."""
        sheet = replace(self.ruleset.career.whole(sheet), name="He", journal=(), portrait=None)
        if trial is Trial.DUEL:
            return [practice(self.ruleset, sheet, foe, player=False) for foe in self.foes]
        if trial is Trial.RANGE:
            return [self._apart([sheet], [foe], RANGE_FT) for foe in (*self.foes, *self._afar)]
        ranks = ([*islice(cycle(self.foes), first, first + _CROWD)] for first in range(len(self.foes)))
        return [self._apart([sheet, *rank[1:]], rank, 2 * SQUARE_FT) for rank in ranks]

    def chances(
        self, cases: Mapping[K, tuple[Fighter, Trial]], fights: int = FIGHTS_EACH
    ) -> Reports[dict[K, Chance]]:
        bouts = [(key, setup) for key, case in cases.items() for setup in self.fights(*case)]
        wanted = Counter(key for key, _ in bouts)
        so_far: dict[K, list[Odds]] = {key: [] for key in cases}
        found: dict[K, Chance] = {}
        yield Progress(0, len(cases), found)
        with closing(
            odds_of_each(self.ruleset, bouts, lambda bout: self.ruleset.begin(bout[1]), fights)
        ) as results:
            for result in results:
                if result:
                    (key, _), odds = result
                    so_far[key].append(odds)
                    if len(so_far[key]) == wanted[key]:
                        found = found | {key: _average(so_far[key])}
                yield Progress(len(found), len(cases), found)

    def _apart(self, ours: list[Fighter], theirs: list[Fighter], feet: int) -> Setup[Any]:
        """Two ranks on open ground. He stands in the middle of his."""
        sheets, entrants = [], []
        tactics = self.ruleset.perfect_tactics  # as in the duels
        for side, rank, east, facing in (("Us", ours, 35, Facing.E), ("Them", theirs, 35 + feet, Facing.W)):
            for sheet, south in zip(rank, (35, 29, 41), strict=False):
                name = f"{side} {south}"
                sheets.append(replace(sheet, name=name))
                entrants.append(
                    Entrant(
                        name=name, fighter=name, side=side, at=(east, south), facing=facing, tactics=tactics
                    )
                )
        return Setup(tuple(sheets), Encounter(ruleset=self.ruleset.id, combatants=tuple(entrants)))


def panel_for(ruleset: Ruleset[Any, Any], sheets: Sequence[Fighter], stock: Armory) -> Panel:
    return Panel(ruleset, tier_among(sheets), stock)


def tier_among(sheets: Sequence[Fighter]) -> int:
    return median_low(career_of(each).tier_of(each) for each in sheets)


def advice(
    ruleset: Ruleset[Any, Any],
    sheet: Fighter,
    armory: Iterable[Gear],
    stock: Armory,
    fights: int = FIGHTS_EACH,
) -> Reports[tuple[dict[Trial, Chance], list[Gain]]]:
    """His chance in each trial, and then the purchases that better one: the most for their cost first."""
    panel, offers = panel_for(ruleset, [sheet], stock), list(_offers(ruleset.career, sheet, armory))
    total = len(Trial) + len(offers)
    now: dict[Trial, Chance] = {}
    with closing(panel.chances({trial: (sheet, trial) for trial in Trial}, fights)) as own:
        for first in own:
            now = first.found
            yield Progress(first.done, total, (now, []))
    with closing(panel.chances({each: (each.sheet, each.trial) for each in offers}, fights)) as reports:
        for report in reports:
            gains = (replace(e, gain=_difference(chance, now[e.trial])) for e, chance in report.found.items())
            clear = (each for each in gains if each.gain.value > max(0.005, each.gain.margin))
            yield Progress(len(Trial) + report.done, total, (now, sorted(clear, key=_rank)))


def compared(sheets: Sequence[Fighter], stock: Armory) -> Reports[dict[str, dict[Trial, Chance]]]:
    """Each one's chances by his id, against the panel of the middle tier among those of his ruleset."""
    found: dict[str, dict[Trial, Chance]] = {}
    yield Progress(0, len(sheets), found)
    for ruleset_id in dict.fromkeys(each.ruleset for each in sheets):
        kin = [each for each in sheets if each.ruleset == ruleset_id]
        cases = {(each.id, trial): (each, trial) for each in kin for trial in Trial}
        with closing(panel_for(ruleset_named(ruleset_id), kin, stock).chances(cases)) as reports:
            for report in reports:
                for (id, trial), chance in report.found.items():
                    found = found | {id: found.get(id, {}) | {trial: chance}}
                yield Progress(len(found), len(sheets), found)


def out_of_line(chances: Mapping[K, Mapping[Trial, Chance]]) -> dict[K, float]:
    """Those far above or below the middle of the rest, over the three trials; each with by how much."""
    overall = {key: mean(chance.value for chance in own.values()) for key, own in chances.items()}
    if len(overall) < 2:
        return {}
    middle = median(overall.values())
    # Of two, each is only half their difference from the middle.
    gaps = {key: (value - middle) * (2 if len(overall) == 2 else 1) for key, value in overall.items()}
    return {key: gap for key, gap in gaps.items() if abs(gap) > _OUT_OF_LINE}


def _offers(career: Career[Any], sheet: Fighter, armory: Iterable[Gear]) -> Iterator[Gain]:
    for each in career.trainings(sheet):
        is_affordable = all(budget.left >= 0 or not budget.limit for budget in career.points(each.sheet))
        yield Gain(each.words, each.cost, "point", is_affordable, each.trial, each.sheet)
    for swap in swaps(sheet, armory) if career.coin_word else ():
        if career.is_in_role(sheet, swap.sheet):
            cost, is_affordable = career.cost(sheet, swap.sheet), career.can_afford(sheet, swap.sheet)
            yield Gain(
                swap.words, cost, career.coin_word, is_affordable, career.home_trial(sheet), swap.sheet
            )


def _rank(gain: Gain) -> tuple[bool, bool, float]:
    return not gain.is_affordable, gain.currency != "point", -gain.gain.value / max(1, gain.cost)


def _average(found: list[Odds]) -> Chance:
    return Chance(mean(each.first for each in found), hypot(*(each.margin for each in found)) / len(found))


def _difference(one: Chance, other: Chance) -> Chance:
    return Chance(one.value - other.value, hypot(one.margin, other.margin))
