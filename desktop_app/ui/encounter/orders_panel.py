"""The question bar while orders are given: the verbs, what goes with an order, and its forecast."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from desktop_app.fight.order import Verb
from desktop_app.grid.bearing import FACINGS
from desktop_app.grid.figure import Figure
from desktop_app.ui import theme
from desktop_app.ui.encounter.amounts import Amounts
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.panel import Panel, empty, numbered
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.wording import forecast_words
from desktop_app.ui.widgets.controls import ComboBox, button, column, icon_button, row
from desktop_app.ui.widgets.text import label, literal, shortened, tip

_POINTING = {
    "place": "point at a place",
    "foe": "point at a foe",
    "foes": "point at a foe (with Shift, at a further one)",
    "friend": "point at a friend",
}


class OrdersPanel(Panel):
    onward = "Give the orders"

    def __init__(self, play: Play, ordering: Ordering) -> None:
        super().__init__(play)
        self._ordering = ordering
        self.heading = label(role="heading")
        self._next = icon_button("chevron-right", "Next fighter (N)", ordering.select_next)
        self._verbs, self._extras = row(spacing=4), row(spacing=10)
        self._buttons: dict[Verb, QPushButton] = {}
        self._amounts = Amounts(ordering)
        self.outlook, self.sums = label(wrap=True), label(role="small", wrap=True)
        self.setLayout(
            column(
                row(self.heading, self._next, self._verbs, None, spacing=6),
                row(self._extras, self._amounts, None, spacing=10),
                column(self.outlook, self.sums, spacing=1),
                None,
                spacing=5,
            )
        )
        ordering.changed.connect(self._show_forecast)

    def show_question(self) -> None:
        name, waiting = self._ordering.name, list(self.play.awaited.orders)
        count = f" ({waiting.index(name) + 1} of {len(waiting)})" if name and len(waiting) > 1 else ""
        self.heading.setText(f"{shortened(name, 20)}{count}" if name else "Orders")
        self._next.setVisible(len(waiting) > 1 or not name)
        empty(self._verbs)
        empty(self._extras)
        self._buttons = {}
        for number, verb in enumerate(self._ordering.verbs, 1):
            made = self._buttons[verb] = numbered(number, verb.label, partial(self._ordering.take_up, verb))
            made.setCheckable(True)
            made.setToolTip(tip(self._told(verb.hint)))
            self._verbs.addWidget(made)
        self.options = list(self._buttons.values())
        for extra in self._extra_controls() if name else ():
            self._extras.addWidget(extra)
        self._amounts.show_order()
        self._show_forecast()

    def take_focus(self) -> bool:
        return self._amounts.isVisible() and self._amounts.isAncestorOf(self.window().focusWidget())

    def _extra_controls(self) -> list[QWidget]:
        """Each shows a field of the order, and changes it through `Ordering.alter`."""
        ordering, fighter = self._ordering, self.play.chosen
        order, controls = ordering.order, list[QWidget]()
        if isinstance(fighter, Figure):
            names = fighter.weapon_names()
            names = [shortened(n, 24) + (" (put away)" if n in fighter.put_away else "") for n in names]
            weapons = [(name, None if i == fighter.weapon else i) for i, name in enumerate(names)]
            weapon = _box("Weapon", weapons, order.weapon)
            weapon.activated.connect(lambda: ordering.alter(weapon=weapon.value()))
            facing = _box("Facing", [("As it comes", None), *((str(f), f) for f in FACINGS)], order.facing)
            facing.activated.connect(lambda: ordering.turn(facing.value()))
            controls += [label("Weapon", "small"), weapon, label("Facing", "small"), facing]
            for thing in fighter.droppable():
                drop = _flag(f"Drop {thing}", thing in order.drop)
                toggled = tuple(sorted(set(order.drop) ^ {thing}))
                drop.clicked.connect(lambda _=False, things=toggled: ordering.alter(drop=things))
                controls.append(drop)
        yields = _flag("Yield", order.yields)
        yields.setToolTip(tip(f"Give up at the end of this {self.play.ruleset.segment_word}"))
        yields.clicked.connect(lambda: ordering.alter(yields=not order.yields))
        back = button("As suggested", lambda: ordering.give(None), "rotate-ccw", "flat")
        back.setEnabled(ordering.name in self.play.awaited.given)
        return [*controls, yields, back]

    def _show_forecast(self) -> None:
        ordering, verb, role = self._ordering, self._ordering.verb, ""
        if not ordering.name:
            words, sums = "Select one of your fighters to change an order.", ""
        elif verb and verb.aim != "nothing" and not ordering.considered:
            first = ", or first at where to walk" if verb.may_walk and not ordering.walk else ""
            words, sums = f"{verb.label}: {_POINTING[verb.aim]}{first}.", f"{verb.hint}. Esc cancels."
        else:
            forecast = ordering.forecast(ordering.shown)
            words, sums = forecast_words(ordering.shown, forecast)
            role = "warning" if forecast.refusal else ""
            if not ordering.considered:
                given = ordering.name in self.play.awaited.given
                words = f"{'Ordered' if given else 'Suggested'} · {words}"
                sums = sums or "Point at a foe to attack, or at the ground to go there."
        self.outlook.setText(self._told(words))
        self.sums.setText(self._told(sums))
        theme.set_role(self.outlook, role)
        for each, made in self._buttons.items():
            made.setChecked(bool(ordering.name) and (each == verb if verb else each.gives(ordering.order)))

    def _told(self, text: str) -> str:
        return self.play.state.about(self._ordering.name, text)


def _box(name: str, choices: Iterable[tuple[str, object]], value: object) -> ComboBox:
    box = ComboBox(name, choices)
    box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)
    box.set_value(value)
    return box


def _flag(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setAccessibleName(text)
    box.setChecked(checked)
    return box
