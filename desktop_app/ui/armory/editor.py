"""One piece of gear, and who carries it."""

from desktop_app.core.sheet import Gear
from desktop_app.core.words import counted
from desktop_app.library.change import Key, Kind
from desktop_app.library.library import Filter
from desktop_app.library.shipped import shipped
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.context import Context
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.gear_form import GearForm, price_field
from desktop_app.ui.forms.registry import GEAR_FORMS
from desktop_app.ui.records.editor import RecordEditor
from desktop_app.ui.records.listing import Listing
from desktop_app.ui.roster.entry import fighter_entry
from desktop_app.ui.widgets.cards import Cards
from desktop_app.ui.widgets.controls import column, row
from desktop_app.ui.widgets.entries import EntryList
from desktop_app.ui.widgets.fields import NotesField, TitleField
from desktop_app.ui.widgets.text import label

_ORIGINS = {
    "sourced": "values from the source",
    "kindred": "values from kindred games",
    "ours": "our values, in keeping with the source",
    "": "your own",
}


class ItemForm(Form):
    """What all gear has, around the form of one kind."""

    def __init__(self, context: Context, own: type[GearForm]) -> None:
        super().__init__(context)
        self.marks = label(role="badge")
        self.grid({"name": TitleField()})
        self.body.addLayout(row(self.marks, None))
        self.heading("Values")
        self.grid({"": own(context)})
        self.grid(price_field(own.fresh), columns=3)
        self.heading("Notes")
        self.grid({"notes": NotesField("Notes", "Anything worth remembering", captioned=False)})


class GearEditor(RecordEditor):
    kind = Kind.GEAR
    invitation = "Choose a piece of gear from the list, or make one with New."

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.bearers = EntryList("Who carries it", "Nobody yet. Pick it on a fighter's sheet.")
        self.bearers.activated.connect(
            lambda at: context.show_record(self.bearers.entry_model.entries[at.row()].id)
        )
        self._count = label(role="heading")
        self._reach = label("An edit here reaches them all.", "small", wrap=True)
        item = column(self.forms, None, margin=14)
        bearers = column(self._count, self._reach, self.bearers, spacing=4, margin=14)
        self.content.setLayout(column(Cards({"Item": item, "Bearers": bearers}, shares=(5, 3))))

    def make_form(self, record: Gear) -> Form:
        return ItemForm(self.context, GEAR_FORMS[record.ruleset, record.category])

    def show_figures(self, mark: bool) -> None:
        gear = self.record
        bearers = Listing(self.context.library, Kind.FIGHTER, Filter(carrying=gear.id), fighter_entry)
        self.bearers.entry_model.set_entries(bearers)
        self._count.setText(f"Carried by {counted(len(bearers), 'fighter') if bearers else 'nobody'}")
        self._reach.setVisible(bool(bearers))
        is_altered = shipped().get(Key(Kind.GEAR, gear.id), gear) != gear
        origin = "shipped, and changed by you" if is_altered else _ORIGINS[gear.origin]
        if isinstance(self.form, ItemForm):
            self.form.marks.setText(f"{ruleset_named(gear.ruleset).name} {gear.category}  ·  {origin}")
