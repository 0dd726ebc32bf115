"""Fighters with any gear at all, for fights that should meet every case."""

from collections.abc import Sequence
from random import Random

from desktop_app.core.names import random_name
from desktop_app.core.sheet import Gear
from desktop_app.rulesets.oldschool.sheet import Armor, SchoolFighter, Shield, Weapon


def recruit(random: Random, armory: Sequence[Gear]) -> SchoolFighter:
    """A random fighter: 3d6 in order, a low level, a d8 of hit points a level, and gear from the armory."""

    def roll(count: int, sides: int) -> int:
        return sum(random.randint(1, sides) for _ in range(count))

    made = [each for each in armory if isinstance(each, Weapon) and each.hands]
    blades = [each for each in made if not each.range_ft]
    missiles = [each for each in made if each.range_ft] if random.random() < 0.4 else []
    weapons = tuple(random.choice(kind) for kind in (blades, missiles) if kind)
    shields = [each for each in armory if isinstance(each, Shield) and all(w.hands < 2 for w in weapons[:1])]
    level = random.choice((1, 1, 1, 2, 2, 3, 4))
    return SchoolFighter(
        name=random_name(random),
        level=level,
        hp=roll(level, 8),
        strength=roll(3, 6),
        dexterity=roll(3, 6),
        agility=roll(3, 6),
        weapons=weapons,
        armor=random.choice(
            [each for each in armory if isinstance(each, Armor) and not each.barding] or [None]
        ),
        shield=random.choice([None, *shields]),
        elf=random.random() < 0.1,
    )
