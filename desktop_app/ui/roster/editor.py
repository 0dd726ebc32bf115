"""A fighter's sheet, and beside it the figures that follow from it."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent

from desktop_app.core.sheet import Fighter
from desktop_app.library.change import Kind
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.context import Context
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.registry import SHEET_FORMS
from desktop_app.ui.records.editor import RecordEditor
from desktop_app.ui.roster.portrait import PortraitField
from desktop_app.ui.widgets.cards import Cards
from desktop_app.ui.widgets.controls import column, row
from desktop_app.ui.widgets.fields import NamesField, NotesField, TitleField
from desktop_app.ui.widgets.profile_view import ProfileView
from desktop_app.ui.widgets.text import label

_ADVICE_MS = 150  # after the editor is first painted, so that starting up waits for none of it


class SheetForm(Form):
    """What every sheet has, around the form of one ruleset."""

    def __init__(self, context: Context, own: type[Form]) -> None:
        super().__init__(context)
        self.standing = label(role="small", wrap=True)
        self.standing.setIndent(4)
        portrait, name = self.bind("portrait", PortraitField()), self.bind("name", TitleField())
        head = row(portrait, spacing=10)
        head.addLayout(column(None, name, self.standing, None, spacing=0), 1)
        self.body.addLayout(head)
        self.grid({"": own(context)})
        self.heading("Notes")
        self.grid({"notes": NotesField("Notes", "Anything worth remembering", captioned=False)})
        self.grid(
            {"tags": NamesField("Tags", "bandit, human"), "parties": NamesField("Parties", "Red Company")}
        )


class FighterEditor(RecordEditor):
    kind = Kind.FIGHTER
    invitation = "Choose a fighter from the list, or make one with New."
    shown = Signal(Fighter)  # at each edit too

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.profile_view = ProfileView()
        self.under_tables = column()  # for further panels about the fighter who is `shown`
        sheet = column(self.forms, None, margin=14)
        figures = column(self.profile_view, self.under_tables, None, margin=14)
        self.content.setLayout(column(Cards({"Sheet": sheet, "Figures": figures})))
        self._is_painted = False

    def make_form(self, record: Fighter) -> Form:
        return SheetForm(self.context, SHEET_FORMS[record.ruleset])

    def show_figures(self, mark: bool) -> None:
        units, ruleset = self.context.preferences.units, ruleset_named(self.record.ruleset)
        self.profile_view.show_profile(ruleset.profile(self.record, units), units, mark)
        if not self.is_storing and isinstance(self.form, SheetForm):
            wins, losses, draws = tally = self.context.library.tally(self.record.id)
            fights = f"won {wins}, lost {losses}" + (f", drawn {draws}" if draws else "")
            self.form.standing.setText(f"{ruleset.name}  ·  {fights if any(tally) else 'no fights yet'}")
        self.shown.emit(self.record)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_painted:
            self._is_painted = True
            QTimer.singleShot(_ADVICE_MS, self, self._add_advice)

    def _add_advice(self) -> None:
        from desktop_app.ui.odds.against import Against
        from desktop_app.ui.odds.hints import Hints

        for panel in (Against(self.context), Hints(self.context)):
            self.under_tables.addWidget(panel)
            self.shown.connect(panel.show_fighter)
        if self.record:
            self.shown.emit(self.record)
