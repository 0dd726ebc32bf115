"""The forms of Old School, Knightly and Army Combat."""

import pytest

from desktop_app.library.change import Kind
from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.knightly.sheet import Injury, Severity
from tests.ui.player import choose, click, figure, fill, press, stored


def show(roster, name):
    roster.show_record(stored(roster.context.library, name).id)


@pytest.mark.parametrize(
    ("name", "field", "typed", "cell", "text"),
    [
        ("Young fighter", "Level", "4", "Blow 6", "10"),
        ("Household knight", "STR", "19", "On foot Damage", "6d6"),
        ("Household knight", "Skill", "20", "On foot Beats 20", "48%"),
    ],
)
def test_the_figures_follow_the_typing(roster, name, field, typed, cell, text):
    show(roster, name)
    fill(roster, field, typed)
    assert figure(roster, cell).text == text
    assert figure(roster, cell).why


def test_a_soldiers_level_is_stored(roster):
    show(roster, "Edric")
    fill(roster, "Level", "7")
    assert stored(roster.context.library, "Edric").level == 7


def test_an_injury_is_written_on_a_knights_sheet_and_undone(roster):
    library = roster.context.library
    show(roster, "Household knight")
    click(roster, "Add injury")
    fill(roster, "Points of the wound", "8")
    assert stored(library, "Household knight").injuries == (Injury(Severity.LIGHT, 8),)
    roster.list.setFocus()
    press("Ctrl+Z")
    assert stored(library, "Household knight").injuries != (Injury(Severity.LIGHT, 8),)


def test_the_roster_is_filtered_by_ruleset(roster):
    choose(roster, "Ruleset", "Knightly")
    assert sorted(entry.title for entry in roster.listing) == [each.name for each in archetypes("knightly")]


def test_a_fighter_of_each_ruleset_is_made_at_random(roster):
    library = roster.context.library
    before, menu = (
        len(library.entries(Kind.FIGHTER)),
        next(a.menu() for a in roster.new_menu.actions() if "random" in a.text()),
    )
    made = []
    for each in menu.actions():
        each.trigger()
        made.append(roster.editor.record.ruleset)
    assert made == ["styles", "oldschool", "knightly", "army"]
    assert len(library.entries(Kind.FIGHTER)) == before + 4
