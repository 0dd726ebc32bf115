"""The end of a fight: who won, each one's tally, and what may follow."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop_app.core.errors import BadInput
from desktop_app.core.words import counted, listed
from desktop_app.fight.encounter import Setup
from desktop_app.library import edits
from desktop_app.library.change import Kind, Notice
from desktop_app.library.fights import carry_back, next_fight, playing
from desktop_app.library.fights.carry_back import SheetUpdate
from desktop_app.rulesets.registry import RULESETS
from desktop_app.ui import theme
from desktop_app.ui.encounter.panel import Panel
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.widgets.controls import button, column, row, scrolled
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.fields import ChoiceField, FlagField
from desktop_app.ui.widgets.text import label, shortened, tip


class EndPanel(Panel):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.heading, self.why = label(role="title", wrap=True), label(role="muted", wrap=True)
        # They have no number keys, which a hand may still be pressing as the last blow falls.
        self.swap = button("Rematch, sides swapped", lambda: rematch(play, swapped=True), "arrow-left-right")
        self.carry = button("Carry back to the sheets…", self._carry_back, "pencil")
        offers = row(
            button("Rematch", lambda: rematch(play), "swords", "primary"),
            self.swap,
            button("Go on with the survivors…", lambda: GoingOn(self.window(), play).open(), "footprints"),
            self.carry,
            None,
        )
        self.setLayout(column(self.heading, self.why, offers, None, spacing=5))
        play.context.changed.connect(self._library_changed)

    def show_question(self) -> None:
        play, outcome = self.play, self.play.state.outcome
        assert outcome
        undecided = "A draw" if play.ruleset.contest else "The battle is over"
        self.heading.setText(f"Victory for {shortened(outcome.winner, 60)}" if outcome.winner else undecided)
        length = counted(play.state.segments_played, play.ruleset.segment_word)
        self.why.setText(f"After {length}: {outcome.why}.")
        differs = can_swap(play)
        self.swap.setEnabled(differs)
        self.swap.setVisible(play.ruleset.contest)
        self.swap.setToolTip(
            tip("Each side goes to the other's player" if differs else "All sides are played alike")
        )
        self._offer_legacies()

    def _legacies(self) -> dict[str, SheetUpdate]:
        return carry_back.updates(self.play.context.library, self.play.ruleset.id, self.play.state)

    def _offer_legacies(self) -> None:
        carried, left = False, False
        with suppress(BadInput):  # the fight has been deleted
            carried, left = (
                carry_back.is_carried(self.play.context.library, self.play.id),
                bool(self._legacies()),
            )
        self.carry.setVisible(carried or left)
        self.carry.setEnabled(not carried)
        self.carry.setText("Carried back to the sheets" if carried else self.carry.accessibleName())

    def _library_changed(self, notice: Notice) -> None:
        if self.isVisible() and self.play.state.outcome and notice.touches(Kind.FIGHTER):
            self._offer_legacies()

    def _carry_back(self) -> None:
        with self.play.context.reporting("The sheets could not be read."):
            CarryingBack(self.window(), self.play, self._legacies()).open()


def can_swap(play: Play) -> bool:
    return next_fight.rematch(play.setup, play.state, swapped=True) != next_fight.rematch(
        play.setup, play.state
    )


def rematch(play: Play, swapped: bool = False) -> None:
    with play.context.reporting("The rematch could not begin."):
        _begin(play, next_fight.rematch(play.setup, play.state, swapped))


def _begin(play: Play, setup: Setup[Any]) -> None:
    play.context.open_fight(playing.start_fight(play.context.library, setup))
    if play.state.outcome:
        play.succeeded.emit()


class CarryingBack(Dialog):
    """The user's own fighters are ticked at first, or everybody if he played none."""

    def __init__(self, parent: QWidget, play: Play, left: dict[str, SheetUpdate]) -> None:
        self._play = play
        self._ticks = {name: FlagField(shortened(name), "; ".join(each.words)) for name, each in left.items()}
        own = [name for name in left if play.state.combatants[name].player] or list(left)
        for name, tick in self._ticks.items():
            tick.show_value(name in own)
        hint = "This is written on their sheets in the roster. Undo in the main window takes it back."
        ticks = scrolled(column(*self._ticks.values(), None, spacing=4))
        ticks.setMinimumHeight(parent.fontMetrics().height() * 4 * min(5, len(left)))
        parts = label(hint, "muted", wrap=True), ticks
        super().__init__(parent, "Carry back to the sheets", "Carry back", self._carry, *parts)

    def _carry(self) -> None:
        play, library = self._play, self._play.context.library
        left = carry_back.updates(
            library, play.ruleset.id, play.state
        )  # a sheet may have been edited meanwhile
        chosen = [left[name] for name, tick in self._ticks.items() if tick.value and name in left]
        if not chosen:
            raise BadInput("tick at least one fighter")
        play.context.commit(carry_back.carry_back(library, play.id, chosen))


