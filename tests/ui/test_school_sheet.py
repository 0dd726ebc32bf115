"""The sheet of an Old School adventurer."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop_app.rulesets.oldschool.spell import Effect
from tests.ui.player import choose, click, control, figure, fill, press, stored, type_text


def show(roster, name):
    """Returns what reads his stored sheet."""
    roster.show_record(stored(roster.context.library, name).id)
    return lambda: stored(roster.context.library, name)


def hint(roster, name):
    return control(roster, name).accessibleDescription()


def test_the_tables_and_hints_follow_his_class_and_level(roster):
    sheet = show(roster, "Swordmaster")
    assert (figure(roster, "Blow 0").text, hint(roster, "Hit points")) == ("16", "a d8 a level")
    choose(roster, "Class", "Cleric")
    assert (figure(roster, "Blow 0").text, hint(roster, "Hit points")) == ("18", "a d6 a level")
    assert hint(roster, "Experience") == "level 5 at 12,001"
    fill(roster, "Level", "5")
    assert hint(roster, "Experience") == "counts as 12,001"
    assert (sheet().role, sheet().weapons[0].name) == ("cleric", "Sword")


def test_exceptional_strength_is_asked_of_a_fighter_with_18(roster):
    show(roster, "Swordmaster")
    with pytest.raises(IndexError):
        control(roster, "Exceptional strength")
    fill(roster, "Strength", "18")
    fill(roster, "Exceptional strength", "100")
    assert figure(roster, "Blow 0").text == "12"


@pytest.mark.parametrize(
    ("opener", "typed", "cells"),
    [
        ("Add weapon", "mace", {"Damage": "d6", "Hands": "1", "Range": "–", "Blunt": "yes", "Cost": "5"}),
        ("Armor", "plate", {"Armor class": "3", "Cost": "50"}),
        ("Shield", "shield", {"Betters armor class by": "1"}),
        ("Add spell", "fireball", {"Level": "3", "Effect": "d6 damage a level", "Save": "halves"}),
    ],
)
def test_the_picker_has_labelled_columns_and_forbids_nothing(roster, opener, typed, cells):
    sheet = show(roster, "Hedge wizard")
    click(roster, opener)
    type_text(typed)
    picker = QApplication.activePopupWidget()
    line = picker.list.topLevelItem(0)
    assert {heading: line.text(picker.headings.index(heading)) for heading in cells} == cells
    press("Return")
    assert typed in [each.name.lower() for each in sheet().gear()]


def test_a_spell_of_his_own_shows_the_fields_of_its_effect(roster):
    sheet = show(roster, "Young fighter")
    click(roster, "Add spell")
    type_text("a new spell")
    press("Return")
    with pytest.raises(IndexError):
        control(roster, "Dice")
    choose(roster, "Effect", "Damage")
    fill(roster, "Dice", "2d4")
    fill(roster, "Uses a day", "3")
    (spell,) = sheet().spells
    assert (spell.effect, spell.dice, spell.uses) == (Effect.DAMAGE, "2d4", 3)


def test_his_pack_is_filled_from_the_list(roster):
    sheet = show(roster, "Hedge wizard")
    click(roster, "Add item")
    type_text("torch")
    press("Return")
    fill(roster, "Count", "6")
    assert [(each.name, each.count, each.price) for each in sheet().pack] == [("Torches", 6, 1)]
