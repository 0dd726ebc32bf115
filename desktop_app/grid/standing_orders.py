"""How an order from an earlier segment goes on, until it is done."""

from collections.abc import Iterator
from math import dist

from desktop_app.fight.encounter import Point
from desktop_app.grid.figure import G
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import HOLD, Attack, Go, Hold, Mount, Move, Open
from desktop_app.grid.state import GridState


def ways_on(state: GridState[G], figure: G, order: GridOrder) -> Iterator[GridOrder]:
    """What he might do about it now, the best first. It is done when none of them is allowed."""
    known = {foe.name for foe in state.foes(figure)}
    foes = tuple(name for name in order.targets if name in known)
    if isinstance(order, Hold):
        yield HOLD
    elif isinstance(order, Go) and order.to and order.facing:  # he has a place in a formation to keep
        if not _has_arrived(state, figure, order.to):
            yield Go(to=order.to, facing=order.facing)
        yield HOLD
    elif isinstance(order, Move) and order.to:
        if not (_has_arrived(state, figure, order.to) or state.is_engaged(figure)):
            yield Go(to=order.to, facing=order.facing)
    elif isinstance(order, Mount | Open):
        yield type(order)(order.targets, order.to)
    elif order.shoots and foes:
        yield type(order)(foes)
        if figure.ready_at > state.segment and state.is_free_to_shoot(figure):
            yield HOLD  # while he reloads
    elif (order.strikes or order.charges) and foes:
        if not (order.charges or order.bashes):
            yield type(order)(foes, amounts=order.amounts if foes == order.targets else ())
        yield Attack(foes[:1])


def _has_arrived(state: GridState[G], figure: G, place: Point) -> bool:
    """If somebody else has taken the place, beside it will do."""
    is_beside = dist(figure.at, place) <= 2 * figure.width
    return figure.at == place or (is_beside and not state.has_room(figure, place))
