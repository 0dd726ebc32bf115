"""Going down, yielding and flight, at the end of a segment."""

from desktop_app.fight.events import Deed
from desktop_app.fight.state import Status
from desktop_app.grid import moving
from desktop_app.grid.figure import G
from desktop_app.grid.state import GridState

_FATES = {
    Status.DOWN: "is down",
    Status.PINNED: "is pinned",
    Status.YIELDED: "yields",
    Status.FLED: "has fled",
}


def own_choice(state: GridState[G], figure: G) -> Status | None:
    """The status that his order, or his rider's, leaves him with, if it takes him out."""
    if figure.running and not figure.prone:
        pair = state.together(figure)
        if any(each.order.leaves for each in pair) and all(each.wounds < each.health for each in pair):
            return Status.FLED
    return Status.YIELDED if figure.order.yields else None


def retire(state: GridState[G], figure: G, status: Status) -> None:
    figure.status = status
    state.changed()
    state.tell(Deed(figure.name, _FATES[status]))


def keep_seat(state: GridState[G], rider: G) -> None:
    """A rider and his mount part when only one of them is out."""
    horse = state.carrier(rider)
    if horse.status is Status.DOWN:
        moving.knock_down(state, rider)
    elif rider.status is not horse.status:
        moving.dismount(state, rider, "falls from" if rider.status is Status.DOWN else "gets down from")
