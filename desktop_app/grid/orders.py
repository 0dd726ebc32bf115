"""The orders that rulesets on the grid share: taking one, and why one is not allowed."""

from collections.abc import Mapping
from typing import Any, TypeVar

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Verb
from desktop_app.grid import moving, paths
from desktop_app.grid.board import Ground
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.grid.events import Move
from desktop_app.grid.field import Field, Figure, G
from desktop_app.grid.march import FLIGHT, allowance, flees

D = TypeVar("D", bound=Field[Any])

HOLD, WAIT = Order("hold"), Order("wait")
GRID_VERBS = (
    Verb("attack", "Attack", "Walk up to a foe, face him and strike", "foe", may_walk=True),
    Verb("move", "Move", "Walk, and strike whoever is then in reach; or run, and make no attack", "place"),
    Verb("shoot", "Shoot", "Shoot at a foe in sight and in range", "foe", may_walk=True),
    Verb("bash", "Shield bash", "Strike with the shield at +4, to push him back", "foe", may_walk=True),
    Verb("hold", "Hold", "Stand fast, and strike whoever comes in reach"),
    Verb("wait", "Wait", "Make no attack", may_walk=True),
    Verb("stand", "Stand up", "Get up, in place of his next attack"),
    Verb("mount", "Mount", "Walk up to a mount and get on it, in place of an attack", "friend"),
    Verb("dismount", "Dismount", "Get down, in place of an attack"),
    Verb("open", "Open door", "Walk up to a door and open it, in place of an attack", "place"),
    Verb("break_off", "Break off", "Run out of an engagement; foes in reach may strike at his back", "place"),
    Verb("flee", "Flee", "Leave the fight; foes in reach may strike at his back"),
)
_NO_ATTACK = frozenset(("wait", "mount", "dismount", "open", *FLIGHT))
_MOVES = ("move", "charge", "mount", "dismount", "open")


def concerns(field: Field[G], figure: G) -> dict[str, bool]:
    """Whether each of the rarer verbs has anything to do with him."""
    friends = (each for each in field.fighting() if each.side == figure.side)
    return {
        "bash": field.rules.shield_bash and bool(figure.body.shield),
        "stand": figure.prone,
        "mount": not figure.rides and any(_is_larger(each, figure) for each in friends),
        "dismount": bool(figure.rides),
        "open": any(Ground.DOOR in row for row in field.map),
    }


def approach(field: Field[G], figure: G, foe: G) -> Order:
    """The order that takes him to a foe."""
    door = paths.door_in_the_way(field, figure, foe)
    return Order("open", to=door) if door else Order("attack", (foe.name,))


def take_orders(field: Field[G], given: Mapping[str, Order]) -> None:
    """Whoever is not among them waits."""
    fighting = field.fighting()
    for figure in fighting:
        figure.running = False
    for figure in fighting:
        order = given.get(figure.name, WAIT)
        if order.reason and order.reason != figure.order.reason:
            field.explain(figure, order.reason)
        take_order(field, figure, order)


def take_order(field: Field[G], figure: G, order: Order) -> None:
    """Note his order, and do what is free at the start of a segment. `running` must have been cleared."""
    figure.order, figure.acted = order, order.verb in _NO_ATTACK
    if order.weapon is not None and order.weapon != figure.weapon:
        figure.take_in_hand(order.weapon)
        field.rearm(figure)
        field.tell(Deed(figure.name, "changes to", figure.weapon_names()[order.weapon]))
    for thing in order.drop:
        figure.drop(thing)
        field.rearm(figure)
        field.tell(Deed(figure.name, f"drops his {thing}"))
    if order.verb in ("hold", "attack") or figure.rider:
        return
    runs = order.verb == "charge" or flees(figure)
    if order.verb == "move" and order.to and not field.is_engaged(figure):
        runs = paths.length(paths.way(field, figure, order.to) or ()) > field.pace(figure)
    for each in field.together(figure) if runs else ():
        each.running = True


def rehearsal(field: D, name: str, order: Order) -> D:
    """A copy of the fight, in which he has taken this order and everybody else waits."""
    trial = field.copy()
    for each in trial.combatants.values():
        each.order, each.acted, each.running = WAIT, False, False
    take_order(trial, trial.combatants[name], order)
    return trial


def path_taken(trial: Field[G]) -> tuple[Point, ...]:
    return tuple(at for event in trial.events if isinstance(event, Move) for at in event.path[1:])


