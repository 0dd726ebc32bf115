"""What the grid has against an order, whatever its kind."""

from desktop_app.fight.order import Verb
from desktop_app.grid import paths
from desktop_app.grid.figure import G
from desktop_app.grid.march import allowance
from desktop_app.grid.order import GridOrder
from desktop_app.grid.state import GridState


def why_malformed(state: GridState[G], figure: G, order: GridOrder, verb: Verb) -> str:
    """Why the order makes no sense, such as a target who is not there; empty if it does."""
    if not figure.fighting:
        return "he is out of the fight"
    if order.weapon is not None and not 0 <= order.weapon < len(figure.weapon_names()):
        return "he has no such weapon"
    if missing := [thing for thing in order.drop if thing not in figure.droppable()]:
        return f"he has no {missing[0]} to drop"
    if verb.aim == "place" and order.to is None:
        return "say where"
    if order.to and verb.aim != "place" and not verb.may_walk:
        return f"he cannot both move and {order.label.lower()}"
    if order.to and not state.board.holds(order.to):
        return "that is off the map"
    return _why_not_them(state, figure, order, verb)


def why_stuck(state: GridState[G], figure: G) -> str:
    """Why he cannot move or turn as his order asks; empty if he can."""
    order = figure.order
    if not (order.needs_legs or order.to or order.facing not in (None, figure.facing)):
        return ""
    if figure.rider:
        return f"{figure.name} goes where {figure.rider} rides"
    if figure.prone:
        return "he must stand up first"
    if not order.flees and state.is_rooted(figure):
        return "he cannot move or turn in close combat"
    if order.flees and any(each.held for each in state.together(figure)):
        return "he is held fast, and cannot flee"
    if (order.flees or order.to or order.charges) and not state.pace(figure, running=True):
        return "he is too burdened or hurt to move"
    return ""


def why_not_there(state: GridState[G], figure: G) -> str:
    """Why he cannot get to the place that his order names. One that he only makes for is always allowed."""
    order = figure.order
    if order.to is None or order.to == figure.at or order.destination(state, figure) != order.to:
        return ""
    if state.board.is_solid(order.to):
        return "a wall, a closed door or an obstacle is there"
    taken = [o.name for o in state.overlapping(figure, order.to) if o.fighting and not o.hidden]
    if taken and not order.makes_for:
        return f"{min(taken)} is in the way"
    path = paths.way(state, figure, order.to)
    if path is None:
        return "walls or foes bar the way"
    feet = state.board.cost(path)
    most = state.pace(figure, True) if order.flees else allowance(state, figure, order.may_run)
    if feet <= most or (order.makes_for and not state.is_engaged(figure)):
        return ""
    if not order.flees and state.is_engaged(figure):
        return f"he is engaged, and moves at most {most}' unless he breaks off"
    return f"that is {feet:.0f}' away, and he {'runs' if order.may_run else 'walks'} {most}'"


def _why_not_them(state: GridState[G], figure: G, order: GridOrder, verb: Verb) -> str:
    if verb.aim in ("foe", "foes", "friend") and not order.targets:
        return "say whom"
    several = len(order.targets) > 1
    if len(set(order.targets)) < len(order.targets) or (several and verb.aim in ("foe", "friend")):
        return "he has only one attack"
    for name in order.targets:
        other = state.combatants.get(name)
        if other is None or (other.hidden and other.side != figure.side):
            return "he sees nobody there"
        if not order.can_name(other):
            return f"that cannot be done to {name}" if other.fighting else f"{name} is out of the fight"
        if other.side == figure.side and verb.aim != "friend":
            return f"{name} is on his own side"
    return ""
