"""Which weapon to hold, and when to pick one up."""

from collections.abc import Callable
from functools import lru_cache
from math import dist

from msgspec.structs import replace

from desktop_app.grid.march import allowance
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Hold
from desktop_app.rulesets.styles.picking_up import PickUp, nearest_dropped
from desktop_app.rulesets.styles.sheet import CLOSE, Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.veteran.form import Form
from desktop_app.rulesets.styles.veteran.ground import can_go
from desktop_app.rulesets.styles.veteran.worth import close_trade, edge, trade

HABIT = 1.1  # how much better another weapon must be, so that he does not juggle
_WORTH_AN_ATTACK = 1.6  # how much better a weapon must be, if getting it costs an attack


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


def fetch_weapon(
    state: StylesState, warrior: Warrior, form: Form, foe: Form, style: Style
) -> GridOrder | None:
    """An order to take back or pick up a weapon that is far better than any he can draw."""
    if not (state.dropped or warrior.put_away):
        return None
    sheet, drawn = warrior.sheet, best_arm(form, foe, style)
    enough = _WORTH_AN_ATTACK * edge(trade(drawn, foe, style))
    for index, weapon in enumerate(sheet.weapons):
        if warrior.has_put_away(index) and edge(trade(form.holding(index), foe, style)) > enough:
            return Hold(weapon=index, reason=f"wants his {weapon.name.lower()} back: it is worth an attack")
    if warrior.rides or sheet.beast:
        return None
    feet = allowance(state, warrior)
    for to in (None, *(at for _, _, at in state.dropped if dist(at, warrior.at) <= feet)):
        if (lying := nearest_dropped(state, warrior, to)) is None:
            continue
        _, weapon, _ = state.dropped[lying]
        armed = form.carrying(replace(sheet, weapons=(*sheet.weapons, weapon)), len(sheet.weapons))
        if edge(trade(armed, foe, style)) > enough and (to is None or can_go(state, warrior, to, feet)):
            order = PickUp(to=to, reason=f"goes for the {weapon.name.lower()}: it is worth an attack")
            return taking(order, warrior, drawn, "meanwhile")
    return None
