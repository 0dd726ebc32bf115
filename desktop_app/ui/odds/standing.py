"""How a fighter fares against the standard foes, and where his next points or coins would gain most."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.core.profile import Cell, Fact
from desktop_app.core.score import number
from desktop_app.core.sheet import Fighter
from desktop_app.core.words import counted, listed
from desktop_app.library.change import Kind, Notice
from desktop_app.library.shipped import shipped_armory
from desktop_app.odds.progress import Progress
from desktop_app.odds.standing import RANGE_FT, Chance, Gain, advice
from desktop_app.rulesets.careers.career import Trial
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui import theme
from desktop_app.ui.context import Context
from desktop_app.ui.odds.hints import armory_of, take
from desktop_app.ui.odds.job import Job
from desktop_app.ui.odds.meter import Meter
from desktop_app.ui.widgets.cell_views import FactsView
from desktop_app.ui.widgets.controls import button, column, frame, row
from desktop_app.ui.widgets.figure_list import FigureList
from desktop_app.ui.widgets.text import label, sentence

_PAUSE_MS = 400
_MOST_GAINS = 12
_TRIALS = {
    Trial.DUEL: "One to one, on open ground.",
    Trial.CROWD: "Three a side, beside two of the standard foes.",
    Trial.RANGE: f"One to one, starting {RANGE_FT}' apart, against those who shoot and ride too.",
}
Found = tuple[dict[Trial, Chance], list[Gain]]


class Standing(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._sheet: Fighter | None = None
        self.gains: list[Gain] = []
        self.chances = FactsView("Chances against the standard foes")
        self.basis, self.means = label(role="small", wrap=True), label(role="muted", wrap=True)
        self.list = FigureList("Best buys", ["Purchase", "Cost", "Gain"], stretching=0)
        self.list.itemSelectionChanged.connect(self._offer)
        self.list.itemActivated.connect(self._buy)
        self.buy = button("Buy it", self._buy, "coins")
        self.job = Job(self, _PAUSE_MS)
        self.job.reported.connect(self._heard)
        self.job.ended.connect(self._ended)
        self.meter = Meter(self.job)
        foot = row(self.buy)
        foot.addWidget(self.meter, 1)
        self._advice = frame(column(label("What would gain most", "heading"), self.means, self.list, foot))
        parts = label("Chance to win", "heading"), self.chances, self.basis, self._advice
        self.setLayout(column(*parts))
        context.changed.connect(self._library_changed)

    def show_fighter(self, sheet: Fighter) -> None:
        was, self._sheet = self._sheet, sheet
        if sheet != was:
            self._ask()

    def _library_changed(self, notice: Notice) -> None:
        if notice.touches(Kind.GEAR):
            self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _ask(self) -> None:
        if not ((sheet := self._sheet) and self.isVisible()):
            return
        ruleset = ruleset_named(sheet.ruleset)
        career = ruleset.career
        self._advice.setVisible(ruleset.contest)
        self._show(({}, []))
        if not ruleset.contest:
            self.job.cancel()
            self.chances.hide()
            self.basis.setText(f"{ruleset.name} has no winner, so it has no chances to give.")
            return
        tier = list(career.tiers)[career.tier_of(sheet) - 1]
        self.basis.setText(
            f"Unhurt, on average against the standard {listed(list(career.panel_roles))} ({tier.lower()}). "
            "Near 50% is a fair character."
        )
        left = [f"{each.label}: {each.words()}." for each in career.budgets(sheet)]
        self.means.setText(" ".join(["The most for its cost comes first; grey is out of reach.", *left]))
        self.meter.start(partial(advice, ruleset, sheet, armory_of(self._context, ruleset), shipped_armory()))

    def _heard(self, progress: Progress[Found]) -> None:
        self.meter.show_progress(progress.done, progress.total)
        self._show(progress.found)

    def _ended(self, failure: str) -> None:
        if failure or not self.gains:
            self.means.setText(failure or "No one purchase would add clearly to these chances.")

    def _show(self, found: Found) -> None:
        chances, gains = found
        cells = ((t, Cell(chances[t].words() if t in chances else "…", _TRIALS[t])) for t in Trial)
        self.chances.show_facts(tuple(Fact(sentence(trial), cell) for trial, cell in cells))
        if (gains := gains[:_MOST_GAINS]) != self.gains:
            chosen = self._chosen() if self.list.currentIndex().row() else None  # the best stays chosen
            self.gains = gains
            self.list.clear()
            for each in gains:
                gain = "+" + each.gain.words()
                where = "" if each.trial is Trial.DUEL else f", {each.trial}"
                line = self.list.add_line([each.words + where, _cost(each), gain])
                for index in range(0 if each.is_affordable else self.list.columnCount()):
                    line.setForeground(index, theme.colour("muted"))
                if each is gains[0] or (chosen and each.words == chosen.words):
                    self.list.setCurrentItem(line)
        self._offer()

    def _chosen(self) -> Gain | None:
        index = self.list.currentIndex().row()
        return self.gains[index] if 0 <= index < len(self.gains) else None

    def _offer(self) -> None:
        chosen = self._chosen()
        self.buy.setEnabled(chosen is not None)
        self.buy.setText("Buy it, over budget" if chosen and not chosen.is_affordable else "Buy it")

    def _buy(self) -> None:
        if self._sheet and (chosen := self._chosen()):
            take(self._context, self._sheet, chosen.sheet, chosen.words)


def _cost(gain: Gain) -> str:
    return counted(gain.cost, "point") if gain.currency == "point" else f"{number(gain.cost)} {gain.currency}"
