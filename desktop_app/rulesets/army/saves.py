"""The limits of a saving throw, and the experience of a phase, each with its terms."""

from functools import lru_cache

from msgspec import Struct

from desktop_app.core.score import Term
from desktop_app.core.units import decimal
from desktop_app.fight.state import Boon, boon_terms
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.state import Lot, Result, Soldier

_TABLE, _OLDER_TABLE, _SURROUNDED = (1, 4, 10), (1, 3, 6), 30
LEVEL_BANDS = (2, 4, 7, 11, 16)  # from each of these levels, every limit is 1 lower
UNTRAINED = 5  # times the limits, at level 0


class Limit(Struct, frozen=True):
    """A save of at most `value` brings `result`. The `terms` add up to it."""

    result: Result
    value: float
    terms: tuple[tuple[str, float], ...]

    def explain(self) -> str:
        sums = " ".join(f"{'−' if n < 0 else '+'} {label} {written(abs(n))}" for label, n in self.terms)
        return f"{written(self.value)} = {sums.removeprefix('+ ')}"


def written(value: float) -> str:
    return decimal(value, 2).replace("-", "−")


@lru_cache(maxsize=8192)
def limits(
    level: int, danger: int, defeated: bool, rules: ArmyRules, boons: tuple[Boon, ...] = ()
) -> tuple[Limit, ...]:
    """In the order in which they are tried. They are worked in tenths, so that nothing is lost."""
    table = _OLDER_TABLE if rules.older_table else _TABLE
    bases = (*(2 * base for base in table), _SURROUNDED) if defeated else table
    peril = (danger - 45) // 10 * 10 if rules.round_limits else danger - 50
    found = []
    for result, base in zip(Result, bases, strict=False):
        terms: list[Term] = [("defeat table" if defeated else "table", 10 * base), ("Danger", peril)]
        if level == 0:
            terms.append((f"level 0 (×{UNTRAINED})", (UNTRAINED - 1) * max(0, 10 * base + peril)))
        terms.append(("level", -10 * level_bonus(level)))
        terms += [(label, -10 * value) for label, value in boon_terms(boons, "defense")]
        total = sum(tenths for _, tenths in terms)
        found.append(Limit(result, total / 10, tuple((label, n / 10) for label, n in terms if n)))
    return tuple(found)


def level_bonus(level: int) -> int:
    return sum(level >= least for least in LEVEL_BANDS)


def result_of(save: int, found: tuple[Limit, ...]) -> Result:
    return next((limit.result for limit in found if save <= limit.value), Result.NONE)


def limits_in(soldier: Soldier, lot: Lot, rules: ArmyRules, fighting_on: bool = False) -> tuple[Limit, ...]:
    danger = lot.danger.value * (2 if fighting_on else 1)
    return limits(soldier.sheet.level, danger, lot.defeated, rules, lot.boons)


def valour(danger: int) -> int:
    """How many times Success counts."""
    return 4 if danger >= 100 else 2 if danger >= 90 else 1


def experience(level: int, success: float, times: float, defeated: bool, rules: ArmyRules) -> float:
    share = rules.defeat_share / 100 if defeated else 1
    return round(max(0, success) * times * level * share / rules.divisor, 2)


def earned(soldier: Soldier, lot: Lot, rules: ArmyRules) -> float:
    return experience(soldier.sheet.level, lot.success.value, valour(lot.danger.value), lot.defeated, rules)


def earned_in_all(soldier: Soldier, rules: ArmyRules) -> float:
    return round(sum(earned(soldier, lot, rules) for lot in soldier.lots), 2)


def why_earned(soldier: Soldier, lot: Lot, rules: ArmyRules) -> str:
    times = valour(lot.danger.value)
    return (
        f"{written(earned(soldier, lot, rules))} = Success {max(0, lot.success.value)}"
        + f" × {times} for Danger {lot.danger.value}" * (times > 1)
        + f" / {rules.divisor} × level {soldier.sheet.level}"
        + f" × {rules.defeat_share}% in defeat" * lot.defeated
    )
