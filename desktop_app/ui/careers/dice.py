"""The dice of a tray, which the user may roll again or type over with what real dice show."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from desktop_app.core.tray import Throw, Tray
from desktop_app.ui.widgets.controls import button, column, row
from desktop_app.ui.widgets.fields import NumberField
from desktop_app.ui.widgets.text import label, shortened


class TrayView(QWidget):
    """Do the work again at `changed`, and then call `refresh`. With no dice to show, it hides."""

    changed = Signal()

    def __init__(self, tray: Tray, columns: int = 3) -> None:
        super().__init__()
        self._tray = tray
        self._columns = columns
        self.fields: dict[Throw, NumberField] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        for index in range(columns):
            self._grid.setColumnStretch(index, 1)
        head = row(label("Dice", "heading"))
        head.addWidget(label("With real dice, type in what they add up to.", "small", wrap=True), 1)
        head.addWidget(button("Roll again", self._shake, "dices"))
        self.setLayout(column(head, self._grid, spacing=4))

    def refresh(self) -> None:
        asked = self._tray.asked
        if list(asked) != list(self.fields):
            self._lay_out()
        for throw, field in self.fields.items():
            field.follow(asked[throw])
        self.setVisible(bool(asked))

    def _lay_out(self) -> None:
        """A field that stays is not made anew, since the user may be typing in it."""
        old = self.fields
        self.fields = {each: old.pop(each) if each in old else self._field(each) for each in self._tray.asked}
        for field in old.values():
            field.hide()
            field.reason = ""
            field.deleteLater()
        for index, field in enumerate(self.fields.values()):
            self._grid.removeWidget(field)
            self._grid.addWidget(field, *divmod(index, self._columns))

    def _field(self, throw: Throw) -> NumberField:
        field = NumberField(shortened(throw.name, 80), throw.notation)
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for caption in field.findChildren(QLabel):
            caption.setWordWrap(True)
        field.on_edit = partial(self._set, throw)
        return field

    def _set(self, throw: Throw, shown: int) -> None:
        self._tray.set(throw, shown)
        self.changed.emit()

    def _shake(self) -> None:
        self._tray.shake()
        self.changed.emit()
