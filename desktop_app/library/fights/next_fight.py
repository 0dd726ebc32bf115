"""What follows a fight: a rematch; and where a newcomer to one goes."""

from itertools import product
from math import dist, inf
from typing import Any

from msgspec.structs import replace

from desktop_app.fight.encounter import Entrant, Facing, Point, Setup
from desktop_app.fight.state import Combatant, State
from desktop_app.grid.bearing import direction
from desktop_app.grid.board import middle_of
from desktop_app.grid.paths import length
from desktop_app.grid.state import GridState

_POSTS_TRIED = 100
_APPROACH_FT = 40  # from the others, for a side that has no place of its own yet


def rematch(setup: Setup[Any], state: State[Any], swapped: bool = False) -> Setup[Any]:
    """The same start, played by whoever played at the end. `swapped` passes each side to another player."""
    entrants = [played_as(each, state.combatants.get(each.name, each)) for each in setup.encounter.combatants]
    if swapped:
        leaders: dict[str, Entrant] = {}
        for each in sorted(entrants, key=lambda entrant: not entrant.player):
            leaders.setdefault(each.side, each)
        sides = list(dict.fromkeys(each.side for each in entrants))
        entrants = [played_as(each, leaders[sides[sides.index(each.side) - 1]]) for each in entrants]
    return _with(setup, entrants)


def arrival(state: GridState[Any], side: str) -> tuple[Point, Facing]:
    """Where a newcomer goes: by his own side, or else a little way from the others, facing them."""
    everybody = state.fighting() or list(state.combatants.values())
    if friend := next((each for each in everybody if each.side == side), None):
        return friend.at, friend.facing
    board = state.board
    squares = product(range(board.width), range(board.height))
    posts = [post for post in map(middle_of, squares) if not board.is_solid(post)] or [(0, 0)]
    foe = everybody[0].at if everybody else posts[0]
    near = sorted(posts, key=lambda post: abs(dist(post, foe) - _APPROACH_FT))[:_POSTS_TRIED]
    routes = ((post, board.unlocked.route(post, foe)) for post in near)
    feet = {post: abs(length([post, *route]) - _APPROACH_FT) if route else inf for post, route in routes}
    at = min(feet, key=feet.__getitem__)
    return at, direction(at, foe)


def played_as(entrant: Entrant, model: Entrant | Combatant) -> Entrant:
    return replace(entrant, player=model.player, real_dice=model.real_dice, tactics=model.tactics)


def _with(setup: Setup[Any], entrants: list[Entrant]) -> Setup[Any]:
    return replace(setup, encounter=replace(setup.encounter, combatants=tuple(entrants)))
