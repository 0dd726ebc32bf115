"""Fighters with any gear at all, for fights that should meet every case."""

from collections.abc import Sequence
from random import Random

from desktop_app.core.names import random_name
from desktop_app.core.sheet import Gear
from desktop_app.rulesets.army.sheet import Armor, ArmyFighter


def recruit(random: Random, armory: Sequence[Gear]) -> ArmyFighter:
    """A random fighter. The higher his level, the better the armor that he can afford."""
    level = min(random.randint(0, 12), random.randint(1, 12))
    suits = [None, *(each for each in armory if isinstance(each, Armor) and each.most <= 1 + level)]
    return ArmyFighter(
        name=random_name(random),
        level=level,
        hp=6 + sum(random.randint(1, 5) for _ in range(level + 1)),
        chest=random.choice(suits[1:] or suits),
        head=random.choice(suits),
    )
