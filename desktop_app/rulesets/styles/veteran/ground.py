"""Where he can go, and where he had better not stand."""

from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import Ground
from desktop_app.grid import paths
from desktop_app.grid.bearing import FRONT, ahead, bearing, direction
from desktop_app.grid.march import allowance
from desktop_app.grid.pushback import PUSH_FT
from desktop_app.rulesets.styles.state import StylesState, Warrior


def can_go(state: StylesState, warrior: Warrior, to: Point, feet: float) -> bool:
    """Whether an order to go there would be allowed, and no foe would halt him on the way."""
    if state.board.is_solid(to) or any(o.fighting and not o.hidden for o in state.overlapping(warrior, to)):
        return False
    return paths.can_arrive(state, warrior, to, feet)


def over_a_drop(state: StylesState, at: Point, pusher: Point, feet: int = PUSH_FT) -> bool:
    """Whether a push from that side would send somebody there down stairs or a drop."""
    end = ahead(at, direction(pusher, at), feet)
    return state.board.ground(end) is Ground.STAIRS and state.board.passable(at, end)


def off_the_brink(state: StylesState, warrior: Warrior, foe: Warrior) -> Point | None:
    """In a duel: a step round the foe, if a push would now send him over a drop and then would not."""
    if not (state.rules.pushback and over_a_drop(state, warrior.at, foe.at)):
        return None
    feet = allowance(state, warrior)
    for to in paths.spots_in_reach(state, warrior, foe):
        if dist(to, warrior.at) > feet:
            break
        facing_him = bearing(to, warrior.facing, foe.at) in FRONT
        if facing_him and not over_a_drop(state, to, foe.at) and can_go(state, warrior, to, feet):
            return to
    return None
