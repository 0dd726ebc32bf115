"""Going down, yielding and flight, at the end of a segment."""

from desktop_app.fight.events import Deed
from desktop_app.fight.state import Status
from desktop_app.grid import moving
from desktop_app.grid.field import Field
from desktop_app.grid.figure import G

_FATES = {
    Status.DOWN: "is down",
    Status.PINNED: "is pinned",
    Status.YIELDED: "yields",
    Status.FLED: "has fled",
}


def own_choice(field: Field[G], figure: G) -> Status | None:
    """How he leaves the fight by his order, or his rider's, if he does."""
    if figure.running and not figure.prone:
        pair = field.together(figure)
        if any(each.order.leaves for each in pair) and all(each.wounds < each.health for each in pair):
            return Status.FLED
    return Status.YIELDED if figure.order.yields else None


def retire(field: Field[G], figure: G, status: Status) -> None:
    figure.status = status
    field.changed()
    field.tell(Deed(figure.name, _FATES[status]))


def keep_seat(field: Field[G], rider: G) -> None:
    """A rider and his mount part when only one of them is out."""
    horse = field.carrier(rider)
    if horse.status is Status.DOWN:
        moving.knock_down(field, rider)
    elif rider.status is not horse.status:
        moving.dismount(field, rider, "falls from" if rider.status is Status.DOWN else "gets down from")