def why_malformed(field: Field[G], figure: G, order: Order, verbs: Mapping[str, Verb]) -> str:
    """What must be right before the order can so much as be taken."""
    verb = verbs.get(order.verb)
    if not figure.fighting:
        return "he is out of the fight"
    if verb is None:
        return f"there is no order “{order.verb}”"
    if order.weapon is not None and not 0 <= order.weapon < len(figure.weapon_names()):
        return "he has no such weapon"
    if missing := [thing for thing in order.drop if thing not in figure.droppable()]:
        return f"he has no {missing[0]} to drop"
    if verb.aim == "place" and order.to is None:
        return "say where"
    if order.to and verb.aim != "place" and not verb.may_walk:
        return f"he cannot walk anywhere and {verb.label.lower()} too"
    if order.to and not field.board.holds(order.to):
        return "that is off the map"
    if verb.aim in ("foe", "foes", "friend") and not order.targets:
        return "say whom"
    if len(set(order.targets)) < len(order.targets) or (
        len(order.targets) > 1 and verb.aim in ("foe", "friend")
    ):
        return "he has only one attack"
    for name in order.targets:
        other = field.combatants.get(name)
        if other is None or (other.hidden and other.side != figure.side):
            return "he sees nobody there"
        if not other.fighting:
            return f"{name} is out of the fight"
        if other.side == figure.side and verb.aim != "friend":
            return f"{name} is on his own side"
    return ""


def why_not(field: Field[G], figure: G) -> str:
    """What the grid has against an order that he has taken."""
    return _why_stuck(field, figure) or _why_not_verb(field, figure) or _why_not_there(field, figure)


def _why_stuck(field: Field[G], figure: G) -> str:
    order = figure.order
    flight, turns = order.verb in FLIGHT, order.facing not in (None, figure.facing)
    if not (flight or turns or order.to or order.verb in _MOVES):
        return ""
    if figure.rider:
        return f"{figure.name} goes where {figure.rider} rides"
    if figure.prone:
        return "he must stand up first"
    if not flight and field.is_rooted(figure):
        return "he cannot move or turn in close combat"
    if flight and any(each.held for each in field.together(figure)):
        return "he is held fast, and cannot flee"
    if (flight or order.to or order.verb == "charge") and not field.pace(figure, running=True):
        return "he is too burdened or hurt to move"
    return ""


def _why_not_verb(field: Field[G], figure: G) -> str:
    order = figure.order
    match order.verb:
        case "bash" if not field.rules.shield_bash:
            return "the shield bash is off in the house rules"
        case "bash" if not figure.body.shield:
            return "he has no shield free to strike with"
        case "mount" if figure.rides:
            return "he is mounted already"
        case "mount":
            horse = field.combatants[order.targets[0]]
            small = "" if _is_larger(horse, figure) else f"{horse.name} is too small to carry him"
            return moving.why_not_mount(figure, horse) or small
        case "dismount" if not figure.rides:
            return "he is not mounted"
        case "stand" if not figure.prone:
            return "he is standing already"
        case "open" if order.to and field.board.ground(order.to) is not Ground.DOOR:
            return "there is no closed door there"
    return ""


def _why_not_there(field: Field[G], figure: G) -> str:
    order = figure.order
    if order.to is None or order.to == figure.at:
        return ""
    if order.verb == "open":
        return "" if paths.way_to_door(field, figure, order.to) else "there is no way to that door"
    if field.board.is_solid(order.to):
        return "a wall or a closed door is there"
    if taken := [o.name for o in field.overlapping(figure, order.to) if o.fighting and not o.hidden]:
        return f"{min(taken)} is in the way"
    path = paths.way(field, figure, order.to)
    if path is None:
        return "walls or foes bar the way"
    feet, runs = paths.length(path), order.verb in ("move", *FLIGHT)
    most = field.pace(figure, True) if order.verb in FLIGHT else allowance(field, figure, runs)
    if feet <= most:
        return ""
    if order.verb not in FLIGHT and field.is_engaged(figure):
        return f"he is engaged, and moves at most {most}' unless he breaks off"
    return f"that is {feet:.0f}' away, and he {'runs' if runs else 'walks'} {most}'"


def _is_larger(horse: Figure, rider: Figure) -> bool:
    return SIZE_POINTS[horse.body.size] > SIZE_POINTS[rider.body.size]
