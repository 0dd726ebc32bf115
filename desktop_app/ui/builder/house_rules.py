"""The House rules dialog. Like everything else, it stores each edit at once."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from desktop_app.rulesets.staging import draft
from desktop_app.ui.builder.bench import Bench
from desktop_app.ui.widgets.controls import button, column, frame, row, scrolled
from desktop_app.ui.widgets.settings_form import SettingsForm
from desktop_app.ui.widgets.text import label


class HouseRulesDialog(QDialog):
    manual_page = "encounters"

    def __init__(self, parent: QWidget, bench: Bench) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bench, rules = bench, draft.rules_of(bench.setup)
        self.form = SettingsForm(rules.house_rules_type, bench.setup.encounter.rules)
        self.form.edited.connect(self._edited)
        self._reset = button("Reset all", self._reset_all, "rotate-ccw")
        about = f"For this {rules.name} encounter only. Each is marked as the source's rule or ours."
        body = column(label("House rules", "title"), label(about, "muted", wrap=True), margin=16)
        body.addWidget(frame(column(scrolled(column(self.form, margin=12)), margin=1), "card"), 1)
        body.addLayout(row(self._reset, None, button("Done", self.accept, role="primary")))
        self.setLayout(body)
        line, room = self.fontMetrics().height(), parent.window().size()
        self.resize(min(line * 52, room.width()), min(line * 40, room.height() - 40))
        bench.changed.connect(self._refresh)
        self._refresh(False)

    def _refresh(self, afresh: bool) -> None:
        rules = self._bench.setup.encounter.rules
        self._reset.setEnabled(bool(rules))
        if afresh:
            self.form.show_values(rules)

    def _edited(self, name: str) -> None:
        bench = self._bench
        with bench.attempt():
            bench.store(
                draft.amend(bench.setup, rules=self.form.changes()), "Edit a house rule", ("rule", name)
            )

    def _reset_all(self) -> None:
        bench = self._bench
        with bench.attempt():
            bench.store(draft.amend(bench.setup, rules={}), "Reset the house rules")
            self.form.show_values({})
