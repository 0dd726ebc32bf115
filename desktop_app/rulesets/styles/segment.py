"""The order of a segment, with its first step and its last."""

from collections.abc import Callable
from functools import partial

from desktop_app.fight.questions import Asking
from desktop_app.fight.state import Status, Step
from desktop_app.grid.leaving import own_choice, retire
from desktop_app.grid.march import March, stays_put
from desktop_app.grid.taking import ask_for_orders, finish_orders
from desktop_app.rulesets.on_grid.leaving import keep_seats
from desktop_app.rulesets.styles.bouts import fight_bout, pair_off, settle_holds
from desktop_app.rulesets.styles.charge import charges, why_not_charge
from desktop_app.rulesets.styles.horses import bolt
from desktop_app.rulesets.styles.melee import melee, parting_blows
from desktop_app.rulesets.styles.picking_up import lose_weapon
from desktop_app.rulesets.styles.pinning import free_the_unheld, offer_surrender
from desktop_app.rulesets.styles.shooting import shots
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import PUSHES, pushes


def give_orders(state: StylesState) -> Asking[None]:
    """Ask for orders, and put on the agenda only the steps that somebody needs."""
    yield from ask_for_orders(state)
    restless = [each.order for each in state.fighting() if each.order.shoots or not stays_put(state, each)]
    if not restless:
        engage(state)  # most segments of a duel, which a step fewer makes quicker to sample
        return
    needed = {
        "shots": any(order.shoots for order in restless),
        "parting blows": any(order.flees for order in restless),
        "movement": True,
        "charges": any(order.charges for order in restless),
        "engage": True,
    }
    state.next_do([(name, ()) for name, is_needed in needed.items() if is_needed])


def movement(state: StylesState) -> None:
    fighting = state.fighting()
    march = March(state, fighting)
    for warrior in march.charge(partial(why_not_charge, state)):
        warrior.charging = True
    march.go()
    for warrior in fighting:
        if warrior.running:
            warrior.last_targets = ()
            warrior.acted |= not warrior.charging


def engage(state: StylesState) -> None:
    pair_off(state)
    steps: list[Step] = [("bout", (bout.lone,)) for bout in state.bouts]
    if len(steps) > 1:
        steps.append(PUSHES)  # or a push in one duel would change the frontage of the next
    if len(state.bout_of) < len(state.combatants):
        steps.append(("melee", ()))
    state.next_do(steps)


def end_segment(state: StylesState) -> Asking[None] | None:
    """Penalties take hold; the fallen, and those who yield or flee, leave the fight."""
    finish_orders(state)
    settle_holds(state)
    fighting = state.fighting()
    pinned = []
    for warrior in fighting:
        fate = _fate(state, warrior)
        warrior.fresh_wounds = warrior.fresh_grapple = 0
        if warrior.disarm >= state.rules.disarm_points:
            lose_weapon(state, warrior)
        warrior.disarm = 0
        if fate is Status.PINNED:
            bout = state.bout_of.get(warrior.name)
            state.pins = state.pins | {warrior.name: bout.against(warrior.name) if bout else ()}
            pinned.append(warrior)
        if fate:
            retire(state, warrior, fate)
            state.leave_bout(warrior.name)
    keep_seats(state, fighting)
    bolt(state, fighting)
    free_the_unheld(state)
    for warrior in fighting:
        if warrior.grapple and not state.in_close(warrior):
            warrior.grapple = 0
        warrior.was_prone = warrior.prone
        warrior.met = warrior.name in state.bout_of or warrior.name in state.contacts
    return offer_surrender(state, pinned) if pinned else None


def _fate(state: StylesState, warrior: Warrior) -> Status | None:
    if warrior.wounds >= warrior.sheet.health:
        return Status.DOWN
    if warrior.grapple >= warrior.sheet.strength:
        return Status.PINNED
    return own_choice(state, warrior) if warrior.running or warrior.order.yields else None


ROUND = ("orders", "end")
STEPS: dict[str, Callable[..., Asking[None] | None]] = {
    "orders": give_orders,
    "shots": shots,
    "parting blows": parting_blows,
    "movement": movement,
    "charges": charges,
    "engage": engage,
    "bout": fight_bout,
    "pushes": pushes,
    "melee": melee,
    "end": end_segment,
}
