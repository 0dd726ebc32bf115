"""A knight's form: his skills and passions, their rolls and checks, and his gear."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from desktop_app.rulesets.knightly.sheet import Skill
from desktop_app.ui.forms.knightly import KnightlyForm
from tests.rulesets.knightly.lists import CAREER, made
from tests.ui.player import click, control, dialog, fill, reason

HONOR = Skill("Honor", 16)


@pytest.fixture
def opened(context, qtbot):
    def shown(sheet, only=None):
        form = KnightlyForm(context, only)
        qtbot.addWidget(form)
        form.on_edit = lambda sheet: None
        form.show_value(sheet)
        form.show()
        form.activateWindow()
        qtbot.waitUntil(form.isActiveWindow)
        return form

    return shown


@pytest.fixture
def form(opened):
    return opened(replace(made(), other_skills=(HONOR,)))


def names(form, kind):
    return [each.accessibleName() for each in form.findChildren(kind) if each.isVisible()]


def test_a_passion_is_added_named_and_checked(form):
    click(form, "Add skill")
    fill(form, "Skill, trait or passion", "Love (family)", 1)
    fill(form, "Love (family)", "13")
    click(form, "Check for Love (family)")
    assert form.value.other_skills == (HONOR, Skill("Love (family)", 13, checked=True))


def test_a_skill_and_its_weapons_follow_each_other(form):
    fill(form, "Lance", "13")
    assert [each.skill for each in form.value.weapons] == [15, 13, 13]
    assert CAREER.budgets(form.value)[1].left == -3
    fill(form, "Skill", "12", 2)
    assert [each.skill for each in form.value.weapons] == [15, 12, 12]
    assert control(form, "Lance").text() == "12"


def test_a_skill_out_of_range_is_refused(form):
    before = form.value
    fill(form, "Sword", "-4")
    assert (form.value, "0" in reason(form, "Sword")) == (before, True)


@pytest.mark.parametrize(
    ("modifier", "die", "told", "is_checked"),
    [
        ("", "16", "a critical", True),
        ("", "15", "a success", False),
        ("", "20", "a fumble", False),
        ("-5", "16", "a failure", False),
        ("5", "19", "19 + 1 reaches 20: a critical", True),
    ],
)
def test_a_real_die_is_graded_and_only_a_critical_earns_a_check(form, modifier, die, told, is_checked):
    click(form, "Roll Honor")
    asking = dialog()
    fill(asking, "Modifier", modifier)
    fill(asking, "d20", die)
    assert told in asking.outcome.text()
    click(asking, "Take the check" if is_checked else "Done")
    assert (dialog(), form.value.other_skills[0].checked) == (None, is_checked)


def test_a_second_critical_leaves_the_check_that_he_has(opened):
    form = opened(replace(made(), checks=("Sword",)))
    click(form, "Roll Sword")
    fill(dialog(), "d20", "15")
    click(dialog(), "Done")
    assert form.value.checks == ("Sword",)


def test_the_app_rolls_when_no_die_is_typed(form):
    click(form, "Roll Sword")
    asking = dialog()
    assert "75%" in asking.outcome.text()
    click(asking, "Roll")
    assert f"A roll of {int(control(asking, 'd20').text())}" in asking.outcome.text()
    assert dialog() is asking


def test_a_die_that_no_d20_shows_is_refused(form):
    click(form, "Roll Sword")
    asking = dialog()
    fill(asking, "d20", "0")
    asking.accept()
    assert dialog() is asking
    assert "from 1 to 20" in reason(asking, "d20")


@pytest.mark.parametrize(
    ("box", "headings", "offered", "unfit"),
    [
        ("Weapon", ["Kind", "Skill", "Hands", "Length", "Range"], "Mace", "Tusks"),
        ("Armor", ["Points", "Light"], "Leather", "Thick hide"),
        ("Shield", ["Points"], "No shield", "Chain"),
        ("Horse", ["Charge", "Move"], "Rouncy", "Chain"),
    ],
)
def test_the_picker_has_labelled_columns_and_only_what_suits_him(form, box, headings, offered, unfit):
    control(form, box).showPopup()
    picker = QApplication.activePopupWidget()
    lines = [picker.list.topLevelItem(n).text(0) for n in range(picker.list.topLevelItemCount())]
    picker.close()
    assert picker.headings[: len(headings) + 2] == [box, *headings, "What it changes"]
    assert (offered in lines, unfit in lines) == (True, False)


def test_while_he_is_being_made_it_has_only_his_numbers(opened):
    form = opened(made(), KnightlyForm.numbers)
    skills = [each.name for each in made().skills]
    assert sorted(names(form, QLineEdit)) == sorted(["SIZ", "DEX", "STR", "CON", "APP", *skills])
    assert names(form, QAbstractButton) == ["Add skill"]
    fill(form, "Sword", "14")
    assert (form.value.weapons[0].skill, CAREER.budgets(form.value)[1].left) == (14, 1)
