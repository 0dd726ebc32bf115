"""The points that a knight has spent on statistics and skills, against those that he has been given."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.score import Budget, Score, score
from desktop_app.core.words import listed
from desktop_app.rulesets.knightly import skills
from desktop_app.rulesets.knightly.sheet import (
    KNIGHTS_WEAPONS,
    MOST_POINTS,
    UNTRAINED,
    Allowance,
    KnightlyFighter,
)

NEW_SKILLS = KNIGHTS_WEAPONS | {"Horsemanship": 10, "Awareness": 5, "First Aid": 10, "Valorous": 15}
LEAST_STATISTIC, BEST_STATISTIC = 5, 18
GOOD_SKILL, BEST_SKILL = 15, 20  # how far shared points, and single ones, can raise a skill
LOST = "lost to wounds"


def budgets(sheet: KnightlyFighter) -> tuple[Budget, Budget]:
    """His other skills, traits and passions are free."""

    def budget(of: str, spent: Score) -> Budget:
        given = [(each.why, each.points) for each in sheet.allowances if each.of == of]
        return Budget(of.capitalize(), spent, score(*given) if given else None)

    gains = ((each.name, each.value, NEW_SKILLS.get(each.name, UNTRAINED)) for each in sheet.skills)
    return (
        budget("statistics", score(*skills.statistics(sheet).items())),
        budget("skills", score(*((f"{name} (from {new})", max(0, now - new)) for name, now, new in gains))),
    )


def allowed(before: KnightlyFighter, after: KnightlyFighter, why: str) -> KnightlyFighter:
    """`after`, with as many points left as he had `before`: what the rules give or take is not spent."""
    given = Counter[tuple[Any, str]]()
    for each in before.allowances:
        given[each.of, each.why] += each.points
    for old, new in zip(budgets(before), budgets(after), strict=True):
        if old.limit and old.left != new.left:
            given[old.label.lower(), why] += new.spent.value - old.spent.value
    allowances = (Allowance(*key, max(-MOST_POINTS, min(MOST_POINTS, n))) for key, n in given.items())
    return replace(after, allowances=tuple(allowances)[: limits.LIST_LENGTH])


def is_new(sheet: KnightlyFighter) -> bool:
    """He was made as a knight, and has had no winter since."""
    return bool(sheet.allowances) and not sheet.years


def warnings(sheet: KnightlyFighter) -> Iterator[str]:
    if not is_new(sheet):
        return
    least = 1 if any(each.why == LOST for each in sheet.allowances) else LEAST_STATISTIC
    if odd := [name for name, n in skills.statistics(sheet).items() if not least <= n <= BEST_STATISTIC]:
        yield f"A new knight's {listed(odd)} should be from {LEAST_STATISTIC} to {BEST_STATISTIC}."
    if odd := [each.name for each in sheet.skills if each.value > GOOD_SKILL]:
        yield f"A new knight's {listed(odd)} should be at most {GOOD_SKILL}."
