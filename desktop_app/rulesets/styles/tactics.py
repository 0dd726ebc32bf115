"""The two plain ways of fighting: `hold` and `brawler`."""

from msgspec.structs import replace

from desktop_app.fight.questions import Choice, Decision, Order
from desktop_app.grid.aiming import nearest_foe
from desktop_app.grid.orders import HOLD, approach
from desktop_app.grid.pushback import STAY, FollowUp
from desktop_app.rulesets.styles.blow import in_phalanx
from desktop_app.rulesets.styles.sheet import (
    BARE_HANDS,
    CLOSE,
    DUEL,
    MELEE,
    Style,
)
from desktop_app.rulesets.styles.shooting import why_no_shot_at, why_not_ready
from desktop_app.rulesets.styles.state import StylesState, Warrior


class Hold:
    """Tactics keep nothing between calls and never roll, so a fight that is resumed goes on the same."""

    summary = "Never moves, turns or follows up. Strikes or shoots the nearest foe that he can, to wound"

    def orders(self, state: StylesState, warriors: list[Warrior]) -> dict[str, Order]:
        """For all who use these tactics, of whatever side."""
        return {warrior.name: self.order(state, warrior) for warrior in warriors}

    def order(self, state: StylesState, warrior: Warrior) -> Order:
        if keeps_shooting(state, warrior):
            aiming = replace(warrior, order=Order("shoot", facing=warrior.facing))
            foe = nearest_mark(state, aiming)
            ready = foe and not why_not_ready(state, warrior)
            return replace(aiming.order, targets=(foe.name,)) if foe and ready else HOLD
        return armed(state, warrior, HOLD)

    def decide(self, state: StylesState, choice: Choice) -> Decision:
        # The first key is always the plain one: to wound, to strike, to follow up.
        return Decision(STAY if isinstance(choice, FollowUp) else choice.keys[0])


class Brawler(Hold):
    summary = "Walks up to the nearest foe, or shoots if he holds a missile weapon. Always wounds"

    def order(self, state: StylesState, warrior: Warrior) -> Order:
        bout = state.bout_of.get(warrior.name)
        if warrior.rider or warrior.prone or (bout.close if bout else state.is_rooted(warrior)):
            return armed(state, warrior, HOLD)
        if bout:
            return armed(state, warrior, Order("attack", bout.against(warrior.name)))
        shooting = keeps_shooting(state, warrior)
        if shooting and (mark := nearest_mark(state, replace(warrior, order=HOLD))):
            return HOLD if why_not_ready(state, warrior) else Order("shoot", (mark.name,))
        foe = nearest_foe(state, warrior)
        order = approach(state, warrior, foe) if foe else HOLD
        return order if shooting else armed(state, warrior, order)

    def decide(self, state: StylesState, choice: Choice) -> Decision:
        return Decision(choice.keys[0])


def keeps_shooting(state: StylesState, warrior: Warrior) -> bool:
    weapon = warrior.in_hand
    return bool(weapon.missile) and warrior.shots_left(weapon) != 0 and not state.is_engaged(warrior)


def nearest_mark(state: StylesState, warrior: Warrior) -> Warrior | None:
    foes = state.nearest_first(warrior, state.foes(warrior))
    return next((foe for foe in foes if not why_no_shot_at(state, warrior, foe)), None)


def armed(state: StylesState, warrior: Warrior, order: Order) -> Order:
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
