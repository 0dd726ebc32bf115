"""Which weapon to hold, and when to pick one up."""

from collections.abc import Callable
from functools import lru_cache
from math import dist

from msgspec.structs import replace

from desktop_app.grid.march import allowance
from desktop_app.grid.order import GridOrder
from desktop_app.rulesets.styles.picking_up import PickUp, nearest_dropped
from desktop_app.rulesets.styles.sheet import CLOSE, Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.veteran.form import Form
from desktop_app.rulesets.styles.veteran.ground import can_go
from desktop_app.rulesets.styles.veteran.worth import close_trade, edge, trade

HABIT = 1.1  # how much better another weapon must be, so that he does not juggle
_WORTH_STOOPING = 1.6


def best_of(form: Form, merit: Callable[[Form], float]) -> Form:
    return max(form.choices, key=lambda each: merit(each) * (HABIT if each is form else 1))


@lru_cache(maxsize=16_384)
def best_arm(form: Form, foe: Form, style: Style, support: int = 0, foes_support: int = 0) -> Form:
    if style is CLOSE:
        return best_of(form, lambda each: edge(close_trade(each, foe, support, foes_support)))
    return best_of(form, lambda each: edge(trade(each, foe, style)))


def taking(order: GridOrder, warrior: Warrior, form: Form, purpose: str) -> GridOrder:
    """The order, with the change of weapon if there is one."""
    if form.weapon == warrior.weapon:
        return order
    why = f"prefers his {form.in_hand.name.lower()} {purpose}"
    return replace(order, weapon=form.weapon, reason=f"{order.reason}, and {why}" if order.reason else why)


def pick_up(state: StylesState, warrior: Warrior, form: Form, foe: Form, style: Style) -> GridOrder | None:
    """For a weapon within a walk that is far better than any he has."""
    if not state.dropped or warrior.rides or form.sheet.beast:
        return None
    sheet, feet = warrior.sheet, allowance(state, warrior)
    enough = _WORTH_STOOPING * edge(trade(best_arm(form, foe, style), foe, style))
    for to in (None, *(at for _, at in state.dropped if dist(at, warrior.at) <= feet)):
        if (index := nearest_dropped(state, to or warrior.at)) is None:
            continue
        weapon = state.dropped[index][0]
        armed = form.carrying(replace(sheet, weapons=(*sheet.weapons, weapon)), len(sheet.weapons))
        if edge(trade(armed, foe, style)) > enough and (to is None or can_go(state, warrior, to, feet)):
            return PickUp(to=to, reason=f"goes for the {weapon.name.lower()}: it is worth an attack")
    return None
