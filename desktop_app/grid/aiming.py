"""Whom a fighter can get at with a blow or a shot."""

from math import ceil, dist, inf

from desktop_app.fight.encounter import Facing
from desktop_app.grid import crowd, moving, paths
from desktop_app.grid.bearing import REAR, bearing
from desktop_app.grid.blows import open_to
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState


def why_out_of_sight(
    state: GridState[G], figure: G, other: G, feet: float = inf, facing: Facing | None = None
) -> str:
    """For a shot, a spell or a breath, which carries so many feet. He turns, unless he keeps a `facing`."""
    apart = dist(figure.at, other.at)
    if apart > feet:
        return f"{other.name} is {apart:.0f}' away, and the range is {int(feet)}'"
    if not state.board.clear(figure.at, other.at):
        return f"a wall is between him and {other.name}"
    return f"{other.name} is behind him" if facing and bearing(figure.at, facing, other.at) in REAR else ""


def named(state: GridState[G], figure: G) -> list[G]:
    """The targets of his order who are still in the fight."""
    found = (state.combatants.get(name) for name in figure.order.targets)
    return [each for each in found if each and each.fighting]


def nearest_in_sight(state: GridState[G], figure: G, feet: float, facing: Facing | None = None) -> G | None:
    foes = state.nearest_first(figure, state.foes(figure))
    return next((foe for foe in foes if not why_out_of_sight(state, figure, foe, feet, facing)), None)


def target_in_sight(state: GridState[G], figure: G, feet: float) -> G | None:
    """Whom he shoots at. If that foe is gone he takes the nearest, but never at the risk of a friend."""
    facing = figure.order.facing
    for foe in named(state, figure):
        if not why_out_of_sight(state, figure, foe, feet, facing):
            return foe
    other = nearest_in_sight(state, figure, feet, facing)
    return None if other is None or endangers_friends(state, figure, other) else other


def endangers_friends(state: GridState[G], figure: G, foe: G) -> bool:
    return any(each.side == figure.side for each in crowd.bystanders(state, figure, foe))


def opponent(state: GridState[G], figure: G) -> G | None:
    """Whom he strikes: the one whom his order names, or failing him the nearest that he can."""
    foes = open_to(state, figure)
    return next((foe for foe in foes if foe.name in figure.order.targets), foes[0] if foes else None)


def nearest_foe(state: GridState[G], figure: G) -> G | None:
    near = open_to(state, figure) or state.engaging(figure)
    return near[0] if near else paths.nearest_foe(state, figure, state.foes(figure))


def shortfall(state: GridState[G], figure: G, foe: G | None) -> str:
    """Why he does not reach the foe whom he has made for."""
    if foe is None or state.reaches(figure, foe):
        return ""
    short = ceil(dist(figure.at, foe.at) - state.reach(figure, foe.width))
    return f"he ends {short}' short of {foe.name}" if short > 0 else f"a wall keeps him from {foe.name}"


def take_aim(state: GridState[G], figure: G) -> G | None:
    """Turn him to face whom he is to shoot, and return that foe; None if he has no shot."""
    if figure.acted or not figure.order.shoots or state.why_no_shot(figure):
        return None
    if foe := target_in_sight(state, figure, figure.in_hand.carries_ft):
        state.face(figure, figure.order.facing or moving.facing_toward(figure, foe.at))
    return foe
