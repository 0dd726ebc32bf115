"""What Five Styles adds to the plain ways of fighting."""

from msgspec.structs import replace

from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Attack
from desktop_app.rulesets.styles.blow import in_phalanx
from desktop_app.rulesets.styles.pinning import binding
from desktop_app.rulesets.styles.sheet import (
    BARE_HANDS,
    CLOSE,
    DUEL,
    MELEE,
    Style,
)
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.tactics import Habits


class StylesHabits(Habits):
    def duty(self, state: StylesState, warrior: Warrior, may_move: bool) -> GridOrder | None:
        """He binds a man whom he has pinned, and keeps at the foe in his duel."""
        if state.pins and (order := binding(state, warrior)):
            return order
        bout = state.bout_of.get(warrior.name)
        if bout and may_move and not (bout.close or warrior.prone):
            return armed(state, warrior, Attack(bout.against(warrior.name)))
        return None

    def armed(self, state: StylesState, warrior: Warrior, order: GridOrder) -> GridOrder:
        return armed(state, warrior, order)


def armed(state: StylesState, warrior: Warrior, order: GridOrder) -> GridOrder:
    """The order, with a change of weapon only if the one in his hand is of no use in the style at hand."""
    bout = state.bout_of.get(warrior.name)
    style = MELEE if bout is None else CLOSE if bout.close else DUEL
    if warrior.in_hand.value(style) is not None or _keeps_his_pike(state, warrior):
        return order
    weapons = (*warrior.sheet.weapons, BARE_HANDS)
    index = next(i for i, weapon in enumerate(weapons) if weapon.value(style) is not None)
    # An archer with nothing else fights with his hands as it is, and keeps his bow for later.
    return order if weapons[index] is warrior.arm else replace(order, weapon=index)


def _keeps_his_pike(state: StylesState, warrior: Warrior) -> bool:
    """A spear that is good only in a phalanx is kept until he is engaged outside one."""
    if not state.is_engaged(warrior):
        return warrior.in_hand.spear and warrior.in_hand.value(Style.PHALANX) is not None
    return in_phalanx(state, warrior) and not state.in_close(warrior)
