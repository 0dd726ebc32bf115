"""What strength, health and skills cost in points, and what each tier has to spend.

A point buys about as much chance to win as 7 coins do. `docs/careers.md` says how that was measured.
"""

from math import ceil

from desktop_app.core.score import Budget, Score, score
from desktop_app.grid.body import SIZE_POINTS, Size
from desktop_app.rulesets.styles.sheet import StylesFighter

SKILL_COSTS = {"close": 1, "duel": 3, "melee": 2, "charge": 1, "phalanx": 1, "missile": 2, "armor": 1}
ORDINARY = 10  # strength and health, which cost nothing
HEALTH_A_POINT = 2
SIZE_COST = 4  # for each step above medium
TIER_POINTS = {1: 30, 2: 50, 3: 70, 4: 90}
TIER_COIN = {1: 100, 2: 140, 3: 200, 4: 280}
_POINTS_A_TIER = 20
_COINS_A_POINT = 7


def spent(sheet: StylesFighter) -> Score:
    return score(
        ("size", SIZE_COST * (SIZE_POINTS[sheet.size] - SIZE_POINTS[Size.MEDIUM])),
        ("strength", sheet.strength - ORDINARY),
        ("health", ceil((sheet.health - ORDINARY) / HEALTH_A_POINT)),
        *((name, cost * getattr(sheet.skills, name)) for name, cost in SKILL_COSTS.items()),
    )


def points(sheet: StylesFighter) -> Budget:
    tier = sheet.tier
    limit = score((f"tier {tier}", TIER_POINTS[tier]), ("experience", sheet.experience)) if tier else None
    return Budget("Points", spent(sheet), limit)


def best_skill(sheet: StylesFighter) -> Budget:
    """Without this limit, everything would go into one skill."""
    name = max(SKILL_COSTS, key=lambda each: getattr(sheet.skills, each))
    tier, earned = sheet.tier, 3 * sheet.experience // _POINTS_A_TIER
    limit = score((f"tier {tier}", 3 + 3 * tier), ("experience", earned)) if tier else None
    return Budget("Best skill", score((name, getattr(sheet.skills, name))), limit)


def price(sheet: StylesFighter) -> Budget:
    things = ((each.name, each.price * getattr(each, "count", 1)) for each in sheet.gear())
    tier = sheet.tier
    limit = score((f"tier {tier}", TIER_COIN[tier]), ("gained or lost", sheet.coin)) if tier else None
    return Budget("Coin", score(*things), limit)


def tier_of(sheet: StylesFighter) -> int:
    """By the points that he may spend; or, if nobody counts, by those that he has."""
    budget = points(sheet)
    if budget.limit:
        return max(tier for tier, least in TIER_POINTS.items() if least <= budget.limit.value)
    return min(TIER_POINTS, key=lambda tier: abs(TIER_POINTS[tier] - budget.spent.value))


def worth(sheet: StylesFighter) -> int:
    """His points and his gear together, in points."""
    return max(1, spent(sheet).value + price(sheet).spent.value // _COINS_A_POINT)
