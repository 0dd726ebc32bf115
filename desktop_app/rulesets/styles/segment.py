"""The order of a segment, with its first step and its last."""

from msgspec.structs import replace

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Order, Orders
from desktop_app.fight.state import Status, Step
from desktop_app.grid import moving, paths
from desktop_app.rulesets.styles.bouts import fight_bout, pair_off
from desktop_app.rulesets.styles.charge import charges
from desktop_app.rulesets.styles.melee import FLIGHT, flees, melee, parting_blows
from desktop_app.rulesets.styles.movement import movement, stays_put
from desktop_app.rulesets.styles.shooting import shots
from desktop_app.rulesets.styles.state import PACK, SHIELD, StylesState, Warrior

WAIT = Order("wait")
_NO_ATTACK = frozenset(("wait", "mount", "dismount", "pick_up", "open", *FLIGHT))
_FATES = {
    Status.DOWN: "is down",
    Status.PINNED: "is pinned",
    Status.YIELDED: "yields",
    Status.FLED: "has fled",
}


def give_orders(state: StylesState) -> Asking[None]:
    """Only the steps that somebody needs go on the agenda."""
    fighting = state.fighting()
    given: dict[str, Order] = yield Orders(tuple([w.name for w in fighting if not state.is_surprised(w)]))
    for warrior in fighting:
        warrior.running = False
    verbs = set()
    for warrior in fighting:
        order = given.get(warrior.name, WAIT)
        if order.reason and order.reason != warrior.order.reason:
            state.explain(warrior, order.reason)
        take_order(state, warrior, order)
        verbs.add(order.verb)
    steps: list[Step] = []
    if "shoot" in verbs:
        steps.append(("shots", ()))
    if not verbs.isdisjoint(FLIGHT):
        steps.append(("parting blows", ()))
    if steps or not all([stays_put(state, warrior) for warrior in fighting]):
        steps.append(("movement", ()))
    if "charge" in verbs:
        steps.append(("charges", ()))
    state.next_do(steps)


def take_order(state: StylesState, warrior: Warrior, order: Order) -> None:
    """Note his order, and do what is free at the start of a segment."""
    warrior.order = order
    warrior.acted = order.verb in _NO_ATTACK
    if order.weapon is not None and order.weapon != warrior.weapon:
        warrior.weapon, warrior.disarm = order.weapon, 0
        state.rearm(warrior)
        state.tell(Deed(warrior.name, "changes to", warrior.in_hand.name))
    for thing in order.drop:
        if thing == SHIELD:
            warrior.sheet = replace(warrior.sheet, shield=None)
        elif thing == PACK:
            warrior.sheet = replace(warrior.sheet, pack=(), other_kg=0)
        state.rearm(warrior)
        state.tell(Deed(warrior.name, f"drops his {thing}"))
    if order.verb == "move" and order.to and not warrior.rider and not state.is_engaged(warrior):
        runs = paths.length(paths.way(state, warrior, order.to) or ()) > state.pace(warrior)
    else:
        runs = (order.verb == "charge" and not warrior.rider) or (order.verb in FLIGHT and flees(warrior))
    if runs:
        for each in state.together(warrior):
            each.running = True


def engage(state: StylesState) -> None:
    pair_off(state)
    steps: list[Step] = [("bout", (bout.lone,)) for bout in state.bouts]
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
        elif warrior.ready_at > state.segment:
            state.last_deed = state.segment  # reloading is no stalemate
    for warrior in fighting:
        if warrior.rides:
            _keep_seat(state, warrior)
    for warrior in fighting:
        if warrior.burden and not warrior.rider:
            state.rearm(warrior)
        if warrior.grapple and not state.in_close(warrior):
            warrior.grapple = 0
        warrior.was_prone = warrior.prone
        warrior.met = warrior.name in state.bout_of or warrior.name in state.contacts


def retire(state: StylesState, warrior: Warrior, status: Status) -> None:
    warrior.status = status
    state.leave_bout(warrior.name)
    state.changed()
    state.tell(Deed(warrior.name, _FATES[status]))


def _fate(state: StylesState, warrior: Warrior) -> Status | None:
    if warrior.wounds >= warrior.sheet.health:
        return Status.DOWN
    if warrior.grapple >= warrior.sheet.strength:
        return Status.PINNED
    if warrior.running and not warrior.prone:
        pair = state.together(warrior)
        if any(each.order.verb == "flee" for each in pair) and all(e.wounds < e.health for e in pair):
            return Status.FLED
    return Status.YIELDED if warrior.order.yields else None


def _keep_seat(state: StylesState, rider: Warrior) -> None:
    horse = state.carrier(rider)
    if horse.status is Status.DOWN:
        moving.knock_down(state, rider)
    elif rider.status is not horse.status:
        moving.dismount(state, rider, "falls from" if rider.status is Status.DOWN else "gets down from")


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


ROUND = ("orders", "engage", "stock")
STEPS = {
    "orders": give_orders,
    "shots": shots,
    "parting blows": parting_blows,
    "movement": movement,
    "charges": charges,
    "engage": engage,
    "bout": fight_bout,
    "melee": melee,
    "stock": take_stock,
}
