"""A practice duel in two clicks: Fight, and the foe."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.library import house_rules
from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.library.library import Filter
from desktop_app.rulesets.registry import RULESETS, ruleset_named
from desktop_app.rulesets.staging import draft
from desktop_app.ui.context import Context
from desktop_app.ui.records.listing import Listing
from desktop_app.ui.roster.entry import fighter_entry
from desktop_app.ui.widgets.controls import ComboBox, row
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.picker import Picker
from desktop_app.ui.widgets.text import label, literal, shortened


class DuelPicker(Picker):
    """The first of `chosen` fights. Any others are offered as his foe; without them, everybody is."""

    def __init__(self, parent: QWidget, context: Context, chosen: list[Fighter]) -> None:
        first, *others = chosen

        def foes(text: str) -> Sequence[Entry]:
            if others and not text:
                return [fighter_entry(each) for each in others]
            return Listing(context.library, Kind.FIGHTER, Filter(text, first.ruleset), fighter_entry)

        super().__init__(parent, "Search for a foe", foes)
        self._context, self._first = context, first
        self.plays_first = QCheckBox(literal(f"I play {shortened(first.name, 16)}"))
        self.plays_first.setChecked(True)
        self.plays_foe = QCheckBox("I play the foe")
        variants = [(each.name, each) for each in RULESETS.values() if each.sheet_ruleset == first.ruleset]
        self.ruleset = ComboBox("Rules", variants)
        self._last_ruleset = f"duel/{first.ruleset}"
        last = context.preferences.settings.value(self._last_ruleset)
        self.ruleset.set_value(next((each for _, each in variants if each.id == last), variants[0][1]))
        self.body.insertWidget(0, label(f"{shortened(first.name, 28)} against…", "heading"))
        self.house_rules = ComboBox("House rules")
        self._house_rules_caption = label("House rules", "muted")
        choice = row(self._house_rules_caption)
        choice.addWidget(self.house_rules, 1)
        self.body.addWidget(self.ruleset)
        self.body.addLayout(choice)
        self.ruleset.setVisible(len(variants) > 1)
        self.body.addLayout(row(self.plays_first, self.plays_foe, None, spacing=16))
        self.body.addWidget(label("The computer plays whoever you do not.", "small"))
        self.picked.connect(self._start)
        self.ruleset.currentIndexChanged.connect(self._offer_house_rules)
        self.ruleset.currentIndexChanged.connect(self._remember_ruleset)
        self._offer_house_rules()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The Enter that chooses from a box's list arrives here too, and must not pick a foe.
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(self.focusWidget(), ComboBox):
            self.search.setFocus()
        else:
            super().keyPressEvent(event)

    def _remember_ruleset(self) -> None:
        self._context.preferences.settings.setValue(self._last_ruleset, self.ruleset.value().id)

    def _offer_house_rules(self) -> None:
        saved = house_rules.saved_for(self._context.library, self.ruleset.value().id)
        self.house_rules.set_choices((each.name, each) for each in saved)
        self.house_rules.set_value(next(each for each in saved if each.default))
        for each in (self._house_rules_caption, self.house_rules):
            each.setVisible(len(saved) > 1)

    def _start(self, foe_id: str) -> None:
        context, first = self._context, self._first
        with context.reporting("The duel could not begin."):
            foe = context.library.fighter(foe_id)
            if foe.ruleset != first.ruleset:
                names = [f"{each.name} ({ruleset_named(each.ruleset).name})" for each in (first, foe)]
                raise BadInput(f"{' and '.join(names)} cannot fight, since their rulesets differ")
            setup = house_rules.under(self.ruleset.value().duel(first, foe), self.house_rules.value())
            if obstacle := draft.obstacle(setup):
                raise BadInput(obstacle)
            entrants = tuple(
                replace(
                    e, player=(self.plays_first if e.fighter == first.name else self.plays_foe).isChecked()
                )
                for e in setup.encounter.combatants
            )
            setup = replace(setup, encounter=replace(setup.encounter, combatants=entrants))
            context.open_fight(playing.start_fight(context.library, setup))
