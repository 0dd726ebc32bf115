"""Charges: a straight run, and then one attack between the two, by the longer weapon."""

from math import dist

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking
from desktop_app.grid import moving, paths
from desktop_app.rulesets.styles.blow import Blow, blow
from desktop_app.rulesets.styles.bouts import next_holder, pair_off
from desktop_app.rulesets.styles.room import Room
from desktop_app.rulesets.styles.sheet import Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import strike


def why_not_charge(state: StylesState, warrior: Warrior, foe: Warrior) -> str:
    if warrior.arm.value(Style.CHARGE) is None:
        return f"{warrior.arm.name} cannot be used in a charge"
    spot = None if state.reaches(warrior, foe) else paths.straight_run(state, warrior, foe)
    if spot is None and not state.reaches(warrior, foe):
        return f"there is no straight, clear run at {foe.name}"
    run, least, most = dist(warrior.at, spot or warrior.at), state.rules.charge_ft, state.pace(warrior, True)
    if run < least:
        return f"a charge needs a run of {least}', and this one is {int(run)}'"
    return f"{foe.name} is a run of {run:.0f}' away, and he runs {most}'" if run > most else ""


def run_in(state: StylesState, chargers: list[tuple[Warrior, Warrior]]) -> set[str]:
    """Move the chargers. Returns those who are stopped where they stand: the chargers and their targets."""
    able = {w.name for w, foe in chargers if not why_not_charge(state, w, foe)}
    stopped: set[str] = set()
    for warrior, foe in chargers:
        if warrior.name in stopped:
            continue  # somebody has reached him first
        pair = [(warrior, foe)]
        mutual = foe.name in able and foe.name not in stopped and foe.order.targets == (warrior.name,)
        if warrior.name in able and mutual:
            _meet_halfway(state, warrior, foe)
            pair.append((foe, warrior))
        elif why_not_charge(state, warrior, foe):
            warrior.running = False
            state.tell(Deed(warrior.name, "finds no run for a charge at", foe.name))
            continue
        for each, target in pair:
            if not state.reaches(each, target) and (spot := paths.straight_run(state, each, target)):
                moving.follow(state, each, [each.at, spot], state.pace(each, True) + 1, "charges")
            state.face(each, moving.facing_toward(each, target.at))
            each.charging = state.reaches(each, target)
            stopped |= {one.name for side in (each, target) for one in state.together(side)}
    return stopped


def _meet_halfway(state: StylesState, one: Warrior, other: Warrior) -> None:
    gap = dist(one.at, other.at) - state.reach(one, other.width)
    for each, foe in ((one, other), (other, one)):
        share = state.pace(each, True) / (state.pace(each, True) + state.pace(foe, True))
        moving.follow(state, each, [each.at, foe.at], gap * share, "charges")


def first_blows(state: StylesState, charger: Warrior, target: Warrior) -> list[Blow]:
    """The pair's only attack; or both, when they charge each other with equal weapons."""
    mutual = target.charging and target.order.targets == (charger.name,)
    guard = Style.CHARGE if mutual or charger.rides else Style.DUEL
    onset = blow(state, charger, target, Style.CHARGE, guard)
    ready = not (target.acted or target.prone or state.in_close(target)) and state.can_strike(target, charger)
    counter = blow(state, target, charger, guard, Style.CHARGE) if ready else None
    longer = target.arm.length_ft - charger.arm.length_ft
    made = [counter] if counter and longer > 0 else [onset, counter] if mutual and not longer else [onset]
    return [each for each in made if each]


def charges(state: StylesState) -> Asking[None]:
    pair_off(state)
    room, blows, pairs = Room(state), list[Blow](), []
    for charger in state.fighting():
        target = state.combatants.get(charger.order.targets[0]) if charger.charging else None
        if target is None or charger.acted or not state.can_strike(charger, target):
            continue
        if not room.has(charger, target):
            state.tell(Deed(charger.name, "finds no room to strike at", target.name))
            continue
        room.take(charger, target)
        made = first_blows(state, charger, target)
        for each in (charger, *(one.attacker for one in made)):
            each.acted = True
        # One who charges somebody else keeps that attack; one in close combat keeps his turn there.
        target.acted |= not state.in_close(target) and not (
            target.charging and target.order.targets != (charger.name,)
        )
        blows += made
        pairs.append((charger, target, made))
    hits = yield from strike(state, [[each] for each in blows])
    for charger, target, made in pairs:
        bout = state.bout_of.get(charger.name)
        if bout and not bout.close and target.name in bout.members:
            striker = made[0].attacker.name if len(made) == 1 else ""
            own = [hit for hit in hits if hit.blow.attacker.name in bout.members]
            bout.holder, bout.fought = next_holder((bout.lone, bout.leader), striker, own), state.segment
    for warrior in state.fighting():
        warrior.acted |= warrior.charging
        warrior.charging = False
