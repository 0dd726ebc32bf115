"""Walking, turning, mounting and opening doors."""

from math import dist

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.events import Deed
from desktop_app.grid import paths
from desktop_app.grid.bearing import FRONT, direction
from desktop_app.grid.body import SIZE_POINTS, WIDTH_FT
from desktop_app.grid.events import Moved
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState

ARMS_LENGTH_FT = 5  # to a door or to something on the ground


def follow(
    state: GridState[G],
    figure: G,
    path: paths.Path | None,
    feet: float,
    how: str = "walks",
    halts: bool = True,
) -> float:
    """Go as far along the path as he can, and return the feet that it took. He does not turn."""
    taken = paths.cut_short(state, figure, path, feet, halts) if path and feet >= 1 else []
    if len(taken) < 2 or taken[-1] == figure.at:
        return 0
    state.put(figure, taken[-1])
    state.tell(Moved(figure.name, how, tuple(taken)))
    return state.board.cost(taken)


def go_to(state: GridState[G], figure: G, goal: Point, feet: float, how: str = "walks") -> float:
    path = paths.way(state, figure, goal)
    if path is None and not state.board.is_solid(goal) and (route := state.board.route(figure.at, goal)):
        path = [figure.at, *route]  # foes have closed the way since he was given the order
    return follow(state, figure, path, feet, how)


def close_on(
    state: GridState[G], figure: G, other: G, feet: float, how: str = "walks", halts: bool = True
) -> float:
    """Go toward `other` until he is in reach."""
    # Those who wait at the back of a crowd would search in vain, segment after segment.
    stuck = ("stuck", figure.name, other.name, feet, halts)
    if feet < 1 or stuck in state.memo or state.reaches(figure, other):
        return 0
    gone = follow(state, figure, paths.way_to_reach(state, figure, other, feet), feet, how, halts)
    if not gone:
        state.memo[stuck] = True
    return gone


def run_away(state: GridState[G], figure: G, feet: int) -> None:
    """Run straight, whichever way leaves him furthest from his foes."""
    foes = [foe.at for foe in state.foes(figure)] or [figure.at]
    runs = paths.straight_runs(state, figure, feet)
    best = max(runs, key=lambda run: min(dist(run[-1], foe) for foe in foes))
    if follow(state, figure, best, feet, "runs"):
        state.face(figure, direction(best[0], best[-1]))


def turns_freely(state: GridState[G], figure: G) -> bool:
    """Not while a foe who has him in reach is in his front: then turning costs his attack."""
    for each in state.together(figure):
        for foe in state.engaging(each):
            if each.bearing(foe) in FRONT and state.reaches(foe, each):
                return False
    return True


def sole_foe(state: GridState[G], figure: G) -> G | None:
    """The one with whom he is engaged, if there is no other. A rider and his mount count as one."""
    foes = [foe for each in state.together(figure) for foe in state.engaging(each)]
    return foes[0] if foes and all(foe.at == foes[0].at for foe in foes) else None


def turn_due(state: GridState[G], figure: G) -> Facing | None:
    """One who has a single foe turns with him for free, unless his order says how to face."""
    order = figure.order
    if order.facing or order.flees or figure.prone or figure.rider or state.is_surprised(figure):
        return None
    foe = sole_foe(state, figure)
    if foe is None or not figure.bearing(foe) or state.is_rooted(figure):
        return None
    return direction(figure.at, foe.at)


def turn_with_foe(state: GridState[G], figure: G) -> None:
    if facing := turn_due(state, figure):
        state.face(figure, facing)


def facing_toward(figure: G, at: Point) -> Facing:
    return figure.facing if at == figure.at else direction(figure.at, at)


def knock_down(state: GridState[G], figure: G) -> None:
    """Make him prone. A rider falls out of the saddle; a mount that falls throws him."""
    thrown = state.combatants[figure.rider] if figure.rider else figure
    if thrown.rides:
        dismount(state, thrown, "is thrown from")
    figure.prone = thrown.prone = True
    state.changed()


def stand_up(state: GridState[G], figure: G) -> None:
    figure.prone = False
    state.put(figure, paths.nearest_room(state, figure))
    state.tell(Deed(figure.name, "stands up"))


def why_not_mount(rider: G, horse: G) -> str:
    if horse is rider or horse.side != rider.side:
        return f"{horse.name} is not a friend who can carry him"
    if rider.rider or horse.mounted or horse.rider not in ("", rider.name):
        return f"{rider.name if rider.rider else horse.name} already rides or is ridden"
    if SIZE_POINTS[horse.body.size] < SIZE_POINTS[rider.body.size]:
        return f"{horse.name} is too small to carry him"
    return ""


def seat(state: GridState[G], rider: G, horse: G) -> None:
    rider.rides, horse.rider = horse.name, rider.name
    rider.width = horse.width
    state.put(horse, horse.at)
    state.face(horse, horse.facing)
    state.rearm(horse)


def dismount(state: GridState[G], rider: G, how: str = "gets down from") -> None:
    horse = state.carrier(rider)
    rider.rides = horse.rider = ""
    rider.width = WIDTH_FT[rider.body.size]
    state.put(rider, paths.nearest_room(state, rider))
    state.rearm(horse)
    state.tell(Deed(rider.name, how, horse.name))


def open_door(state: GridState[G], figure: G, at: Point) -> None:
    """Open the door at that place, if he is near enough to it."""
    door = state.board.door_at(at)
    if door and not door.is_open and door.feet_from(figure.at) <= ARMS_LENGTH_FT:
        state.map = door.swung(state.map, is_open=True)
        state.forget()
        state.tell(Deed(figure.name, "opens the door"))
