"""Whom a fighter can get at with a blow or a shot."""

from math import ceil, dist

from desktop_app.grid import crowd, moving, paths
from desktop_app.grid.bearing import REAR, bearing
from desktop_app.grid.blows import open_to
from desktop_app.grid.field import Field, G


def why_out_of_sight(field: Field[G], figure: G, other: G, feet: int | None = None) -> str:
    """For a shot, a spell or a breath, which carries so many feet. He turns, unless told how to face."""
    apart, facing = dist(figure.at, other.at), figure.order.facing
    if feet is not None and apart > feet:
        return f"{other.name} is {apart:.0f}' away, and the range is {feet}'"
    if not field.board.clear(figure.at, other.at):
        return f"a wall is between him and {other.name}"
    return f"{other.name} is behind him" if facing and bearing(figure.at, facing, other.at) in REAR else ""


def named(field: Field[G], figure: G) -> list[G]:
    """Those whom his order names, and who are still in the fight."""
    found = (field.combatants.get(name) for name in figure.order.targets)
    return [each for each in found if each and each.fighting]


def nearest_mark(field: Field[G], figure: G, feet: int | None) -> G | None:
    foes = field.nearest_first(figure, field.foes(figure))
    return next((foe for foe in foes if not why_out_of_sight(field, figure, foe, feet)), None)


def mark(field: Field[G], figure: G, feet: int | None) -> G | None:
    """Whom he shoots at. If that foe is gone he takes the nearest, but never at the risk of a friend."""
    for foe in named(field, figure):
        if not why_out_of_sight(field, figure, foe, feet):
            return foe
    other = nearest_mark(field, figure, feet)
    return None if other is None or endangers_friends(field, figure, other) else other


def endangers_friends(field: Field[G], figure: G, foe: G) -> bool:
    return any(each.side == figure.side for each in crowd.bystanders(field, figure, foe))


def opponent(field: Field[G], figure: G) -> G | None:
    """Whom he strikes: the one whom his order names, or failing him the nearest that he can."""
    foes = open_to(field, figure)
    return next((foe for foe in foes if foe.name in figure.order.targets), foes[0] if foes else None)


def nearest_foe(field: Field[G], figure: G) -> G | None:
    near = open_to(field, figure) or field.engaging(figure)
    return near[0] if near else paths.nearest_foe(field, figure, field.foes(figure))


def shortfall(field: Field[G], figure: G, foe: G | None) -> str:
    """Why he does not reach the foe whom he has made for."""
    if foe is None or field.reaches(figure, foe):
        return ""
    short = ceil(dist(figure.at, foe.at) - field.reach(figure, foe.width))
    return f"he ends {short}' short of {foe.name}" if short > 0 else f"a wall keeps him from {foe.name}"


def face_mark(field: Field[G], figure: G, feet: int | None) -> None:
    foe = mark(field, figure, feet)
    if foe and not figure.order.facing:
        field.face(figure, moving.facing_toward(figure, foe.at))


def risk_of_straying(field: Field[G], figure: G, foe: G) -> str:
    chance = crowd.stray_chance(crowd.bystanders(field, figure, foe))
    whom = "a friend or foe" if endangers_friends(field, figure, foe) else "another foe"
    return f"{chance}% to hit {whom} in that square instead" if chance else ""
