"""The fields that say how some combatants are played. A side and a selection have the same ones."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from desktop_app.fight.encounter import Entrant
from desktop_app.rulesets.staging import cast, draft
from desktop_app.ui.builder.open_encounter import OpenEncounter, called
from desktop_app.ui.widgets.controls import row
from desktop_app.ui.widgets.fields import ChoiceField, Field, FlagField
from desktop_app.ui.widgets.text import sentence, shortened, tip

MIXED = object()


class SharedChoice(ChoiceField):
    """Shows what several have in common, or that they differ."""

    def __init__(self, name: str) -> None:
        super().__init__(name, ())
        self._choices: list[tuple[str, Any]] = []

    def show_among(self, choices: Iterable[tuple[str, Any]], values: Iterable[Any]) -> None:
        found, offered = set(values), [(shortened(text), value) for text, value in choices]
        value = found.pop() if len(found) == 1 else MIXED
        if all(value != each for _, each in offered):
            offered.insert(0, ("Mixed" if value is MIXED else shortened(str(value)), value))
        if offered != self._choices:
            self._choices = offered
            self.box.set_choices(offered)
        self.show_value(value)

    def _offer(self, value: Any) -> None:
        if value is not MIXED:
            super()._offer(value)


class SharedFlag(FlagField):
    def __init__(self, name: str, meaning: str) -> None:
        super().__init__(name)
        self._meaning = meaning

    def show_among(self, values: Iterable[bool]) -> None:
        """A dash stands for some of them. A click on it ticks them all."""
        found = set(values)
        is_mixed = len(found) > 1
        self.show_value(all(found))
        if is_mixed:
            self.box.setCheckState(Qt.CheckState.PartiallyChecked)
        else:
            self.box.setCheckState(Qt.CheckState.Checked if all(found) else Qt.CheckState.Unchecked)
        self.box.setTristate(is_mixed)
        self.box.setToolTip(tip(self._meaning + ("\nSo far, only some of them" if is_mixed else "")))


class PlayFields:
    """Its owner lays them out."""

    def __init__(self, opened: OpenEncounter, whom: Callable[[], list[Entrant]]) -> None:
        self._opened, self._whom = opened, whom
        self.player, self.tactics = SharedChoice("Played by"), SharedChoice("Computer's level")
        self.real_dice = SharedFlag("Real dice", "You roll at the table, and type in what the dice show")
        self.hidden = SharedFlag("Hidden", "In ambush: unseen by foes until something gives it away")
        self.unaware = SharedFlag(
            "Unaware", "Played by the computer, and waits until a foe is seen, or the alarm is given"
        )
        for key in ("player", "tactics", "real_dice", "hidden", "unaware"):
            getattr(self, key).on_edit = partial(self._assign, key)

    def refresh(self) -> None:
        entrants, ruleset = self._whom(), draft.rules_of(self._opened.setup)
        known = ruleset.tactics
        self.player.show_among([("You", True), ("Computer", False)], (each.player for each in entrants))
        levels = [each.tactics.strip().lower() or ruleset.default_tactics for each in entrants]
        self.tactics.show_among([(sentence(name), name) for name in known], levels)
        lines = [f"{sentence(name)}: {summary}." for name, summary in known.items()]
        self.tactics.setToolTip(tip("\n".join([*lines, "For those whom you play, it only suggests orders."])))
        self.real_dice.show_among(each.real_dice for each in entrants)
        self.hidden.show_among(each.hidden for each in entrants)
        self.hidden.setVisible(self._opened.has_map)
        waiting = [each.unaware for each in entrants if not each.player]
        self.unaware.show_among(waiting)
        self.unaware.setVisible(self._opened.has_map and bool(waiting))

    def _assign(self, key: str, value: object) -> None:
        names, what = [each.name for each in self._whom()], getattr(self, key).control.accessibleName()
        changed = cast.assign(self._opened.setup, names, **{key: value})
        self._opened.store(changed, f"Edit {called(names)}: {what.lower()}")


def shared_row(shares: dict[Field, int]) -> QHBoxLayout:
    """A row whose width is shared in these proportions, whatever it holds."""
    line = row(spacing=6)
    for each, share in shares.items():
        each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line.addWidget(each, share)
    return line
