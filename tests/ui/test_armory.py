import pytest
from PySide6.QtWidgets import QApplication, QLabel

from desktop_app.library.change import Kind
from desktop_app.library.library import Filter
from tests.ui.player import click, control, dialog, figure, fill, press, reason, stored, trigger


@pytest.fixture
def armory(window, roster):
    """Showing Wulf's axe."""
    window.context.show_record(roster.editor.record.weapons[0].id)
    return window.current_page


def test_an_edit_reaches_the_bearers_and_is_undone_for_them_too(window, roster, armory):
    assert "Wulf" in [entry.title for entry in armory.editor.bearers.entry_model.entries]
    assert "from the source" in armory.editor.form.marks.text()
    fill(armory, "Combat values", "2/5/3/1/0")
    assert figure(roster, "Score Duel Att").text == "9"
    assert "changed by you" in armory.editor.form.marks.text()
    press("Ctrl+Z")
    assert figure(roster, "Score Duel Att").text == "6"
    assert window.current_page is armory


def test_values_are_pasted_or_refused_with_the_reason(armory):
    QApplication.clipboard().setText("3\t0\t-\t0")
    fill(armory, "Damage values", "")
    press("Ctrl+V")
    assert armory.editor.record.damage == (3, 0, None, 0)
    fill(armory, "Combat values", "2/2/3")
    assert reason(armory, "Combat values").startswith("5 values are needed")
    fill(armory, "Combat values", "")
    assert "combat values, missile values, or both" in reason(armory, "Combat values")


def test_a_new_missile_weapon_can_be_given_to_a_fighter(window, roster, armory):
    trigger(armory.new_menu, "Five Styles weapon")
    fill(armory, "Name", "Blowpipe")
    click(armory, "Shoots or is thrown")
    fill(armory, "Range", "12,5")
    fill(armory, "Combat values", "")
    pipe = stored(window.context.library, "Blowpipe", Kind.GEAR)
    assert (pipe.combat, pipe.missile.range_m) == (None, 12.5)
    click(window, "Fighters")
    assert control(roster, "Weapon").findText("Blowpipe") >= 0


def test_deleting_gear_in_use_says_who_has_it_and_breaks_nobody(window, roster, armory):
    click(armory, "Delete")
    assert any("Wulf" in each.text() for each in dialog().findChildren(QLabel))
    click(dialog(), "Delete from the armory")
    assert "styles-weapon-hand-axe" not in [each.id for each in window.context.library.entries(Kind.GEAR)]
    click(window, "Fighters")
    assert control(roster, "Weapon").currentText() == "Hand axe"
    assert figure(roster, "Score Duel Att").text == "6"


def test_barding_and_beasts_are_marked_in_their_forms(window):
    library = window.context.library
    for ruleset in ("styles", "oldschool", "knightly"):
        only = Filter(ruleset=ruleset)
        armor = next(each.id for each in library.entries(Kind.GEAR, only) if each.category == "armor")
        window.context.show_record(armor)
        click(window.current_page, "Barding, for a beast")
        man = next(each.id for each in library.all(Kind.FIGHTER, only) if not each.beast)
        window.context.show_record(man)
        click(window.current_page, "Beast")
        assert library.gear(armor).barding
        assert library.fighter(man).beast
