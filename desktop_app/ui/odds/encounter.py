"""The builder's Odds panel."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from desktop_app.odds.estimates import FIGHTS, Estimates, estimates
from desktop_app.rulesets.staging import draft
from desktop_app.rulesets.staging.draft import Draft
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.odds.fair import FairDialog
from desktop_app.ui.odds.report import Report
from desktop_app.ui.widgets.controls import button, column, frame, scrolled

_DELAY_MS = 80


class OddsPanel(QWidget):
    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._asked: Draft | None = None
        self.report = Report(_DELAY_MS)
        self.fair = button("Make it fair…", lambda: FairDialog(self, opened).open(), "scale")
        card = frame(column(scrolled(column(self.report, None, margin=9)), margin=1), "card")
        self.setLayout(column(card, self.fair, spacing=6))
        opened.changed.connect(self._refresh)

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        setup = self._opened.setup
        setup = replace(setup, encounter=replace(setup.encounter, name="Encounter", notes=""))
        if setup == self._asked:
            return
        self._asked, ruleset, sides = setup, draft.rules_of(setup), list(draft.sides(setup))
        obstacle = draft.obstacle(setup)
        self.fair.setVisible(ruleset.contest)
        self.fair.setEnabled(not obstacle and len(sides) > 1)
        if obstacle:
            self.report.decline(f"There are no odds yet: {obstacle}.")
            return

        def estimate(fights: int, seconds: float) -> Estimates:
            return estimates(ruleset, ruleset.begin(setup), fights, lengths=True, seconds=seconds)

        side_of = {each.name: side for side, members in draft.sides(setup).items() for each in members}
        self.report.ask(ruleset, estimate, FIGHTS, sides, side_of, lengths=True)
