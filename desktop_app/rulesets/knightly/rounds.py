"""The order of a round: intentions, shots, moves, the opposed rolls, berserkers, and the end."""

from collections.abc import Callable
from functools import partial

from desktop_app.fight.questions import Asking
from desktop_app.fight.state import Step
from desktop_app.grid import aiming, crowd, moving
from desktop_app.grid.blows import take_attack
from desktop_app.grid.march import March, flees, stays_put
from desktop_app.grid.orders import Stand
from desktop_app.grid.taking import ask_for_orders, finish_orders
from desktop_app.rulesets.knightly import aid_in_fight, arms, tilting
from desktop_app.rulesets.knightly.blow import MISSILE, blow
from desktop_app.rulesets.knightly.exchange import deal, exchange
from desktop_app.rulesets.knightly.glory import share_out
from desktop_app.rulesets.knightly.injuries import stagger, take_shocks, worsen
from desktop_app.rulesets.knightly.intentions import aims, blows_at, intended, is_ready
from desktop_app.rulesets.knightly.orders import Berserk, why_not_charge
from desktop_app.rulesets.knightly.state import KnightlyState
from desktop_app.rulesets.on_grid.leaving import retire_the_willing


def give_orders(state: KnightlyState) -> Asking[None]:
    """Ask for orders, and put on the agenda only the steps that somebody needs."""
    yield from tilting.ask_jousters(state) if state.is_joust else ask_for_orders(state)
    fighting = state.fighting()
    for knight in fighting:
        knight.old_injuries = len(knight.injuries)
        knight.exerted = knight.charging = False
    if state.is_joust:
        state.next_do([("pass", ())])
        return
    needed = {
        "shots": any(knight.order.shoots for knight in fighting),
        "parting blows": any(map(flees, fighting)),
        "movement": not all(stays_put(state, knight) for knight in fighting),
        "melee": True,
        "berserk": any(isinstance(knight.order, Berserk) for knight in fighting),
    }
    steps: list[Step] = [(name, ()) for name, due in needed.items() if due]
    state.next_do(steps)


def shots(state: KnightlyState) -> Asking[None]:
    aimed = []
    for knight in state.fighting():
        if foe := aiming.take_aim(state, knight):
            state.spend_shot(knight)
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
    for knight in march.charge(partial(why_not_charge, state)):
        knight.charging = True
    march.go()
    for knight in knights:
        knight.exerted |= knight.at != places[knight.name]
        arms.free_a_hand(state, knight)


def melee(state: KnightlyState) -> Asking[None]:
    knights = [each for each in state.fighting() if is_ready(each) and not isinstance(each.order, Berserk)]
    yield from exchange(state, intended(state, knights))


def berserk(state: KnightlyState) -> Asking[None]:
    knights = [each for each in state.fighting() if is_ready(each) and isinstance(each.order, Berserk)]
    blows = [made for each in knights if each.standing for made in blows_at(state, each, aims(state, each))]
    yield from exchange(state, blows)


def end_segment(state: KnightlyState) -> Asking[None]:
    finish_orders(state)
    for knight in state.fighting():
        if knight.prone and isinstance(knight.order, Stand):
            moving.stand_up(state, knight)
        if knight.exerted:
            worsen(state, knight)
    yield from take_shocks(state)
    retire_the_willing(state, state.fighting())
    yield from take_shocks(state)
    share_out(state)
    for knight in state.fighting():
        knight.met = knight.name in state.contacts
        knight.charging = False


ROUND = ("orders", "end")
STEPS: dict[str, Callable[..., Asking[None] | None]] = {
    "orders": give_orders,
    "shots": shots,
    "parting blows": parting_blows,
    "movement": movement,
    "melee": melee,
    "berserk": berserk,
    "pass": tilting.run_pass,
    "end": end_segment,
    **aid_in_fight.STEPS,
}
