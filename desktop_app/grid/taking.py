"""Taking orders at the start of a segment, and finishing them at its end."""

from collections.abc import Mapping
from typing import Any, TypeVar

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Orders
from desktop_app.grid.field import Field
from desktop_app.grid.figure import Figure, G
from desktop_app.grid.order import WAIT, GridOrder

D = TypeVar("D", bound=Field[Any])


def ask_for_orders(field: Field[G]) -> Asking[None]:
    take_orders(field, (yield Orders(field.awake(field.fighting()))))


def take_orders(field: Field[G], given: Mapping[str, Any]) -> None:
    """Whoever is not among them waits."""
    fighting = field.fighting()
    for figure in fighting:
        figure.running = False
    for figure in fighting:
        order = given.get(figure.name, WAIT)
        if order.reason and order.reason != figure.order.reason:
            field.explain(figure, order.reason)
        _take(field, figure, order)


def rehearsal(field: D, name: str, order: GridOrder) -> D:
    """A copy of the fight, in which he has taken this order and everybody else waits."""
    trial = field.copy()
    take_orders(trial, {name: order})
    return trial


def finish_orders(field: Field[G]) -> None:
    for figure in field.fighting():
        figure.order.finish(field, figure)
        if figure.ready_at > field.segment:
            field.last_deed = field.segment  # reloading is no stalemate


def wants_weapon_back(figure: Figure[Any]) -> bool:
    """Whether his order is for a weapon that he has put away."""
    return figure.order.weapon is not None and figure.has_put_away(figure.order.weapon)


def take_back(field: Field[G], figure: G) -> None:
    """Drawing a weapon is free, but this costs his attack."""
    figure.acted = True
    figure.take_in_hand(figure.order.weapon or 0)
    field.rearm(figure)
    field.tell(Deed(figure.name, "spends an attack on taking back his", figure.in_hand.name))


def _take(field: Field[G], figure: G, order: GridOrder) -> None:
    figure.order = order
    figure.acted = not order.attacks
    if wants_weapon_back(figure):
        if not field.waits_for_turn(figure):
            take_back(field, figure)
    elif order.weapon is not None and order.weapon != figure.weapon:
        figure.take_in_hand(order.weapon)
        field.rearm(figure)
        field.tell(Deed(figure.name, "changes to", figure.in_hand.name))
    for thing in order.drop:
        figure.drop(thing)
        field.rearm(figure)
        field.tell(Deed(figure.name, f"drops his {thing}"))
    if order.runs(field, figure) and not (figure.rider or figure.prone or figure.held):
        for each in field.together(figure):
            each.running = True
