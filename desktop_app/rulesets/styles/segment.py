"""The order of a segment, with its first step and its last."""

from collections.abc import Callable

from msgspec.structs import replace

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Order, Orders
from desktop_app.fight.state import Status, Step
from desktop_app.grid.leaving import keep_seat, own_choice, retire
from desktop_app.grid.march import FLIGHT, stays_put
from desktop_app.grid.orders import take_orders
from desktop_app.rulesets.styles.bouts import fight_bout, pair_off
from desktop_app.rulesets.styles.charge import charges
from desktop_app.rulesets.styles.melee import melee, parting_blows
from desktop_app.rulesets.styles.movement import movement
from desktop_app.rulesets.styles.shooting import shots
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import PUSHES, pushes


def give_orders(state: StylesState) -> Asking[None]:
    """Only the steps that somebody needs go on the agenda."""
    fighting = state.fighting()
    given: dict[str, Order] = yield Orders(state.awake(fighting))
    take_orders(state, given)
    verbs, moves = set(), False
    for warrior in fighting:
        verbs.add(warrior.order.verb)
        moves = moves or not stays_put(state, warrior)
    steps: list[Step] = []
    if "shoot" in verbs:
        steps.append(("shots", ()))
    if not verbs.isdisjoint(FLIGHT):
        steps.append(("parting blows", ()))
    if steps or moves:
        steps.append(("movement", ()))
    if "charge" in verbs:
        steps.append(("charges", ()))
    if steps:
        state.next_do([*steps, ("engage", ())])
    else:
        engage(state)  # most segments of a duel, which a step fewer makes quicker to sample


def engage(state: StylesState) -> None:
    pair_off(state)
    steps: list[Step] = [("bout", (bout.lone,)) for bout in state.bouts]
    if len(steps) > 1:
        steps.append(PUSHES)  # or a push in one duel would change the frontage of the next
    if len(state.bout_of) < len(state.combatants):
        steps.append(("melee", ()))
    state.next_do(steps)


def take_stock(state: StylesState) -> None:
    """Penalties take hold; the fallen, and those who yield or flee, leave the fight."""
    fighting = state.fighting()
    for warrior in fighting:
        fate = _fate(state, warrior)
        warrior.fresh_wounds = warrior.fresh_grapple = 0
        if warrior.disarm >= state.rules.disarm_points:
            _lose_weapon(state, warrior)
        if fate:
            retire(state, warrior, fate)
            state.leave_bout(warrior.name)
        elif warrior.ready_at > state.segment:
            state.last_deed = state.segment  # reloading is no stalemate
    for warrior in fighting:
        if warrior.rides:
            keep_seat(state, warrior)
    for warrior in fighting:
        if warrior.grapple and not state.in_close(warrior):
            warrior.grapple = 0
        warrior.was_prone = warrior.prone
        warrior.met = warrior.name in state.bout_of or warrior.name in state.contacts


def _fate(state: StylesState, warrior: Warrior) -> Status | None:
    if warrior.wounds >= warrior.sheet.health:
        return Status.DOWN
    if warrior.grapple >= warrior.sheet.strength:
        return Status.PINNED
    return own_choice(state, warrior) if warrior.running or warrior.order.yields else None


def _lose_weapon(state: StylesState, warrior: Warrior) -> None:
    weapon, weapons = warrior.in_hand, list(warrior.sheet.weapons)
    warrior.disarm = 0
    if not weapon.hands:
        return
    if weapon.count > 1:
        weapons[warrior.weapon] = replace(
            weapon, count=weapon.count - 1, paired=weapon.paired and weapon.count > 2
        )
    else:
        del weapons[warrior.weapon]
    warrior.sheet = replace(warrior.sheet, weapons=tuple(weapons))
    warrior.weapon *= warrior.weapon < len(weapons)
    state.dropped += ((replace(weapon, count=1, paired=False), warrior.at),)
    state.rearm(warrior)
    state.tell(Deed(warrior.name, f"loses his {weapon.name}, and fights on with", warrior.in_hand.name))


ROUND = ("orders", "stock")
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
    "stock": take_stock,
}
