"""The limits of a saving throw, and the experience of a phase, each with its terms."""

from functools import lru_cache

from desktop_app.core.score import Term
from desktop_app.fight.state import Modifier, modifier_terms
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.state import Limit, PhaseRecord, Result, Soldier, written

_TABLE = (1, 4, 10)
_OLDER_TABLE = (1, 3, 6)
_SURROUNDED = 30
LEVEL_BANDS = (2, 4, 7, 11, 16)  # from each of these levels, every limit is 1 lower
UNTRAINED = 5  # times the limits, at level 0


@lru_cache(maxsize=8192)
def limits(
    level: int, danger: int, defeated: bool, rules: ArmyRules, modifiers: tuple[Modifier, ...] = ()
) -> tuple[Limit, ...]:
    """The limits of a save, in the order in which they are tried. Worked in tenths, to stay exact."""
    table = _OLDER_TABLE if rules.older_table else _TABLE
    bases = (*(2 * base for base in table), _SURROUNDED) if defeated else table
    peril = (danger - 45) // 10 * 10 if rules.round_limits else danger - 50
    found = []
    for result, base in zip(Result, bases, strict=False):
        terms: list[Term] = [("defeat table" if defeated else "table", 10 * base), ("Danger", peril)]
        if level == 0:
            terms.append((f"level 0 (×{UNTRAINED})", (UNTRAINED - 1) * max(0, 10 * base + peril)))
        terms.append(("level", -10 * level_bonus(level)))
        terms += [(label, -10 * value) for label, value in modifier_terms(modifiers, "defense")]
        total = sum(tenths for _, tenths in terms)
        found.append(Limit(result, total / 10, tuple((label, n / 10) for label, n in terms if n)))
    return tuple(found)


def level_bonus(level: int) -> int:
    return sum(level >= least for least in LEVEL_BANDS)


def result_of(save: int, found: tuple[Limit, ...]) -> Result:
    return next((limit.result for limit in found if save <= limit.value), Result.NONE)


def valour(danger: int) -> int:
    """The factor on experience for facing this Danger."""
    return 4 if danger >= 100 else 2 if danger >= 90 else 1


def experience(level: int, success: float, times: float, defeated: bool, rules: ArmyRules) -> float:
    share = rules.defeat_share / 100 if defeated else 1
    return round(max(0, success) * times * level * share / rules.divisor, 2)


def earned(level: int, success: int, danger: int, defeated: bool, rules: ArmyRules) -> tuple[float, str]:
    """The experience of one phase, and its sum in words."""
    times = valour(danger)
    gain = experience(level, success, times, defeated, rules)
    why = f"{written(gain)} = Success {max(0, success)}"
    if times > 1:
        why += f" × {times} for Danger {danger}"
    why += f" / {rules.divisor} × level {level}"
    if defeated:
        why += f" × {rules.defeat_share}% in defeat"
    return gain, why


def limits_fighting_on(soldier: Soldier, record: PhaseRecord, rules: ArmyRules) -> tuple[Limit, ...]:
    return limits(soldier.sheet.level, 2 * record.danger.value, record.defeated, rules, record.modifiers)
