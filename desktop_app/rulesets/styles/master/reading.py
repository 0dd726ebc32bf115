"""Finding a real fight's duel among those that have been solved, and its position there."""

from collections import deque
from copy import copy
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import HOLD, Attack
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.master.arms import Arsenal, Kit, arms_of, draws, kit_of, regains
from desktop_app.rulesets.styles.master.duel import Duel, Plan, Position
from desktop_app.rulesets.styles.picking_up import PickUp
from desktop_app.rulesets.styles.sheet import StylesFighter
from desktop_app.rulesets.styles.state import StylesState, Warrior

_KEPT = 24
_solved: deque[tuple[object, Duel]] = deque(maxlen=_KEPT)
_SOLVING = Lock()  # the window asks from several threads, which should not all do the same work


class Reading(NamedTuple):
    duel: Duel
    position: Position
    pair: tuple[Warrior, Warrior]  # in the duel's order
    kits: tuple[Kit, Kit]
    rules: StylesRules

    def who(self, name: str) -> int:
        return int(self.pair[1].name == name)

    def order_for(self, who: int, plan: Plan) -> GridOrder:
        """His part of a plan, as an order."""
        is_regaining = plan.regained is not None and plan.position.holder == who
        wanted = plan.regained if is_regaining else plan.position.arms[who]
        ways = (regains if is_regaining else draws)(self.kits[who])
        order = next((order for order, kit in ways if self._number(who, kit) == wanted), HOLD)
        if wanted == self.position.arms[who]:
            order = HOLD
        if isinstance(order, PickUp) or self.pair[who].prone:
            return order
        return Attack((self.pair[1 - who].name,), weapon=order.weapon)

    def plan_given(self) -> Plan:
        """What the two have in fact ordered. They have drawn their weapons already."""
        who = self.position.holder
        if who is None or self.position.close:
            return Plan(self.position)
        order = self.pair[who].order
        for way, kit in regains(self.kits[who]):
            if isinstance(way, PickUp):
                is_meant = isinstance(order, PickUp) and order.amounts in ((), way.amounts)
            else:
                is_meant = order.weapon == way.weapon
            if is_meant:
                return Plan(self.position, self._number(who, kit))
        return Plan(self.position)

    def _number(self, who: int, kit: Kit) -> int:
        return self.duel.arsenals[who].numbers[arms_of(kit, self.rules)]


def reading(state: StylesState, warrior: Warrior) -> Reading:
    """Of the bout that he is in, as it would be on open ground. Raises `Unsolved`."""
    bout = state.bout_of.get(warrior.name)
    if bout is None or len(bout.others) > 1:
        raise Unsolved("they are not one to one")
    one, other = sorted(
        (state.combatants[name] for name in bout.members), key=lambda e: state.numbers[e.name]
    )
    pair, kits = (one, other), (kit_of(state, one), kit_of(state, other))
    if any(each.wounds >= each.health or each.grapple >= each.sheet.strength for each in pair):
        raise Unsolved("one of them is as good as out")
    duel, arms = _duel(kits, state.rules)
    holds = (one.grapple, other.grapple) if bout.close else (0, 0)
    position = Position(
        (one.wounds, other.wounds),
        arms,
        holds if 0 in holds else (holds[0] * (holds[0] > holds[1]), holds[1] * (holds[1] > holds[0])),
        (one.prone or one.was_prone, other.prone or other.was_prone),
        bout.close,
        int(bout.holder == other.name) if bout.holder else None,
    )
    return Reading(duel, position, pair, kits, state.rules)


def _duel(kits: tuple[Kit, Kit], rules: StylesRules) -> tuple[Duel, tuple[int, int]]:
    """A duel is solved for all the arms that may follow, so it serves for the rest of the fight."""
    key = rules, *(_body(each.warrior) for each in kits)
    first, second = (arms_of(each, rules) for each in kits)
    with _SOLVING:
        for known, duel in _solved:
            if known == key and first in duel.arsenals[0].numbers and second in duel.arsenals[1].numbers:
                break
        else:
            own, his = (Arsenal(Kit(copy(each.warrior), each.dropped), rules) for each in kits)
            duel = Duel(own, his, rules)
            _solved.appendleft((key, duel))
    return duel, (duel.arsenals[0].numbers[first], duel.arsenals[1].numbers[second])


def forget() -> None:
    _solved.clear()


def _body(warrior: Warrior) -> object:
    """All that a duel depends on, but for his hurts and the weapons that he can strike with."""
    sheet = warrior.sheet
    return _bare(sheet), tuple(each for each in sheet.weapons if not each.strikes), warrior.modifiers


@lru_cache(maxsize=256)
def _bare(sheet: StylesFighter) -> StylesFighter:
    return replace(sheet, name="?", id="", weapons=(), wounds=0, tags=(), parties=(), notes="", journal=())
