"""The two plain ways of fighting: `hold` and `brawler`."""

from msgspec.structs import replace

from desktop_app.fight.questions import Choice, Decision, Order
from desktop_app.grid import aiming
from desktop_app.grid.blows import open_to
from desktop_app.grid.orders import HOLD, approach
from desktop_app.grid.pushback import STAY
from desktop_app.rulesets.knightly import arms
from desktop_app.rulesets.knightly.injuries import FIGHT_ON, YIELD
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

STAND = Order("stand")


class Hold:
    summary = "Never moves, turns or follows up. Fights or shoots the nearest foe that he can"

    def orders(self, state: KnightlyState, knights: list[Knight]) -> dict[str, Order]:
        return {knight.name: self.order(state, knight) for knight in knights}

    def order(self, state: KnightlyState, knight: Knight) -> Order:
        if knight.prone and not open_to(state, knight):
            return STAND
        return shot(state, knight, Order("shoot", facing=knight.facing)) or armed(state, knight, HOLD)

    def decide(self, state: KnightlyState, choice: Choice) -> Decision:
        return Decision(next((key for key in (STAY, FIGHT_ON, YIELD) if key in choice.keys), choice.keys[0]))


class Brawler(Hold):
    summary = "Walks up to the nearest foe and fights him with all his skill, or shoots if he holds a bow"

    def order(self, state: KnightlyState, knight: Knight) -> Order:
        if knight.prone:
            return STAND
        if order := shot(state, knight, Order("shoot")):
            return order
        foe = None if knight.rider else aiming.nearest_foe(state, knight)
        order = approach(state, knight, foe) if foe else HOLD
        return armed(state, knight, order) if state.why_no_shot(knight) else order

    def decide(self, state: KnightlyState, choice: Choice) -> Decision:
        return Decision(choice.keys[0])  # to follow up, to fight on, to flee and not yield


class Duellist(Brawler):
    summary = "The same as a brawler: these rules have no styles to switch between"


def shot(state: KnightlyState, knight: Knight, order: Order) -> Order | None:
    """That order to shoot, at the nearest foe that he can."""
    if state.why_no_shot(knight):
        return None
    foe = aiming.nearest_mark(state, replace(knight, order=order), knight.in_hand.carries_ft)
    return replace(order, targets=(foe.name,)) if foe else None


def blades(state: KnightlyState, knight: Knight) -> list[int]:
    """The indices of the weapons that he could fight with hand to hand."""
    weapons = enumerate(knight.sheet.weapons)
    return [i for i, each in weapons if not (each.shoots or state.why_not_wield(knight, each))]


def armed(state: KnightlyState, knight: Knight, order: Order) -> Order:
    """The order, unless his hands are empty: then he draws his next weapon, or picks up his sword."""
    usable = blades(state, knight)
    if knight.weapon in usable:
        return order
    if usable:
        return replace(order, weapon=usable[0])
    return order if arms.sword_near(state, knight) is None else Order(arms.PICK_UP)
