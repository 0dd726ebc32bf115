"""The order of a round: intentions, shots, moves, the opposed rolls, berserkers, and taking stock."""

from collections.abc import Callable
from functools import partial

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Order, Orders
from desktop_app.fight.state import Step
from desktop_app.grid import aiming, charging, crowd, moving
from desktop_app.grid.blows import take_attack
from desktop_app.grid.leaving import own_choice, retire
from desktop_app.grid.march import March, flees, quarry, stays_put
from desktop_app.grid.orders import take_orders
from desktop_app.rulesets.knightly import aftercare, arms
from desktop_app.rulesets.knightly.blow import CHARGE, MISSILE, blow
from desktop_app.rulesets.knightly.exchange import deal, exchange
from desktop_app.rulesets.knightly.glory import share_out
from desktop_app.rulesets.knightly.injuries import stagger, take_shocks, worsen
from desktop_app.rulesets.knightly.intentions import GO_BERSERK, aims, blows_at, intended, is_ready
from desktop_app.rulesets.knightly.orders import why_not_charge
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def give_orders(state: KnightlyState) -> Asking[None]:
    """Only the steps that somebody needs go on the agenda."""
    fighting = state.fighting()
    given: dict[str, Order] = yield Orders(state.awake(fighting))
    take_orders(state, given)
    for knight in fighting:
        knight.old_injuries, knight.exerted, knight.charging = len(knight.injuries), False, False
    verbs = {knight.order.verb for knight in fighting}
    needed = {
        "shots": "shoot" in verbs,
        "parting blows": any(map(flees, fighting)),
        "movement": not all(stays_put(state, knight) for knight in fighting),
        "melee": True,
        "berserk": GO_BERSERK in verbs,
    }
    steps: list[Step] = [(name, ()) for name, due in needed.items() if due]
    state.next_do(steps)


def shots(state: KnightlyState) -> Asking[None]:
    aimed = []
    for knight in state.fighting():
        if knight.order.verb != "shoot" or state.why_no_shot(knight):
            continue
        bow = knight.in_hand
        aiming.face_mark(state, knight, bow.carries_ft)
        if foe := aiming.mark(state, knight, bow.carries_ft):
            knight.shots = knight.shots | {bow.name: knight.shots.get(bow.name, 0) + 1}
            if victim := (yield from crowd.stray(state, knight, foe)):
                take_attack(state, knight)
                knight.exerted = True
                _, force, _ = yield from deal(state, blow(state, knight, victim, MISSILE), False, 0)
                yield from stagger(state, victim, force)
            else:
                aimed.append(blow(state, knight, foe, MISSILE))
    yield from exchange(state, aimed)
    yield from take_shocks(state)


def parting_blows(state: KnightlyState) -> Asking[None]:
    """Whoever is fighting a man who turns to run strikes him unopposed, as his roll of the round."""
    blows = []
    for knight in filter(is_ready, state.fighting()):
        foes = aims(state, knight)
        if foes and all(map(flees, foes)):
            blows += blows_at(state, knight, foes)
    yield from exchange(state, blows)


def movement(state: KnightlyState) -> None:
    knights = state.fighting()
    places = {knight.name: knight.at for knight in knights}
    march = March(state, knights)
    chargers = [
        (each, foe) for each in march.movers if each.order.verb == CHARGE and (foe := quarry(state, each))
    ]
    arrived, stopped = charging.run_in(state, chargers, partial(why_not_charge, state))
    for knight in arrived:
        knight.charging = True
    march.halt(stopped)
    march.go()
    for knight in knights:
        knight.exerted |= knight.at != places[knight.name]
        arms.free_a_hand(state, knight)


def melee(state: KnightlyState) -> Asking[None]:
    knights = [each for each in state.fighting() if is_ready(each) and each.order.verb != GO_BERSERK]
    yield from exchange(state, intended(state, knights))


def berserk(state: KnightlyState) -> Asking[None]:
    knights = [each for each in state.fighting() if is_ready(each) and each.order.verb == GO_BERSERK]
    blows = [made for each in knights if each.standing for made in blows_at(state, each, aims(state, each))]
    yield from exchange(state, blows)


def take_stock(state: KnightlyState) -> Asking[None]:
    for knight in state.fighting():
        _run_errand(state, knight)
        if knight.exerted:
            worsen(state, knight)
    yield from take_shocks(state)
    for knight in state.fighting():
        if fate := own_choice(state, knight):
            retire(state, knight, fate)
    yield from take_shocks(state)
    share_out(state)
    for knight in state.fighting():
        knight.met, knight.charging = knight.name in state.contacts, False


def _run_errand(state: KnightlyState, knight: Knight) -> None:
    """What takes the whole round, and so is done only at its end."""
    match knight.order.verb:
        case "stand" if knight.prone:
            moving.stand_up(state, knight)
        case arms.PICK_UP:
            arms.pick_up(state, knight)
        case arms.TO_HORSE if knight.standing and arms.horse_near(knight):
            arms.seat(state, knight, horsed=True)
            state.tell(Deed(knight.name, "mounts his horse"))
        case arms.ALIGHT if knight.horsed:
            arms.seat(state, knight, horsed=False)
            state.tell(Deed(knight.name, "gets down from his horse"))


ROUND = ("orders", "stock")
STEPS: dict[str, Callable[..., Asking[None] | None]] = {
    "orders": give_orders,
    "shots": shots,
    "parting blows": parting_blows,
    "movement": movement,
    "melee": melee,
    "berserk": berserk,
    "stock": take_stock,
    **aftercare.STEPS,
}
