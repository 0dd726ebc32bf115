"""Choosing gear by its values, and by what it would change for the fighter who takes it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.core.score import number, signed
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.shipped import shipped_armory
from desktop_app.odds.progress import Progress, Reports
from desktop_app.odds.standing import Chance, panel_for
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui import theme
from desktop_app.ui.context import Context
from desktop_app.ui.forms.gear_form import GearForm
from desktop_app.ui.odds.job import Job
from desktop_app.ui.widgets.entries import Entry, found
from desktop_app.ui.widgets.figure_list import FigureList
from desktop_app.ui.widgets.picker import Popup
from desktop_app.ui.widgets.text import label, shortened, tip

_FIGHTS_EACH = 60
_FIGURE_LENGTH = 8
_CHANGES, _LOAD, _COST, _CHANCE = "What it changes", "Load", "Cost", "To win"


class Offer(NamedTuple):
    name: str
    gear: Gear | None
    sheet: Fighter  # with it taken


def offers_of(
    armory: Iterable[Gear], sheet: Fighter, taking: Callable[[Gear], Fighter], instead_of: Gear | None = None
) -> list[Offer]:
    """A beast may be given any teeth or claws, though it could not buy them."""
    fitting = (
        each for each in armory if each.suits(sheet) or (sheet.beast and getattr(each, "natural", False))
    )
    suited = (each.taken_by(sheet, instead_of) for each in fitting)
    return [Offer(each.name, each, taking(each)) for each in suited]


class GearPicker(Popup):
    """Each offer is measured against `now`. The chances fill in as they are found."""

    list: FigureList
    picked = Signal(object)  # an `Offer`

    def __init__(
        self, parent: QWidget, context: Context, form: type[GearForm], offers: Sequence[Offer], now: Offer
    ) -> None:
        super().__init__(parent, "Search the armory")
        self._form, self._offers, self._now = form, offers, now
        self._units, self._ruleset = context.preferences.units, ruleset_named(now.sheet.ruleset)
        self._wordy = {_CHANGES, _LOAD}  # the columns that hold words, as `_cells` finds them
        self._lines = [self._cells(each) for each in offers]
        self.headings = list(
            dict.fromkeys(key for line in sorted(self._lines, key=len, reverse=True) for key in line)
        )
        self._chances: dict[int, Chance] = {}
        self._shown: Sequence[int] = ()
        self.list = FigureList("Matches", self.headings, stretching=0)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(self.pick)
        self.body.addWidget(self.list)
        self.body.addWidget(label(self._footnote(), "small", wrap=True))
        self.narrow("")
        if _CHANCE in self.headings:
            self._job = Job(self)
            self._job.reported.connect(self._heard)
            self._job.start(self._chances_to_win)

    def wanted_width(self) -> int:
        return max(super().wanted_width(), self.list.wanted_width() + 2 * self.fontMetrics().height())

    def narrow(self, text: str) -> None:
        entries = (Entry(str(index), each.name) for index, each in enumerate(self._offers))
        self._shown = [int(entry.id) for entry in found(entries, text)]
        career, sheet = self._ruleset.career, self._now.sheet
        left = [0, *(index for index, each in enumerate(self.headings) if each in self._wordy)]
        self.list.clear()
        for index in self._shown:
            offer, cells = self._offers[index], self._lines[index]
            line = self.list.add_line([cells.get(heading, "") for heading in self.headings], left=left)
            line.setToolTip(0, tip(f"{offer.name}\n{offer.gear.notes if offer.gear else ''}".strip()))
            line.setFont(0, theme.scaled(self.font(), bold=offer is self._now))
            if _COST in cells and career.price(sheet).limit and not career.can_afford(sheet, offer.sheet):
                line.setForeground(self.headings.index(_COST), theme.colour("danger"))
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._show_chances()

    def pick(self) -> None:
        if (row := self.list.currentIndex().row()) >= 0:
            self.close()
            self.picked.emit(self._offers[self._shown[row]])

    def _cells(self, offer: Offer) -> dict[str, str]:
        career, units, gear = self._ruleset.career, self._units, offer.gear
        cells = {self._form.fresh.category.capitalize(): shortened(offer.name)}
        for heading, value in self._form.columns(gear, units).items() if gear else ():
            cells[heading] = "–" if value is None else number(value) if isinstance(value, int) else str(value)
            if isinstance(value, str) and len(value) > _FIGURE_LENGTH:
                self._wordy.add(heading)
        if not self._form.fresh.is_thing or (offer.sheet is self._now.sheet and offer is not self._now):
            return cells
        was, now = (career.gear_figures(_in_hand(each), units) for each in (self._now, offer))
        changes = (
            f"{name} {signed(value - old) if isinstance(value, int) and isinstance(old, int) else value}"
            for name, value in now.items()
            if value != (old := was.get(name))
        )
        cells[_CHANGES] = "(as now)" if offer is self._now else ", ".join(changes)
        if barred := career.barred(self._now.sheet, offer.sheet):
            cells[_CHANGES] = ", ".join(filter(None, (barred, cells[_CHANGES])))
        if load := career.load_words(offer.sheet, units):
            cells[_LOAD] = load
        if career.coin_word:
            cells[_COST] = number(cost) if (cost := career.cost(self._now.sheet, offer.sheet)) else ""
        if self._ruleset.contest:
            cells[_CHANCE] = "100% ± 10%"  # room for it
        return cells

    def _footnote(self) -> str:
        career, sheet, lines = self._ruleset.career, self._now.sheet, []
        if _COST in self.headings and career.price(sheet).limit:
            purse = f"{number(career.purse(sheet))} {career.coin_word}"
            lines.append(f"Cost is after selling what it replaces; the purse holds {purse}.")
        if _CHANCE in self.headings:
            tier = f"{career.tier_word} {career.tier_of(sheet)}"
            lines.append(f"To win is {career.home_trial(sheet)} against the standard foes of {tier}.")
        return " ".join(lines)

    def _chances_to_win(self) -> Reports[dict[int, Chance]]:
        sheet = self._now.sheet
        trial = self._ruleset.career.home_trial(sheet)
        cases = {
            i: (_in_hand(each), trial) for i, each in enumerate(self._offers) if _CHANCE in self._lines[i]
        }
        return panel_for(self._ruleset, [sheet], shipped_armory()).chances(cases, _FIGHTS_EACH)

    def _heard(self, progress: Progress[dict[int, Chance]]) -> None:
        self._chances = progress.found
        self._show_chances()

    def _show_chances(self) -> None:
        for row, index in enumerate(self._shown):
            if _CHANCE in self._lines[index] and (line := self.list.topLevelItem(row)):
                chance = self._chances.get(index)
                line.setText(self.headings.index(_CHANCE), chance.words() if chance else "…")


def _in_hand(offer: Offer) -> Fighter:
    """A weapon is judged as if he held it."""
    weapons = list(getattr(offer.sheet, "weapons", ()))
    if offer.gear not in weapons:
        return offer.sheet
    weapons.remove(offer.gear)
    return replace(offer.sheet, weapons=(offer.gear, *weapons))
