"""What Five Styles adds to the plain ways of fighting."""

from msgspec.structs import replace

from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Attack
from desktop_app.rulesets.on_grid.tactics import Habits
from desktop_app.rulesets.styles.blow import in_phalanx
from desktop_app.rulesets.styles.picking_up import PickUp, nearest_dropped
from desktop_app.rulesets.styles.pinning import binding
from desktop_app.rulesets.styles.sheet import (
    BARE_HANDS,
    CLOSE,
    DUEL,
    MELEE,
    Style,
)
from desktop_app.rulesets.styles.state import StylesState, Warrior


class StylesHabits(Habits):
    def duty(self, state: StylesState, warrior: Warrior, may_move: bool) -> GridOrder | None:
        """An order to bind a man whom he has pinned, or to keep at the foe in his duel; otherwise None."""
        if state.pins and (order := binding(state, warrior)):
            return order
        bout = state.bout_of.get(warrior.name)
        if bout and may_move and not (bout.close or warrior.prone):
            return self.armed(state, warrior, Attack(bout.against(warrior.name)))
        return None

    def armed(self, state: StylesState, warrior: Warrior, order: GridOrder) -> GridOrder:
        """The order, with a usable weapon. With empty hands he draws his next, or gets back his last."""
        if not is_empty_handed(warrior):
            return armed(state, warrior, order)
        close = state.in_close(warrior)
        style = _style(state, warrior)
        usable = [i for i, each in enumerate(warrior.weapons) if each.value(style) is not None]
        index = min(usable, key=warrior.has_put_away, default=None)
        if index is not None and not (close and warrior.has_put_away(index)):
            return replace(order, weapon=index)
        lying = None if close else nearest_dropped(state, warrior)
        return PickUp() if lying is not None and state.dropped[lying][0] == warrior.name else order


def armed(state: StylesState, warrior: Warrior, order: GridOrder) -> GridOrder:
    """The order, with a change of weapon only if the one in his hand is of no use in the style at hand."""
    style = _style(state, warrior)
    if warrior.in_hand.value(style) is not None or _keeps_his_pike(state, warrior):
        return order
    weapons = (*warrior.sheet.weapons, BARE_HANDS)
    index = next(
        i for i, w in enumerate(weapons) if w.value(style) is not None and w.name not in warrior.put_away
    )
    # An archer with nothing else fights with his hands as it is, and keeps his bow for later.
    return order if weapons[index] is warrior.arm else replace(order, weapon=index)


def is_empty_handed(warrior: Warrior) -> bool:
    return warrior.weapon >= len(warrior.weapons)


def _style(state: StylesState, warrior: Warrior) -> Style:
    bout = state.bout_of.get(warrior.name)
    return MELEE if bout is None else CLOSE if bout.close else DUEL


def _keeps_his_pike(state: StylesState, warrior: Warrior) -> bool:
    """Whether he keeps a spear that is good only in a phalanx: until he is engaged outside one."""
    if not state.is_engaged(warrior):
        return warrior.in_hand.spear and warrior.in_hand.value(Style.PHALANX) is not None
    return in_phalanx(state, warrior) and not state.in_close(warrior)
