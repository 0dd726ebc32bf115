"""What a blow is worth to a veteran: the share of a foe's fight that it should take out of him."""

from functools import lru_cache

from msgspec.structs import replace

from desktop_app.core.dice import Dice, totals
from desktop_app.rulesets.knightly import chances, scores
from desktop_app.rulesets.knightly.blow import Blow
from desktop_app.rulesets.knightly.state import Knight

_FLOORED = 0.3  # what being knocked down costs, of all the fight that is left in him
_TIE_DAMAGE = 2
_COUNTED_SUMS = 400  # past so many, a roll is taken at its mean


def stamina(knight: Knight) -> int:
    """The damage that leaves him unconscious."""
    return max(1, knight.hp - scores.unconscious(knight.sheet) + 1)


def worth(made: Blow, answer: Blow | None = None) -> float:
    foe, sheet = made.target, made.target.sheet
    dice = replace(made.damage.dice, plus=made.damage.dice.plus + sum(v for _, v in made.damage.added))
    found = chances.wins(made.need.value, answer.need.value if answer else None)
    balance = 20 if foe.prone else sheet.horsemanship if foe.mounted else sheet.dex
    frame = stamina(foe), foe.hp, sheet.con, sheet.siz, balance, sheet.valorous
    return found.tie * min(1, _TIE_DAMAGE / frame[0]) + sum(
        chance * _harm(dice, critical, made.armor + made.shield * shielded, *frame)
        for (critical, shielded), chance in found.ways.items()
    )


@lru_cache(maxsize=65_536)
def _harm(
    dice: Dice,
    critical: bool,
    armor: int,
    left: int,
    hp: int,
    con: int,
    siz: int,
    balance: int,
    valorous: int,
) -> float:
    found, steady, brave = 0.0, chances.success(balance), chances.success(valorous)
    counted = dice.count * dice.sides <= _COUNTED_SUMS
    for total, chance in (totals(dice) if counted else {dice.count * (dice.sides + 1) // 2: 1.0}).items():
        force = (total + dice.plus) * (1 + critical)
        taken = max(0, force - armor)
        kept = max(0, 1 - taken / left)
        if taken >= con:
            kept *= min(1, max(0, hp - taken) / 20) * brave
        if force >= siz:
            kept *= 1 - _FLOORED * (1 if force >= 2 * siz else 1 - steady)
        found += chance * (1 - kept)
    return found
