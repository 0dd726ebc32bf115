"""What every ruleset on the grid does, at the end of a segment, about those who leave the fight."""

from collections.abc import Iterable

from desktop_app.grid.figure import G
from desktop_app.grid.leaving import keep_seat, own_choice, retire
from desktop_app.grid.state import GridState


def retire_the_willing(state: GridState[G], figures: Iterable[G]) -> None:
    """Take out of the fight those of them who flee or yield by their own order."""
    for figure in figures:
        if fate := own_choice(state, figure):
            retire(state, figure, fate)


def keep_seats(state: GridState[G], figures: Iterable[G]) -> None:
    """Part each rider among them from his mount, if only one of the two is out."""
    for figure in figures:
        if figure.rides:
            keep_seat(state, figure)
