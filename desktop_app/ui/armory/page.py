"""The Armory page."""

from functools import partial

from desktop_app.core.sheet import Gear
from desktop_app.core.words import listed
from desktop_app.library.library import Filter
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.armory.editor import GearEditor
from desktop_app.ui.context import Context
from desktop_app.ui.forms.registry import GEAR_FORMS
from desktop_app.ui.records.page import RecordPage
from desktop_app.ui.widgets.controls import action
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.text import label, shortened


class ArmoryPage(RecordPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context, GearEditor(context), "gear")
        for (rules, category), form in GEAR_FORMS.items():
            text = f"{ruleset_named(rules).name} {category}"
            self.new_menu.addAction(
                action(self, text, partial(self.add, form.fresh), icon_name=form.icon_name)
            )

    def describe(self, record: Gear) -> Entry:
        return GEAR_FORMS[record.ruleset, record.category].entry(record, self.context.preferences.units)

    def filters(self) -> list[tuple[str, Filter]]:
        categories = dict.fromkeys(category for _, category in GEAR_FORMS)
        return [("All gear", Filter()), *((each.capitalize(), Filter(category=each)) for each in categories)]

    def delete(self) -> None:
        ids = self.selected_ids()
        bearers = list(
            {each.id: each.name for id in ids for each in self.context.library.bearers(id)}.values()
        )
        if not bearers:
            super().delete()
            return
        what = shortened(self.editor.record.name) if len(ids) == 1 and self.editor.record else "this gear"
        who = label(f"It is carried by {listed(bearers, 12)}.", wrap=True)
        after = label("Each keeps a copy, and no figure changes.", "muted", wrap=True)
        Dialog(self, f"Delete {what}?", "Delete from the armory", super().delete, who, after).open()
