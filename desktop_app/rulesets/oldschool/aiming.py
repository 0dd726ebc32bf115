"""Whom a fighter can get at, and whom he goes for when his turn comes."""

from math import dist

from msgspec.structs import replace

from desktop_app.grid import crowd, paths
from desktop_app.grid.bearing import REAR, bearing
from desktop_app.grid.blows import open_to
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier


def why_not_ready(state: SchoolState, soldier: Soldier) -> str:
    if not soldier.in_hand.range_ft:
        return "he has no missile weapon in hand"
    if soldier.shots_left(soldier.in_hand) == 0:
        return "he has no shots left"
    engaged = state.is_engaged(soldier) and not state.rules.shoot_engaged
    return "he is engaged, and cannot shoot" if engaged else ""


def why_out_of_sight(state: SchoolState, soldier: Soldier, other: Soldier, feet: int | None = None) -> str:
    """For a shot, a spell or a breath, which carries so many feet. He turns, unless told how to face."""
    apart, facing = dist(soldier.at, other.at), soldier.order.facing
    if feet is not None and apart > feet:
        return f"{other.name} is {apart:.0f}' away, and the range is {feet}'"
    if not state.board.clear(soldier.at, other.at):
        return f"a wall is between him and {other.name}"
    return f"{other.name} is behind him" if facing and bearing(soldier.at, facing, other.at) in REAR else ""


def named(state: SchoolState, soldier: Soldier) -> list[Soldier]:
    """Those whom his order names, and who are still in the fight."""
    found = (state.combatants.get(name) for name in soldier.order.targets)
    return [each for each in found if each and each.fighting]


def nearest_mark(state: SchoolState, soldier: Soldier, feet: int | None) -> Soldier | None:
    foes = state.nearest_first(soldier, state.foes(soldier))
    return next((foe for foe in foes if not why_out_of_sight(state, soldier, foe, feet)), None)


def mark(state: SchoolState, soldier: Soldier, feet: int | None) -> Soldier | None:
    """Whom he shoots at. If that foe is gone he takes the nearest, but never at the risk of a friend."""
    for foe in named(state, soldier):
        if not why_out_of_sight(state, soldier, foe, feet):
            return foe
    other = nearest_mark(state, soldier, feet)
    return None if other is None or endangers_friends(state, soldier, other) else other


def endangers_friends(state: SchoolState, soldier: Soldier, foe: Soldier) -> bool:
    return any(each.side == soldier.side for each in crowd.bystanders(state, soldier, foe))


def opponent(state: SchoolState, soldier: Soldier) -> Soldier | None:
    """Whom he strikes: the one whom his order names, or failing him the nearest that he can."""
    foes = open_to(state, soldier)
    return next((foe for foe in foes if foe.name in soldier.order.targets), foes[0] if foes else None)


def nearest_foe(state: SchoolState, soldier: Soldier) -> Soldier | None:
    near = open_to(state, soldier) or state.engaging(soldier)
    return near[0] if near else paths.nearest_foe(state, soldier, state.foes(soldier))


def look_again(state: SchoolState, soldier: Soldier) -> None:
    """If the foe whom he was to walk up to has fallen, he makes for the nearest."""
    if soldier.order.verb in ("attack", "bash") and not named(state, soldier):
        foe = nearest_foe(state, soldier)
        soldier.order = replace(soldier.order, targets=(foe.name,) if foe else ())
