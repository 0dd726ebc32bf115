"""What a blow, a weapon and a fight are worth to a veteran."""

from functools import lru_cache

from desktop_app.core.dice import Dice, totals
from desktop_app.rulesets.knightly import chances, scores
from desktop_app.rulesets.knightly.blow import Blow, plain_blow
from desktop_app.rulesets.knightly.state import Knight, KnightlyState
from desktop_app.rulesets.on_grid.tactics import usable_weapons

_HOPELESS = 0.2  # his side's share of the harm done, under which a hurt man gives up
_FLOORED = 0.3  # what being knocked down costs, of all the fight that is left in him
_TAKING_BACK = 0.6  # what is left of a weapon's worth, if he must stand a round unopposed to take it back
_TIE_DAMAGE = 2
_COUNTED_SUMS = 400  # past so many, a roll is taken at its mean


def stamina(knight: Knight) -> int:
    """The damage that leaves him unconscious."""
    return max(1, knight.hp - scores.unconscious(knight.sheet) + 1)


def worth(made: Blow, answer: Blow | None = None) -> float:
    """The share of its target's remaining fight that a blow should take, if `answer` opposes it."""
    foe, sheet = made.target, made.target.sheet
    dice = made.damage.whole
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
    found = 0.0
    steady = chances.success(balance)
    brave = chances.success(valorous)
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


def best_blade(state: KnightlyState, knight: Knight, foe: Knight) -> int | None:
    """The index of his best weapon against this foe, or None if he should keep what he holds."""

    def merit(index: int) -> tuple[float, bool]:
        costs_a_roll = knight.has_put_away(index) and state.is_engaged(knight)
        discount = _TAKING_BACK if costs_a_roll else 1
        return duel(state, knight.holding(index), foe) * discount, index == knight.weapon

    usable = usable_weapons(state, knight)
    if len(usable) > 1:
        usable.sort(key=merit, reverse=True)
    return usable[0] if usable and usable[0] != knight.weapon else None


def duel(state: KnightlyState, knight: Knight, foe: Knight) -> float:
    own, other = plain_blow(state, knight, foe), plain_blow(state, foe, knight)
    return share(worth(own, other), worth(other, own))


def share(given: float, taken: float) -> float:
    """His share of all the harm done. With nothing to fear, more harm still scores higher."""
    return given / (given + taken + 0.01)


def is_beaten(state: KnightlyState, knight: Knight) -> bool:
    """Whether his fight is hopeless. Never for a player, whom the computer does not tell to give up."""
    foes = state.foes(knight)
    if knight.player or not (state.rules.morale and foes):
        return False
    friends = [each for each in state.fighting() if each.side == knight.side]
    foe = state.nearest_first(knight, foes)[0]
    own = sum(duel(state, each, foe) for each in friends) / len(friends)
    return share(own * len(friends) ** 2, (1 - own) * len(foes) ** 2) < _HOPELESS
