"""A fighter's journal, the latest entry first, under a line for the user's own."""

from html import escape

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from desktop_app.core import limits
from desktop_app.core.sheet import Fighter, JournalEntry
from desktop_app.library import edits
from desktop_app.rulesets.careers import journal
from desktop_app.ui import theme
from desktop_app.ui.context import Context
from desktop_app.ui.widgets.controls import LineEdit, button, column, row
from desktop_app.ui.widgets.text import shortened

_EMPTY = (
    "Nothing yet. A fight that counts, a rest or an entry of your own begins the journal. "
    "From then on it also tells each purchase and change on the sheet."
)


class JournalPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._sheet: Fighter | None = None
        self._shown: tuple[JournalEntry, ...] | None = None
        self.entry = LineEdit()
        self.entry.setAccessibleName("Journal entry")
        self.entry.setPlaceholderText("Write an entry of your own")
        self.entry.setMaxLength(limits.NOTES_LENGTH)
        self.entry.returnPressed.connect(self._add)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Journal")
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._strike)
        theme.set_role(self.text, "flat")
        theme.signals.changed.connect(self._write)
        self.setLayout(column(row(self.entry, button("Add entry", self._add, "plus")), self.text))

    def show_fighter(self, sheet: Fighter) -> None:
        self._sheet = sheet
        if self.isVisible() and sheet.journal != self._shown:
            self._write()

    def showEvent(self, event: QShowEvent) -> None:
        self._write()

    def _write(self) -> None:
        self._shown = self._sheet.journal if self._sheet else ()
        muted = f'style="color: {theme.colour("muted").name()}"'
        lines = []
        for index, each in enumerate(self._shown):
            strike = "" if each.fight else f'<a href="strike:{index}" {muted}>strike out</a>'
            head = " · ".join(filter(None, (str(each.when), escape(each.why), strike)))
            lines.append(f"<p><span {muted}>{head}</span><br>{escape(each.what)}</p>")
        self.text.setHtml("".join(reversed(lines)) or f"<p {muted}>{_EMPTY}</p>")

    def _add(self) -> None:
        text = self.entry.text().strip()
        if self._sheet and text and self._store(journal.noted(self._sheet, [text]), "Write in"):
            self.entry.clear()

    def _strike(self, link: QUrl) -> None:
        """A fight's entry has no such link: it is what stops the fight from counting twice."""
        assert self._sheet
        index, entries = int(link.path()), self._sheet.journal
        self._store(replace(self._sheet, journal=entries[:index] + entries[index + 1 :]), "Strike from")

    def _store(self, sheet: Fighter, verb: str) -> bool:
        text = f"{verb} the journal of {shortened(sheet.name)}"
        return self._context.commit(edits.save(self._context.library, sheet, text, self._sheet))
