"""What the question bar holds: one panel for each kind of question."""

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from desktop_app.ui.encounter.play import Play
from desktop_app.ui.widgets.controls import Slot, button
from desktop_app.ui.widgets.text import literal

NUMBER_KEYS = 9


class Panel(QWidget):
    onward = ""  # what Space does

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.options: list[QPushButton] = []  # what the number keys press

    def show_question(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> bool:
        """True if there is something here to type into."""
        return False


def numbered(number: int, text: str, slot: Slot, role: str = "") -> QPushButton:
    made = button(text, slot, role=role)
    if number <= NUMBER_KEYS:
        made.setText(f"{number}  {literal(text)}")
    return made


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()  # it may be the one whose click brought this about
