"""Shots: range, reloading and ammunition, and who shoots first."""

from math import dist

from desktop_app.core.units import feet
from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking
from desktop_app.grid import crowd, moving
from desktop_app.grid.bearing import REAR, bearing
from desktop_app.grid.blows import take_attack
from desktop_app.rulesets.styles.blow import blow, can_do, range_penalty
from desktop_app.rulesets.styles.bouts import roll_initiative
from desktop_app.rulesets.styles.sheet import Harm, Style
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import Hit, deal, strike


def why_not_ready(state: StylesState, warrior: Warrior) -> str:
    if warrior.in_hand.missile is None:
        return "he has no missile weapon in hand"
    if warrior.shots_left(warrior.in_hand) == 0:
        return "he has no shots left"
    if state.is_engaged(warrior):
        return "he is engaged, and cannot shoot"
    if warrior.ready_at > state.segment:
        return f"he cannot shoot again until segment {warrior.ready_at}"
    return "he must stand up first" if warrior.prone and warrior.was_prone else ""


def why_no_shot_at(state: StylesState, warrior: Warrior, foe: Warrior) -> str:
    if warrior.in_hand.missile and range_penalty(warrior, foe) is None:
        reach = int(feet(warrior.in_hand.missile.range_m))
        return f"{foe.name} is {dist(warrior.at, foe.at):.0f}' away, and the range is {reach}'"
    if not state.board.clear(warrior.at, foe.at):
        return f"a wall is between him and {foe.name}"
    facing = warrior.order.facing
    return f"{foe.name} is behind him" if facing and bearing(warrior.at, facing, foe.at) in REAR else ""


def take_aim(state: StylesState) -> dict[str, Warrior]:
    """Turn everybody who can shoot as he was ordered. Returns each one's target."""
    aims = {}
    for warrior in state.fighting():
        order = warrior.order
        foe = state.combatants.get(order.targets[0]) if order.verb == "shoot" and order.targets else None
        if foe and not (why_not_ready(state, warrior) or why_no_shot_at(state, warrior, foe)):
            state.face(warrior, order.facing or moving.facing_toward(warrior, foe.at))
            aims[warrior.name] = foe
    return aims


def shots(state: StylesState) -> Asking[None]:
    """All shoot at once, but for the slower of two who aim at each other."""
    aims, slower = take_aim(state), []
    for name, foe in aims.items():
        warrior = state.combatants[name]
        if aims.get(foe.name) is warrior and state.numbers[name] < state.numbers[foe.name]:
            quicker = yield from roll_initiative(state, warrior, foe, Style.MISSILE)
            slower += [each.name for each in (warrior, foe) if quicker and each.name != quicker]
    yield from _volley(state, {name: foe for name, foe in aims.items() if name not in slower})
    for name in slower:
        if state.combatants[name].ready_at > state.segment:
            state.tell(Deed(name, "is hit before he can shoot"))
            del aims[name]
    yield from _volley(state, {name: aims[name] for name in slower if name in aims})


def _volley(state: StylesState, aims: dict[str, Warrior]) -> Asking[None]:
    swings, strays = [], []
    for name, foe in aims.items():
        warrior = state.combatants[name]
        weapon = warrior.in_hand
        assert weapon.missile
        take_attack(state, warrior)
        warrior.ready_at = state.segment + weapon.missile.rof
        warrior.shots = warrior.shots | {weapon.name: warrior.shots.get(weapon.name, 0) + 1}
        victim = yield from crowd.stray(state, warrior, foe)
        made = blow(state, warrior, victim or foe, Style.MISSILE, Style.MISSILE)
        if made and not victim:
            swings.append([made])
        elif made and can_do(state, made, Harm.WOUND):
            strays.append(Hit(made, None))
    yield from deal(state, strays, [])
    yield from strike(state, swings)