class GoingOn(Dialog):
    def __init__(self, parent: QWidget, play: Play) -> None:
        self._play, state = play, play.state
        kin = {each.id for each in RULESETS.values() if each.sheet_ruleset == play.ruleset.sheet_ruleset}
        stored = [(e.name, e.id) for e in play.context.library.entries(Kind.ENCOUNTER) if e.ruleset in kin]
        sides = [side for side in play.sides if next_fight.survivors(state, side)]
        self._side = ChoiceField("The survivors of", [(side, side) for side in sides], self._party_words)
        self._encounter = ChoiceField("Go on to", stored, "" if stored else "Build an encounter first.")
        self._place = ChoiceField("In place of", [])
        self._rested = FlagField(
            "They have rested", "Otherwise they keep their wounds, and what they shot is gone."
        )
        fields = (self._side, self._encounter, self._place, self._rested)
        super().__init__(parent, "Go on with the survivors", "Begin", self._go_on, *fields)
        winner = state.outcome.winner if state.outcome else None
        self._side.show_value(winner if winner in sides else next(iter(sides), ""))
        self._encounter.show_value(stored[0][1] if stored else None)
        self._rested.show_value(False)
        self._side.on_edit = self._encounter.on_edit = lambda _: self._offer_places()
        self.act_button.setEnabled(bool(stored and sides))
        if stored:
            with play.context.reporting("That encounter could not be opened."):
                self._offer_places()

    def _party_words(self, side: str) -> str:
        return (
            listed([each.name for each in next_fight.survivors(self._play.state, side)]) or "Nobody is left."
        )

    def _following(self) -> Setup[Any]:
        library = self._play.context.library
        return edits.with_current_sheets(library, library.setup(self._encounter.value))

    def _offer_places(self) -> None:
        following = self._following()
        sides = dict.fromkeys(each.side for each in following.encounter.combatants)
        self._place.box.set_choices(
            [*((side, side) for side in sides), ("Nobody: they are a new side", None)]
        )
        party = next_fight.survivors(self._play.state, self._side.value)
        self._place.show_value(next_fight.likeliest_side(following, party))

    def _go_on(self) -> None:
        play, side, rested = self._play, self._side.value, self._rested.value
        _begin(
            play,
            next_fight.carry_on(play.setup, play.state, side, self._following(), self._place.value, rested),
        )


class Tally(QTreeWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.setAccessibleName("Each fighter's tally")
        self.setRootIsDecorated(False)
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setHeaderLabels(["Fighter", "Hits", "Dealt", "Wounds"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        _align(self.headerItem())

    def show_fight(self) -> None:
        state, sides = self._play.state, self._play.sides
        self.clear()
        self.setVisible(state.outcome is not None and self._play.ruleset.contest)
        if not state.outcome:
            return
        for each in sorted(state.combatants.values(), key=lambda each: (sides.index(each.side), -each.dealt)):
            name = each.name if each.fighting else f"{each.name} ({each.status})"
            item = QTreeWidgetItem(
                self, [name, f"{each.hits} of {each.attacks}", str(each.dealt), str(each.wounds)]
            )
            item.setForeground(0, theme.side_colour(sides.index(each.side)))
            item.setToolTip(0, tip(name))
            _align(item)
        rows = min(7, self.topLevelItemCount())
        self.setFixedHeight(self.header().sizeHint().height() + rows * self.sizeHintForRow(0) + 6)


def _align(item: QTreeWidgetItem) -> None:
    for place in (1, 2, 3):
        item.setTextAlignment(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
