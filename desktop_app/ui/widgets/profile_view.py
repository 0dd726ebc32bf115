"""Any ruleset's figures for one fighter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from desktop_app.core.profile import Cell, Fact, Profile, Section
from desktop_app.core.score import Budget
from desktop_app.core.units import Units
from desktop_app.core.words import listed
from desktop_app.ui.widgets.cell_views import FactsView, GaugeView, TableView
from desktop_app.ui.widgets.cells import Cells
from desktop_app.ui.widgets.controls import column
from desktop_app.ui.widgets.text import label, literal, shortened

_INVITATION = "Point at any figure, or Tab to it, to see how it adds up."


class ProfileView(QWidget):
    """Put it in a scroll area. Each profile is shown in the widgets of the last."""

    def __init__(self) -> None:
        super().__init__()
        self.profile = Profile("")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Weapon whose figures are shown")
        self.tabs.setExpanding(False)
        self.tabs.currentChanged.connect(lambda: self._show_section(mark=False))
        self.tables: list[TableView] = []
        self.weapon_facts, self.facts = FactsView("Weapon figures"), FactsView("Fighter figures")
        self.budgets, self.over = FactsView("Points and coin"), label(role="warning", wrap=True)
        self.gauge = GaugeView()
        self.why = label(_INVITATION, "notice", wrap=True)
        # With room for a long sum, the figures below do not move away from the pointer.
        self.why.setMinimumHeight(self.fontMetrics().lineSpacing() * 3 + 16)
        self.why.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.warnings = label(role="warning", wrap=True)
        self._explained: Cells | None = None
        self._tables = column(spacing=10)
        parts = (self.tabs, self._tables, self.why, self.weapon_facts, self.facts, self.gauge, self.warnings)
        self.setLayout(column(self.budgets, self.over, *parts))
        for cells in (self.budgets, self.weapon_facts, self.facts, self.gauge):
            cells.pointed.connect(partial(self._explain, cells))

    def show_profile(
        self,
        profile: Profile,
        units: Units = Units.METRIC,
        mark: bool = False,
        budgets: Sequence[Budget] = (),
    ) -> None:
        """With `mark`, the figures that differ from those now shown stand out for a moment."""
        self.profile = profile
        self.budgets.show_facts(tuple(Fact(b.label, Cell(b.words(), b.explain())) for b in budgets), mark)
        over = listed([each.label.lower() for each in budgets if each.left < 0])
        self.over.setText(f"Over budget in {over}. The sheet still plays." if over else "")
        self.over.setVisible(bool(over))
        self._show_tabs([literal(shortened(section.title, 24)) for section in profile.sections])
        self.facts.show_facts(profile.facts, mark)
        self.gauge.setVisible(profile.gauge is not None)
        if profile.gauge:
            self.gauge.show_gauge(profile.gauge, units, mark)
        self.warnings.setText("\n".join(profile.warnings))
        self.warnings.setVisible(bool(profile.warnings))
        self._show_section(mark)

    def _show_tabs(self, titles: list[str]) -> None:
        self.tabs.blockSignals(True)
        while self.tabs.count() > len(titles):
            self.tabs.removeTab(self.tabs.count() - 1)
        for index, title in enumerate(titles):
            if index == self.tabs.count():
                self.tabs.addTab(title)
            elif self.tabs.tabText(index) != title:
                self.tabs.setTabText(index, title)
        self.tabs.blockSignals(False)
        self.tabs.setVisible(bool(titles))

    def _show_section(self, mark: bool) -> None:
        sections = self.profile.sections
        section = sections[self.tabs.currentIndex()] if sections else Section("")
        while len(self.tables) < len(section.tables):
            view = TableView()
            view.pointed.connect(partial(self._explain, view))
            self._tables.addWidget(view)
            self.setTabOrder(self.tables[-1] if self.tables else self.tabs, view)
            self.tables.append(view)
        for index, view in enumerate(self.tables):
            if index < len(section.tables):
                view.show_table(section.tables[index], mark)
            view.setVisible(index < len(section.tables))
        self.weapon_facts.show_facts(section.facts, mark)
        self._explain(self._explained)

    def _explain(self, cells: Cells | None) -> None:
        self._explained = cells
        self.why.setText(cells.explanation() if cells and not cells.isHidden() else _INVITATION)
