"""Who sees whom: for the players' view, and for those who are unaware."""

from collections.abc import Iterable
from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.grid.figure import G
from desktop_app.grid.paths import length
from desktop_app.grid.state import GridState

ALARM_FT = 60  # so far round the walls, a shout is heard


def sees(state: GridState[G], figure: G, at: Point) -> bool:
    """He looks about him, so his facing does not matter."""
    return state.board.clear(figure.at, at)


def lookouts(state: GridState[G], side: str = "") -> list[G]:
    """Those through whose eyes the players see: that side, or those that the user plays, or everybody."""
    sides = {side} if side else {each.side for each in state.combatants.values() if each.player}
    own = [each for each in state.combatants.values() if each.side in sides or not sides]
    return [each for each in own if each.fighting] or own


def is_shown(state: GridState[G], at: Point, eyes: Iterable[G]) -> bool:
    """Whether they see that place, or the game master has revealed it."""
    x, y = at
    return any(west <= x < east and north <= y < south for west, north, east, south in state.revealed) or any(
        sees(state, each, at) for each in eyes
    )


def in_sight_of(state: GridState[G], side: str) -> GridState[G]:
    """A copy with only that side, and the foes whom it is shown."""
    known, eyes = state.seen_by(side), lookouts(state, side)
    known.combatants = {
        name: each
        for name, each in known.combatants.items()
        if each.side == side or is_shown(state, each.at, eyes)
    }
    return known


def wake(state: GridState[G]) -> None:
    """One who is unaware wakes on seeing a foe, or when a friend near him does and shouts."""
    fighting = state.fighting()
    sleepers = [each for each in fighting if each.unaware]
    if not sleepers:
        return
    sides = {each.side for each in sleepers}
    seeing = [
        each
        for each in fighting
        if each.side in sides and (any(sees(state, each, foe.at) for foe in state.foes(each)))
    ]
    for figure in sleepers:
        if any(
            each is figure or (each.side == figure.side and _hears(state, figure, each)) for each in seeing
        ):
            figure.unaware = False
            state.changed()
            state.tell(Deed(figure.name, "is alerted"))


def _hears(state: GridState[G], figure: G, friend: G) -> bool:
    if dist(figure.at, friend.at) > ALARM_FT:
        return False
    route = state.board.route(figure.at, friend.at)
    return route is not None and length([figure.at, *route]) <= ALARM_FT
