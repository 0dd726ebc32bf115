"""A fighter's sheet, and beside it the figures that follow from it."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabBar

from desktop_app.core.sheet import Fighter
from desktop_app.library.change import Kind
from desktop_app.rulesets.registry import ruleset
from desktop_app.ui.context import Context
from desktop_app.ui.forms.form import Form
from desktop_app.ui.forms.registry import SHEET_FORMS
from desktop_app.ui.records.editor import RecordEditor
from desktop_app.ui.roster.portrait import PortraitField
from desktop_app.ui.widgets.controls import column, frame, row, scrolled
from desktop_app.ui.widgets.fields import NamesField, NotesField, TitleField
from desktop_app.ui.widgets.profile_view import ProfileView
from desktop_app.ui.widgets.text import label

_SIDE_BY_SIDE = 60  # the width, in lines of text, below which the sheet and the figures take turns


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
        self._sheet = frame(column(scrolled(column(self.forms, None, margin=14)), margin=1), "card")
        figures = column(self.profile_view, self.under_tables, None, margin=14)
        self._figures = frame(column(scrolled(figures), margin=1), "card")
        self._turns = QTabBar()
        self._turns.setAccessibleName("Sheet or figures")
        self._turns.addTab("Sheet")
        self._turns.addTab("Figures")
        self._turns.currentChanged.connect(self._arrange)
        cards = row(spacing=10)
        cards.addWidget(self._sheet, 1)
        cards.addWidget(self._figures, 1)
        self.content.setLayout(column(self._turns, cards, spacing=4))

    def make_form(self, record: Fighter) -> Form:
        return SheetForm(self.context, SHEET_FORMS[record.ruleset])

    def show_figures(self, mark: bool) -> None:
        units, rules = self.context.preferences.units, ruleset(self.record.ruleset)
        self.profile_view.show_profile(rules.profile(self.record, units), units, mark)
        if not self.is_storing and isinstance(self.form, SheetForm):
            wins, losses, draws = tally = self.context.library.tally(self.record.id)
            fights = f"won {wins}, lost {losses}" + (f", drawn {draws}" if draws else "")
            self.form.standing.setText(f"{rules.name}  ·  {fights if any(tally) else 'no fights yet'}")
        self.shown.emit(self.record)

    def minimumSizeHint(self) -> QSize:
        return self._sheet.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        wide = self.width() >= _SIDE_BY_SIDE * self.fontMetrics().height()
        self._turns.setVisible(not wide)
        self._sheet.setVisible(wide or self._turns.currentIndex() == 0)
        self._figures.setVisible(wide or self._turns.currentIndex() == 1)
