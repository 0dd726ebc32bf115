import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.library import edits
from desktop_app.library.library import Filter
from desktop_app.ui.records.listing import PAGE
from desktop_app.ui.widgets.entries import Entry, found
from tests.ui.player import choose, click, control, dialog, fill, names, press, stored, trigger, type_text


def listed(page):
    return [entry.title for entry in page.listing]


def also_select(page, name):
    index = page.list.model().index(listed(page).index(name))
    page.list.scrollTo(index)
    at, keys = page.list.visualRect(index).center(), Qt.KeyboardModifier.ControlModifier
    QTest.mouseClick(page.list.viewport(), Qt.MouseButton.LeftButton, keys, at)


def test_search_finds_names_and_tags(roster):
    fill(roster, "Tags", "grumpy, Zealot ,")
    assert roster.editor.record.tags == ("grumpy", "Zealot")
    press("Ctrl+F")
    type_text("MINO")
    assert listed(roster) == ["Minotaur"] == [control(roster, "Name").text()]
    fill(roster, "Search fighters", "zealot")
    assert listed(roster) == ["Wulf"]
    fill(roster, "Search fighters", "nobody at all")
    assert roster.editor.record is None
    assert not roster.delete_action.isEnabled()


def test_renaming_him_out_of_the_search_leaves_him_in_the_editor(qtbot, roster):
    fill(roster, "Search fighters", "wulf")
    fill(roster, "Name", "Aldo")
    qtbot.waitUntil(lambda: not listed(roster))
    type_text("us")
    assert "Aldous" in names(roster.context.library)


def test_a_party_is_formed_shown_and_renamed(roster):
    also_select(roster, "Frank")
    trigger(roster.party_menu, "New party")
    click(dialog(), "Form the party")
    assert dialog().reason.text() == "Must not be empty"
    fill(dialog(), "Name of the party", "Odd, Couple")
    click(dialog(), "Form the party")
    choose(roster, "Which fighters to show", "Party: Odd, Couple")
    assert listed(roster) == ["Frank", "Wulf"]
    fill(roster, "Parties", "Odd, Couple, Reserves")
    assert roster.editor.record.parties == ("Odd, Couple", "Reserves")
    trigger(roster.party_menu, "Rename Odd")
    fill(dialog(), "New name", "Allies")
    click(dialog(), "Rename")
    assert (roster.filter_box.currentText(), listed(roster)) == ("Party: Allies", ["Frank", "Wulf"])


def test_several_are_duplicated_and_deleted_at_once(roster):
    before = names(roster.context.library)
    also_select(roster, "Frank")
    press("Ctrl+D")
    assert {each.name for each in roster.selected()} == {"Wulf 2", "Frank 2"}
    click(roster, "Delete")
    assert names(roster.context.library) == before


def test_a_new_fighter_from_an_archetype(roster):
    trigger(roster.new_menu, "From an archetype")
    type_text("minot")
    press("Return")
    assert (roster.editor.record.name, roster.editor.record.size) == ("Minotaur 2", "large")


@pytest.mark.parametrize(("search", "name"), [("archer", "Robert"), ("bow", "Robert"), ("WÜLF", "Wulf")])
def test_archetypes_are_found_by_tags_and_gear(roster, search, name):
    trigger(roster.new_menu, "From an archetype")
    picker = QApplication.activePopupWidget()
    picker.search.setText(search)
    assert name in [each.title for each in picker.list.entry_model.entries]


def test_a_picker_puts_the_closest_name_first():
    entries = [Entry("", name) for name in ("Axe", "Greatsword", "Sword cane", "Sword")]
    assert [each.title for each in found(entries, "sword ")] == ["Sword", "Sword cane", "Greatsword"]


def test_making_many_like_one(roster):
    press("Ctrl+Shift+D")
    fill(dialog(), "How many", "0")
    click(dialog(), "Make them")
    assert "from 1 to" in dialog().reason.text()
    fill(dialog(), "How many", "30")
    click(dialog(), "Make them")
    made = roster.selected()
    assert {each.name for each in made} == {f"Wulf {n}" for n in range(1, 31)}
    assert len({each.skills for each in made}) > 1


def test_shipped_entries_are_restored(window, roster):
    library = roster.context.library
    wulf = stored(library, "Wulf")
    fill(roster, "Strength", "30")
    trigger(roster.menu, "Restore")
    assert stored(library, "Wulf") == wulf
    click(roster, "Delete")
    trigger(window.menus["File"], "Restore shipped")
    click(dialog(), "Restore")
    assert stored(library, "Wulf") == wulf


def test_an_unreadable_fighter_says_so_and_hinders_nobody(roster):
    library = roster.context.library
    with closing(sqlite3.connect(library.path)) as other, other:
        other.execute("UPDATE documents SET body = x'00' WHERE name = 'Wulf'")
    library.poll()
    assert "cannot be read" in roster.editor.notice.text()
    assert roster.listing[listed(roster).index("Wulf")].detail == "Cannot be read"
    click(roster, "Delete")
    assert "Wulf" not in listed(roster)
    assert roster.editor.record


def test_a_long_roster_is_read_only_as_far_as_it_is_shown(start, monkeypatch):
    library = start().context.library
    library.apply(edits.make_like(library, stored(library, "Frank"), 300))
    limits, entries = [], type(library).entries

    def counting(self, kind, only=Filter(), limit=None, offset=0):  # noqa: B008
        limits.extend([limit] if kind == "fighter" else [])
        return entries(self, kind, only, limit, offset)

    monkeypatch.setattr(type(library), "entries", counting)
    roster = start().current_page
    fill(roster, "Search fighters", "fr")
    assert len(roster.listing) > 300
    assert set(limits) == {PAGE}
