"""What the question bar holds: one panel for each kind of question."""

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from desktop_app.ui.encounter.play import Play
from desktop_app.ui.widgets.controls import Slot, button
from desktop_app.ui.widgets.text import literal


class Panel(QWidget):
    onward = ""  # what Space does

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.keys: dict[str, QPushButton] = {}  # what each key presses

    def show_question(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> bool:
        """True if there is something here to type into."""
        return False


def keyed(key: str, text: str, slot: Slot | None = None, role: str = "") -> QPushButton:
    """A button that shows its key, if it has one."""
    made = button(text, slot, role=role)
    if key:
        made.setText(f"{key}  {literal(text)}")
    return made


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()  # it may be the one whose click brought this about
