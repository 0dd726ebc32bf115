"""The two plain ways of fighting: `hold` and `brawler`."""

from msgspec.structs import replace

from desktop_app.fight.questions import Choice, Decision, Order
from desktop_app.grid import aiming
from desktop_app.grid.orders import HOLD, approach
from desktop_app.grid.pushback import STAY, FollowUp
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier


class Hold:
    summary = "Never moves, turns or follows up. Strikes or shoots the nearest foe that he can"

    def orders(self, state: SchoolState, soldiers: list[Soldier]) -> dict[str, Order]:
        return {soldier.name: self.order(state, soldier) for soldier in soldiers}

    def order(self, state: SchoolState, soldier: Soldier) -> Order:
        if not _shoots(state, soldier):
            return armed(soldier, HOLD)
        return shot(state, soldier, Order("shoot", facing=soldier.facing)) or HOLD

    def decide(self, state: SchoolState, choice: Choice) -> Decision:
        # The first key is always the plain one: to take a blow, to follow up.
        return Decision(STAY if isinstance(choice, FollowUp) else choice.keys[0])


class Brawler(Hold):
    summary = "Walks up to the nearest foe, or shoots if he holds a missile weapon. Never parries"

    def order(self, state: SchoolState, soldier: Soldier) -> Order:
        if soldier.rider or soldier.prone:
            return armed(soldier, HOLD)
        shooting = _shoots(state, soldier)
        if shooting and (order := shot(state, soldier, Order("shoot"))):
            return order
        foe = aiming.nearest_foe(state, soldier)
        order = approach(state, soldier, foe) if foe else HOLD
        return order if shooting else armed(soldier, order)

    def decide(self, state: SchoolState, choice: Choice) -> Decision:
        return Decision(choice.keys[0])


class Duellist(Brawler):
    summary = "The same as a brawler: these rules have no styles to switch between"


def _shoots(state: SchoolState, soldier: Soldier) -> bool:
    return soldier.can_spare(soldier.in_hand) and not state.why_no_shot(soldier)


def shot(state: SchoolState, soldier: Soldier, order: Order) -> Order | None:
    """That order to shoot, at the nearest foe that he can."""
    foe = aiming.nearest_mark(state, replace(soldier, order=order), soldier.in_hand.range_ft)
    return replace(order, targets=(foe.name,)) if foe and not soldier.prone else None


def armed(soldier: Soldier, order: Order) -> Order:
    """The order, with a change of weapon only if he cannot strike with the one in his hand."""
    if soldier.arm is soldier.in_hand:
        return order
    usable = (index for index, weapon in enumerate(soldier.sheet.arms) if soldier.can_strike_with(weapon))
    return replace(order, weapon=next(usable, None))
