"""The centre of the fight window. Each kind of state has a stage of its own; see `stages.py`."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.play import Play


class Stage(QWidget):
    """It gets the focus whenever there is nothing to type, so it should have a focus proxy."""

    menu_wanted = Signal(object, str, QPoint)  # a place or None, whom it concerns, and where on the screen
    pause_wanted = Signal()
    print_wanted = Signal()
    has_map = False
    manual_page = "playing"

    def __init__(self, play: Play, ordering: Ordering) -> None:
        super().__init__()
        self.play, self.ordering = play, ordering

    def show_fight(self) -> None:
        raise NotImplementedError

    def for_players(self, side: str) -> QWidget:
        """The fight as that side knows it. The widget keeps itself up to date."""
        raise NotImplementedError

    def menu_groups(self, menu: str) -> list[list[QAction]]:
        """What it adds to the menu of that name."""
        return []

    def put_down(self) -> None:
        """Esc was pressed."""

    def set_free_hand(self, free: bool) -> None:
        """Let the game master move anybody, if there is anywhere to move to."""
