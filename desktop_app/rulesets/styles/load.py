"""What a fighter carries, and how much it hampers him. Everything is in whole grams."""

from fractions import Fraction
from functools import cache

from desktop_app.core.score import Score, score
from desktop_app.core.units import grams
from desktop_app.grid.body import Size
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.sheet import StylesFighter

LEVELS = ("none", "light", "medium", "heavy", "very heavy", "overloaded")
OVERLOADED = len(LEVELS) - 1
# Gear is listed for a medium body, and is made to fit.
GEAR_SCALE = dict(zip(Size, (0.25, 0.5, 1, 2, 4), strict=True))


@cache
def max_press_kg(strength: int) -> int:
    return int(50 * Fraction(6, 5) ** (strength - 10) + Fraction(1, 2))


def unencumbered(sheet: StylesFighter, rules: StylesRules) -> int:
    return max_press_kg(sheet.strength) * 200 * (rules.pack_animal_factor if sheet.pack_animal else 1)


def load(sheet: StylesFighter, burden: int = 0) -> Score:
    """All that he carries, item by item. `burden` is the weight of a rider."""
    fitted = [(gear.name, grams(gear.kg)) for gear in (sheet.armor, sheet.shield) if gear]
    fitted += [(weapon.name, grams(weapon.kg) * weapon.count) for weapon in sheet.weapons]
    return score(
        *((name, round(weight * GEAR_SCALE[sheet.size])) for name, weight in fitted),
        ("pack", sum(grams(item.kg) * item.count for item in sheet.pack)),
        ("other equipment", grams(sheet.other_kg)),
        ("rider", burden),
    )


def encumbrance(sheet: StylesFighter, rules: StylesRules, burden: int = 0) -> int:
    """The penalty, which is also an index into `LEVELS`. Each limit is inclusive."""
    return min(OVERLOADED, max(0, load(sheet, burden).value - 1) // unencumbered(sheet, rules))


def as_burden(rider: StylesFighter) -> int:
    """What a rider adds to his mount's load."""
    return grams(rider.body_kg) + load(rider).value
