"""Fighters with any gear at all, for fights that should meet every case."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from desktop_app.core.names import random_name
from desktop_app.core.sheet import Gear
from desktop_app.rulesets.styles.house_rules import DEFAULT_RULES
from desktop_app.rulesets.styles.load import encumbrance
from desktop_app.rulesets.styles.scores import ranks_short
from desktop_app.rulesets.styles.sheet import Armor, Shield, Skills, StylesFighter, Weapon


def recruit(random: Random, armory: Sequence[Gear]) -> StylesFighter:
    """A random fighter, from farmhand to veteran, with gear that he is trained for and carries lightly."""
    schooling = random.randint(2, 9)
    skills = Skills(*(max(0, schooling + random.randint(-3, 2)) for _ in Skills.__struct_fields__))
    weapons = [each for each in armory if isinstance(each, Weapon) and each.hands and each.combat]
    sheet = StylesFighter(
        name=random_name(random),
        strength=random.randint(9, 14),
        health=random.randint(9, 13),
        skills=skills,
        weapons=tuple(random.sample(weapons, min(1, len(weapons)))),
    )
    armored = (replace(sheet, armor=each) for each in armory if isinstance(each, Armor) and each.suits(sheet))
    sheet = random.choice([sheet, *filter(_suits, armored)])
    if not all(weapon.leaves_a_hand for weapon in sheet.weapons):
        return sheet
    shielded = (replace(sheet, shield=each) for each in armory if isinstance(each, Shield))
    return random.choice([sheet, *filter(_suits, shielded)])


def _suits(sheet: StylesFighter) -> bool:
    return not ranks_short(sheet) and encumbrance(sheet, DEFAULT_RULES) <= 1
