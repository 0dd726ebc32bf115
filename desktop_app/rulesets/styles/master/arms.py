"""Every way in which a duellist may come to be armed, found by the engine's own changes of weapon."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Hold
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.load import encumbrance
from desktop_app.rulesets.styles.picking_up import PickUp, let_fall, take_up
from desktop_app.rulesets.styles.sheet import StylesFighter, Weapon
from desktop_app.rulesets.styles.state import StylesState, Warrior

_MOST = 16
_FRESH, _AWAY, _DROPPED = "fresh", "put away", "dropped"


class Arms(NamedTuple):
    """What he holds, and how he could come by each of his other weapons."""

    held: Weapon
    others: frozenset[tuple[Weapon, str, int]]  # each with where it is, and how many such there are


class Kit(NamedTuple):
    """A warrior, with those of his weapons that lie on the ground."""

    warrior: Warrior
    dropped: tuple[Weapon, ...]


class Arsenal:
    """His `Arms`, by number, and how one leads to another. Each list of choices begins with no change."""

    def __init__(self, kit: Kit, rules: StylesRules) -> None:
        self._rules = rules
        self.kits = [kit]
        self.numbers = {arms_of(kit, rules): 0}
        self.draws: list[list[int]] = []  # for nothing, at the start of a segment
        self.regains: list[list[int]] = []  # in place of an attack
        self.lost: list[int] = []  # when he is disarmed
        for number, each in enumerate(self.kits):  # which grows meanwhile
            self.draws.append(self._numbered(number, (after for _, after in draws(each))))
            self.regains.append(self._numbered(number, (after for _, after in regains(each)))[1:])
            self.lost.append(self._numbered(number, [_disarmed(each)])[-1])

    def _numbered(self, own: int, kits: Iterable[Kit]) -> list[int]:
        found = [own]
        for kit in kits:
            arms = arms_of(kit, self._rules)
            if arms not in self.numbers:
                if len(self.kits) == _MOST:
                    raise Unsolved(f"{kit.warrior.name} has too many weapons to weigh")
                self.numbers[arms] = len(self.kits)
                self.kits.append(kit)
            found.append(self.numbers[arms])
        return list(dict.fromkeys(found))


def kit_of(state: StylesState, warrior: Warrior) -> Kit:
    return Kit(warrior, tuple(weapon for owner, weapon, _ in state.dropped if owner == warrior.name))


def arms_of(kit: Kit, rules: StylesRules) -> Arms:
    """A dropped weapon costs an attack as one put away does, so only its weight tells them apart."""
    warrior, sheet = kit.warrior, kit.warrior.sheet
    carried = (each for index, each in enumerate(warrior.weapons) if index != warrior.weapon and each.strikes)
    others = [(each, _AWAY if each.name in warrior.put_away else _FRESH) for each in carried]
    every = (*sheet.weapons, *kit.dropped)
    is_light = _weighs_nothing(replace(sheet, weapons=()), every, rules)
    others += [
        (each, _AWAY if is_light else _DROPPED) for each in kit.dropped if each.strikes or not is_light
    ]
    return Arms(warrior.in_hand, frozenset((*each, count) for each, count in Counter(others).items()))


def draws(kit: Kit) -> Iterator[tuple[GridOrder, Kit]]:
    """Each weapon that he can take in hand for nothing, as the order that does so."""
    warrior = kit.warrior
    for index in range(len(warrior.weapon_names())):
        if index != warrior.weapon and warrior.weapon_at(index).strikes and not warrior.has_put_away(index):
            yield Hold(weapon=index), _holding(kit, index)


def regains(kit: Kit) -> Iterator[tuple[GridOrder, Kit]]:
    """Each weapon that it costs an attack to have again."""
    warrior = kit.warrior
    for index, weapon in enumerate(warrior.weapons):
        if weapon.strikes and warrior.has_put_away(index):
            yield Hold(weapon=index), _holding(kit, index)
    for index, weapon in enumerate(kit.dropped):
        if weapon.strikes:
            after = copy(warrior)
            take_up(after, weapon)
            yield PickUp(amounts=(index,)), Kit(after, kit.dropped[:index] + kit.dropped[index + 1 :])


def _holding(kit: Kit, index: int) -> Kit:
    after = copy(kit.warrior)
    after.take_in_hand(index)
    return Kit(after, kit.dropped)


def _disarmed(kit: Kit) -> Kit:
    after = copy(kit.warrior)
    return kit if after.in_hand.natural else Kit(after, (*kit.dropped, let_fall(after)))


@lru_cache(maxsize=256)
def _weighs_nothing(unarmed: StylesFighter, weapons: tuple[Weapon, ...], rules: StylesRules) -> bool:
    """Whether he is as hampered with none of them as with all."""
    return encumbrance(unarmed, rules) == encumbrance(replace(unarmed, weapons=weapons), rules)
