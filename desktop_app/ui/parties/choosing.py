"""Choosing several fighters of the roster, across searches."""

from PySide6.QtCore import QItemSelection
from PySide6.QtWidgets import QWidget

from db.documents import Filter
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.core.words import listed
from desktop_app.library.change import Kind
from desktop_app.library.library import Library
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.records.listing import Listing
from desktop_app.ui.roster.entry import fighter_entry
from desktop_app.ui.widgets.controls import column, search_box
from desktop_app.ui.widgets.entries import Entry, EntryList
from desktop_app.ui.widgets.text import label


class Chooser(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._chosen: dict[str, str] = {}  # names by id
        self._is_listing = False
        self.search = search_box("Search fighters")
        self.list = EntryList("Fighters to choose from")
        self.list.setSelectionMode(EntryList.SelectionMode.MultiSelection)
        self.list.setMinimumHeight(self.fontMetrics().height() * 16)
        self.names = label(role="small", wrap=True)
        self.setLayout(column(self.search, self.list, self.names, spacing=4))
        self.search.textChanged.connect(self._narrow)
        self.list.selectionModel().selectionChanged.connect(self._toggled)
        self._narrow()

    def chosen(self) -> list[Fighter]:
        if not (found := self._library.items(Kind.FIGHTER, self._chosen)):
            raise BadInput("click at least one fighter")
        return list(found.values())

    def _narrow(self) -> None:
        self._listing = Listing(self._library, Kind.FIGHTER, Filter(self.search.text()), _entry)
        self._is_listing = True
        self.list.entry_model.set_entries(self._listing)
        self.list.select_rows(self._listing.rows_of(list(self._chosen)))
        self.list.scrollToTop()
        self._is_listing = False
        self._name_them()

    def _toggled(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        if self._is_listing:
            return
        for index in deselected.indexes():
            self._chosen.pop(self._listing[index.row()].id, None)
        for index in selected.indexes():
            entry = self._listing[index.row()]
            self._chosen[entry.id] = entry.title
        self._name_them()

    def _name_them(self) -> None:
        self.names.setText(listed(list(self._chosen.values())) or "Click each one who is to be in it.")


def _entry(sheet: Fighter) -> Entry:
    return fighter_entry(sheet)._replace(detail=ruleset_named(sheet.ruleset).name)
