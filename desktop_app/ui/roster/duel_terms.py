"""The folded part of the Fight popup: the computer's level, distance, map, mounts and a joust."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.map import NO_MAP
from desktop_app.library.change import Kind
from desktop_app.library.library import Filter, Library
from desktop_app.library.maps import offered
from desktop_app.rulesets.on_grid.ruleset import GridRuleset
from desktop_app.rulesets.staging.duel import IN_REACH, Riding, Terms
from desktop_app.ui.widgets.controls import ComboBox
from desktop_app.ui.widgets.text import label, sentence, shortened, tip

_DISTANCES_FT = (20, 40, 60, 80, 100, 150, 200, 300)
_PASSES = (1, 3, 5, 7)


class TermsForm(QWidget):
    changed = Signal()

    def __init__(self, library: Library, ruleset: GridRuleset[Any, Any], first: Fighter) -> None:
        super().__init__()
        self._joust_rule = ruleset.joust_rule
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        distances = [(f"{feet}' apart", feet) for feet in _DISTANCES_FT]
        horses: list[Gear] = library.all(Kind.GEAR, Filter(ruleset=first.ruleset, category="horse"))
        maps = [(shortened(each.name), each.map) for each in offered(library)]
        levels = [
            (sentence(name), "" if name == ruleset.default_tactics else name) for name in ruleset.tactics
        ]
        self.level = self._box("Computer's level", levels)
        self.level.set_value("")
        self.level.setToolTip(
            tip("\n".join(f"{sentence(k)}: {line}." for k, line in ruleset.tactics.items()))
        )
        self.contest = self._box("Fought as", [])
        self.apart = self._box("Distance", [("As suits them", None), ("In reach", IN_REACH), *distances])
        self.map = self._box("Map", [("Open ground", NO_MAP), *maps])
        self.first_rides = self._box(f"{shortened(first.name, 16)} rides", _mounts_of(first, horses))
        self.foe_rides = self._box("The foe rides", _mounts_of_a_foe(horses))
        self._form.setRowVisible(self.contest, bool(self._joust_rule))
        for each in (self.first_rides, self.foe_rides):
            self._form.setRowVisible(each, hasattr(first, "horse") and each.count() > 1)
        if self._joust_rule:
            self.title = "Level, distance, map, mounts or a joust"
        else:
            self.title = (
                "Level, distance, map and mounts" if hasattr(first, "horse") else "Level, distance and map"
            )
        self.follow({})

    def follow(self, rules: Mapping[str, Any]) -> None:
        """House rules that are a joust's choose that joust. Any others leave the choice as it is."""
        passes = rules.get(self._joust_rule) or self.contest.value() or 0
        counts = sorted({*_PASSES, passes} - {0})
        jousts = [("A joust of " + ("1 pass" if n == 1 else f"{n} passes"), n) for n in counts]
        self.contest.set_choices([("A real fight", 0), *jousts])
        self.contest.set_value(passes)

    def terms(self) -> Terms:
        return Terms(
            tactics=self.level.value(),
            apart_ft=self.apart.value(),
            map=self.map.value(),
            riding=(self.first_rides.value(), self.foe_rides.value()),
            passes=self.contest.value() or 0,
        )

    def _box(self, name: str, choices: list[tuple[str, Any]]) -> ComboBox:
        box = ComboBox(name, choices)
        box.currentIndexChanged.connect(self.changed)
        self._form.addRow(label(name, "muted"), box)
        return box


def _mounts_of(sheet: Fighter, horses: list[Gear]) -> list[tuple[str, Riding]]:
    if own := getattr(sheet, "horse", None):
        return [
            ("As on the sheet", Riding()),
            (shortened(own.name), Riding(True)),
            ("No horse", Riding(False)),
        ]
    lent = [(shortened(each.name), Riding(True, each)) for each in horses if each.suits(sheet)]
    return [("No horse", Riding()), *lent]


def _mounts_of_a_foe(horses: list[Gear]) -> list[tuple[str, Riding]]:
    lent = [(f"Own, or else {shortened(each.name)}", Riding(True, each)) for each in horses]
    return [("As on the sheet", Riding()), ("No horse", Riding(False)), *lent]
