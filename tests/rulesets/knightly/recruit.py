"""Fighters with any gear at all, for fights that should meet every case."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from desktop_app.core.names import random_name
from desktop_app.core.sheet import Gear
from desktop_app.rulesets.knightly.sheet import Armor, Horse, Kind, KnightlyFighter, Shield, Weapon


def recruit(random: Random, armory: Sequence[Gear]) -> KnightlyFighter:
    """A random fighter, who is a knight two times in three, with gear from the armory."""

    def roll(count: int, plus: int = 0) -> int:
        return plus + sum(random.randint(1, 6) for _ in range(count))

    knight = random.random() < 2 / 3
    all_weapons = [each for each in armory if isinstance(each, Weapon)]
    horses = [each for each in armory if isinstance(each, Horse)] if knight else []
    horse = random.choice([None, *horses])
    side_arms = [
        each
        for each in all_weapons
        if each.kind in (Kind.SWORD, Kind.AXE, Kind.MACE, Kind.SPEAR) and not (horse and each.two_handed)
    ]
    others = [
        each for each in all_weapons if (each.kind is Kind.LANCE if horse else each.kind is Kind.DAGGER)
    ]
    weapons = tuple(
        replace(random.choice(kind), skill=roll(2, 8 if knight else 3))
        for kind in (side_arms, others)
        if kind
    )
    armors = [each for each in armory if isinstance(each, Armor) and not each.barding]
    armors = [each for each in armors if (each.points >= 8) == knight]
    shields = [each for each in armory if isinstance(each, Shield) and not any(w.two_handed for w in weapons)]
    return KnightlyFighter(
        name=f"Sir {random_name(random)}" if knight else random_name(random),
        siz=roll(2, 6),
        dex=roll(3),
        str=roll(2, 6),
        con=roll(2, 6),
        app=roll(3),
        knight=knight,
        valorous=roll(2, 8 if knight else 3),
        horsemanship=roll(2, 6 if knight else 0),
        awareness=roll(2),
        first_aid=roll(2, 3),
        worth=25 if knight else 10,
        weapons=weapons,
        armor=random.choice(armors) if armors else None,
        shield=random.choice(shields) if shields else None,
        horse=horse,
    )
