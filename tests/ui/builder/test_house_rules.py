import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QRadioButton

from desktop_app.library import house_rules
from desktop_app.library.change import Kind
from desktop_app.library.files.document import read_document
from desktop_app.ui.shell.transfer import Transfer
from tests.ui.player import back_to, choose, click, control, dialog, fill, press, trigger, type_text

FRONTAGE = "Only two fight side by side in 10' at full effect"
STEP = "Feet that an engaged fighter may move"


@pytest.fixture
def rules(page):
    """The House rules dialog of an Old School encounter."""
    page.show_record("oldschool-encounter-the-guardroom")
    click(page, "House rules")
    back_to(dialog())
    return dialog()


def kept(page):
    return page.context.library.setup(page.editor.record_id).encounter.rules


def listed(rules):
    QApplication.processEvents()
    return {each.accessibleName(): each.isChecked() for each in rules.findChildren(QRadioButton)}


def more(rules, name, text):
    trigger(control(rules, f"Make default, and more: {name}").menu(), text)


def name_them(name):
    fill(dialog(), "Name", name)
    dialog().act_button.click()


def make_default(library, ruleset, name):
    chosen = next(each for each in house_rules.saved_for(library, ruleset) if each.name == name)
    library.apply(house_rules.make_default(library, chosen))
    return chosen


def test_by_the_book_takes_one_click_and_is_undone(page, rules):
    assert "Arduin's" in {each.text() for each in rules.findChildren(QLabel)}
    assert not control(rules, "Undo").isEnabled()
    click(rules, "By the book")
    assert listed(rules) == {"Standard": False, "By the book": True, "Full grid": False}
    assert not control(rules, FRONTAGE).isChecked()
    assert kept(page)["pushback"] is False
    assert control(page, "House rules").text() == "House rules: By the book"
    press("Ctrl+Z")
    assert (kept(page), listed(rules)["Standard"]) == ({}, True)
    assert control(rules, FRONTAGE).isChecked()
    click(rules, "Redo")
    assert listed(rules)["By the book"]


def test_the_dialog_undoes_only_its_own_steps(page, rules):
    fill(rules, STEP, "7")
    click(rules, "Done")
    click(page, "House rules")
    back_to(dialog())
    fill(dialog(), STEP, "8")
    press("Ctrl+Z", "Ctrl+Z")
    assert kept(page) == {"engaged_step": 7}


def test_rules_are_saved_renamed_replaced_and_deleted(page, rules):
    fill(rules, STEP, "10")
    assert not any(listed(rules).values())
    click(rules, "Save these rules as…")
    name_them("full grid")
    assert "already" in dialog().reason.text()
    name_them("<b>Ours & theirs")
    assert listed(rules)["<b>Ours & theirs"]
    assert control(page, "House rules").text() == "House rules: <b>Ours && theirs"
    more(rules, "<b>Ours & theirs", "Rename")
    name_them("Ours")
    fill(rules, STEP, "15")
    more(rules, "Ours", "Replace")
    more(rules, "Ours", "Make default")
    default = house_rules.default_for(page.context.library, "oldschool")
    assert (default.name, default.rules) == ("Ours", {"engaged_step": 15})
    more(rules, "Ours", "Delete")
    assert "Ours" not in listed(rules)
    assert kept(page) == {"engaged_step": 15}
    click(rules, "Undo")
    assert house_rules.default_for(page.context.library, "oldschool") == default


def test_rules_are_exported_and_imported(window, page, rules, tmp_path):
    more(rules, "Full grid", "Export")
    chooser = rules.findChild(QFileDialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "grid.json"))
    chooser.accept()
    assert [each.name for each in read_document(tmp_path / "grid.json").house_rules] == ["Full grid"]
    more(rules, "Full grid", "Delete")
    click(rules, "Done")
    window.findChild(Transfer).import_file(tmp_path / "grid.json")
    click(dialog(), "Import")
    assert page.context.library.count(Kind.HOUSE_RULES) == 4
    assert "House rules" in window.statusBar().currentMessage()


def test_a_new_encounter_starts_from_the_default_of_its_ruleset(page):
    book = make_default(page.context.library, "knightly", "By the book")
    trigger(page.new_menu, "Open field")
    assert kept(page) == {}
    choose(page, "Played under", "Knightly")
    assert kept(page) == book.rules
    trigger(page.new_menu, "Open field")
    assert kept(page) == book.rules
    choose(page, "Played under", "Dexterity Count")
    assert kept(page) == {}


@pytest.mark.parametrize("chosen", [None, "Full grid"])
def test_a_quick_duel_is_under_the_default_or_the_chosen_rules(window, opened, chosen):
    library = window.context.library
    make_default(library, "oldschool", "By the book")
    window.context.show_record("oldschool-goblin")
    click(window, "Fight")
    popup = QApplication.activePopupWidget()
    if chosen:
        choose(popup, "House rules", chosen)
        popup.house_rules.setFocus()
        press("Return")
        assert not opened
    type_text("ogre")
    press("Return")
    assert library.item(Kind.FIGHT, opened[0]).setup.encounter.rules["pushback"] is bool(chosen)


def test_a_quick_duel_remembers_its_ruleset(window, opened):
    window.context.show_record("oldschool-goblin")
    click(window, "Fight")
    choose(QApplication.activePopupWidget(), "Rules", "Dexterity Count")
    QApplication.activePopupWidget().close()
    assert not opened
    click(window, "Fight")
    type_text("ogre")
    press("Return")
    assert window.context.library.item(Kind.FIGHT, opened[0]).setup.ruleset == "count"
