"""The numbers and the name that an order needs, such as the dice of a spell, or skill divided among foes."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop_app.core import limits
from desktop_app.fight.order import Amount
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.panel import empty
from desktop_app.ui.widgets.controls import LineEdit, row
from desktop_app.ui.widgets.text import label, tip


class Amounts(QWidget):
    """Its boxes outlive an edit, so that the keyboard stays in them."""

    def __init__(self, ordering: Ordering) -> None:
        super().__init__()
        self._ordering = ordering
        self._laid_out: object = None
        self._boxes: list[QSpinBox] = []
        self._called: LineEdit | None = None
        self._among: tuple[str, ...] = ()  # between whom something is divided
        self._row = row(spacing=6)
        self.setLayout(self._row)

    def show_order(self) -> None:
        ordering = self._ordering
        is_one = len(ordering.names) == 1
        wanted, values, self._among = self._wanted() if is_one else ((), (), ())
        called = ordering.order.name_label if is_one else ""
        if (ordering.name, wanted, called) != self._laid_out:
            self._laid_out = ordering.name, wanted, called
            self._lay_out(wanted, called)
        for box, value in zip(self._boxes, values, strict=True):
            if box.value() != value:  # or what is being typed would be selected
                box.blockSignals(True)
                box.setValue(value)
                box.blockSignals(False)
        if self._called and self._called.text() != ordering.order.called:
            self._called.setText(ordering.order.called)
        self.setVisible(bool(wanted or called))

    def _wanted(self) -> tuple[tuple[Amount, ...], tuple[int, ...], tuple[str, ...]]:
        order = self._ordering.order
        if not any(each.per_target for each in order.needs):
            return order.needs, order.amounts or tuple(each.default for each in order.needs), ()
        shares, what = dict(self._ordering.forecast(order).shares), order.needs[0].label
        if len(shares) < 2:
            return (), (), ()
        wanted = tuple(Amount(f"{what} against {name}", 0, sum(shares.values()), 0) for name in shares)
        return wanted, tuple(shares.values()), tuple(shares)

    def _lay_out(self, wanted: tuple[Amount, ...], called: str) -> None:
        self._boxes, self._called = [], None
        empty(self._row)
        if called:
            self._called = LineEdit()
            self._called.setAccessibleName(called)
            self._called.setPlaceholderText(called)
            self._called.setMaxLength(limits.NAME_LENGTH)
            self._called.setFixedWidth(self.fontMetrics().height() * 7)
            self._called.textEdited.connect(lambda text: self._ordering.alter(called=text))
            self._row.addWidget(self._called)
        for index, amount in enumerate(wanted):
            box = _Box()
            box.setAccessibleName(amount.label)
            box.setRange(amount.least, amount.most)
            box.valueChanged.connect(partial(self._set, index))
            self._boxes.append(box)
            box.setToolTip(tip(amount.label))
            # Several names would not fit, so a foe goes by his initials.
            self._row.addWidget(label(monogram(self._among[index]) if self._among else amount.label, "small"))
            self._row.addWidget(box)

    def _set(self, index: int, _: int) -> None:
        values = [box.value() for box in self._boxes]
        if self._among:
            total = self._boxes[index].maximum()
            self._ordering.alter(targets=self._among, amounts=balanced(values, index, total))
        elif self._ordering.name:
            self._ordering.alter(amounts=tuple(values))


def balanced(shares: list[int], fixed: int, total: int) -> tuple[int, ...]:
    """The shares after that one make up the difference, so that they can be set from left to right."""
    shares = list(shares)
    for index in [*range(len(shares) - 1, fixed, -1), *range(fixed - 1, -1, -1)]:
        shares[index] = max(0, shares[index] + total - sum(shares))
    return tuple(shares)


class _Box(QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("00000000"))

    def event(self, event: QEvent) -> bool:
        """Space goes on giving the orders."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.text() == " "
        ):
            event.ignore()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def monogram(name: str) -> str:
    """`Wu` for Wulf, `MK` for Mailed knight, `F12` for Farmer 12."""
    words = name.split() or [""]
    if len(words) > 1 and words[-1].isdigit():
        return words[0][0] + words[-1][-3:]
    return words[0][:2] if len(words) == 1 else (words[0][0] + words[-1][0]).upper()
