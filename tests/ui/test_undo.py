from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from desktop_app.core.errors import BadInput
from desktop_app.library import edits
from desktop_app.library.change import Kind
from desktop_app.library.library import Library
from tests.ui.player import back_to, choose, click, control, dialog, fill, names, press, reason, stored


def fail_to_store(monkeypatch):
    def full(self, change):
        raise BadInput("the disk is full")

    monkeypatch.setattr(Library, "apply", full)


def test_undo_goes_back_to_the_fighter_and_shows_what_it_undid(window, roster):
    library = roster.context.library
    frank = stored(library, "Frank")
    roster.show_record(frank.id)
    fill(roster, "Strength", "17")
    choose(roster, "Shield", "Buckler")
    fill(roster, "Health", "x")
    roster.show_record(stored(library, "Minotaur").id)
    click(window, "Armory")
    click(window, "Undo")
    assert window.current_page is roster
    assert (control(roster, "Name").text(), control(roster, "Shield").currentText()) == ("Frank", "No shield")
    click(window, "Undo")
    assert control(roster, "Strength").text() == "13"
    assert not reason(roster, "Health")
    assert stored(library, "Frank") == frank
    click(window, "Redo")
    assert stored(library, "Frank").strength == 17


def test_keystrokes_in_one_field_are_one_step_of_the_apps_own_undo(roster):
    fill(roster, "Strength", "15")
    fill(roster, "Notes", "Owes money")
    fill(roster, "Name", "Wulf the Red")
    assert roster.context.undo_stack.count() == 3
    press("Ctrl+Z", "Ctrl+Z")
    wulf = stored(roster.context.library, "Wulf")
    assert (wulf.strength, "Owes" in wulf.notes) == (15, False)


def test_undo_scrolls_to_what_it_undid(roster):
    edit = fill(roster, "Body weight", "90")
    assert edit.visibleRegion().isEmpty()
    press("Ctrl+Z")
    assert (edit.text(), edit.visibleRegion().isEmpty()) == ("75", False)


def test_a_deletion_is_undone(roster):
    before = names(roster.context.library)
    press("Del")
    assert "Wulf" not in names(roster.context.library)
    assert roster.editor.record
    press("Ctrl+Z")
    assert names(roster.context.library) == before
    assert roster.editor.record.name == "Wulf"


def test_an_edit_that_cannot_be_stored_says_so_and_keeps_the_text(roster, monkeypatch):
    with monkeypatch.context() as patch:
        fail_to_store(patch)
        edit = fill(roster, "Name", "Wulfric")
    assert "The disk is full" in dialog().text()
    dialog().accept()
    assert dialog() is None
    assert (edit.text(), reason(roster, "Name")) == ("Wulfric", "Not stored")
    assert not roster.context.undo_stack.canUndo()
    fill(roster, "Name", "Wulfric")
    assert "Wulfric" in names(roster.context.library)


def test_an_undo_that_cannot_be_stored_can_be_tried_again(window, roster, monkeypatch):
    fill(roster, "Strength", "15")
    with monkeypatch.context() as patch:
        fail_to_store(patch)
        click(window, "Undo")
        dialog().accept()
    QApplication.processEvents()
    click(window, "Undo")
    assert stored(roster.context.library, "Wulf").strength == 12


def test_another_process_is_noticed_and_not_overwritten_by_undo(qtbot, window, roster):
    fill(roster, "Strength", "15")
    with Library(roster.context.library.path) as other:
        other.apply(edits.save(other, replace(stored(other, "Wulf"), health=30)))
    qtbot.waitUntil(lambda: control(roster, "Health").text() == "30")
    click(window, "Undo")
    assert "changed elsewhere" in dialog().text()
    assert roster.context.library.item(Kind.FIGHTER, roster.editor.record_id).health == 30


def test_choosing_what_is_already_chosen_is_no_step(roster):
    fill(roster, "Strength", "15")
    choose(roster, "Size", "Medium")
    back_to(roster.window())
    press("Ctrl+Z")
    assert stored(roster.context.library, "Wulf").strength == 12
    assert not roster.context.undo_stack.canUndo()


def test_refused_text_is_taken_back_first_wherever_the_focus_is(roster):
    library = roster.context.library
    fill(roster, "Body weight", "90")
    strength = fill(roster, "Strength", "-1")
    fill(roster, "Health", "x")
    press("Tab", "Ctrl+Z")
    assert (strength.text(), reason(roster, "Health")) == ("-1", "")
    press("Ctrl+Z")
    assert (strength.text(), reason(roster, "Strength")) == ("12", "")
    assert control(roster, "Body weight").text() == "90"
    press("Ctrl+Z")
    assert control(roster, "Body weight").text() == "75"
    assert stored(library, "Wulf").strength == 12


def test_refused_text_is_taken_back_by_the_button_with_nothing_else_to_undo(window, roster):
    strength = fill(roster, "Strength", "-1")
    click(window, "Undo")
    assert strength.text() == "12"
    assert not control(window, "Undo").isEnabled()


def test_an_edit_made_after_refused_text_is_undone_before_it(roster):
    fill(roster, "Strength", "-1")
    weight = fill(roster, "Body weight", "90")
    press("Ctrl+Z")
    assert weight.text() == "75"


def test_refused_text_on_another_page_does_not_stand_in_the_way(window, roster):
    weight = fill(roster, "Body weight", "90")
    fill(roster, "Strength", "-1")
    click(window, "Armory")
    click(window, "Undo")
    assert weight.text() == "75"
