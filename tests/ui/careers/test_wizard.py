import pytest
from PySide6.QtWidgets import QApplication

from desktop_app.rulesets.registry import ruleset_named
from tests.ui.player import back_to, click, control, dialog, fill, names, press, reason, trigger, type_text

RULESET_NAMES = ["Five Styles", "Old School", "Knightly", "Army Combat"]


def wizard_for(roster, ruleset, step=0):
    trigger(roster.new_menu, f"{ruleset} character")
    wizard = dialog()
    back_to(wizard)
    for _ in range(step):
        click(wizard, "Next")
    return wizard


def budgets(view):
    return {name: cell.text for name, cell in view.budgets.cells}


@pytest.mark.parametrize("step", range(4))
@pytest.mark.parametrize("ruleset", RULESET_NAMES)
def test_finish_for_me_works_at_any_step_and_is_one_undo(window, roster, ruleset, step):
    before = names(roster.context.library)
    click(wizard_for(roster, ruleset, step), "Finish for me")
    sheet = roster.editor.record
    assert ruleset_named(sheet.ruleset).name == ruleset
    assert len(names(roster.context.library)) == len(before) + 1
    assert sheet.journal[0].what.startswith("Made")
    roster.context.undo_stack.undo()
    assert names(roster.context.library) == before


def test_over_budget_is_shown_and_never_forbidden(roster):
    wizard = wizard_for(roster, "Five Styles", 2)
    fill(wizard, "Duel", "9")
    assert budgets(wizard.profile_view)["Points"] == "39 of 30, 9 over"
    assert "Over budget in points and best skill" in wizard.profile_view.over.text()
    click(wizard, "Finish for me")
    assert roster.editor.record.skills.duel == 9
    assert budgets(roster.editor.profile_view)["Points"] == "39 of 30, 9 over"


def test_points_that_are_left_are_spent_for_him(roster):
    wizard = wizard_for(roster, "Five Styles", 2)
    fill(wizard, "Duel", "0")
    click(wizard, "Finish for me")
    assert roster.editor.record.skills.duel == 6


def test_real_dice_are_typed_in_and_checked(roster):
    wizard = wizard_for(roster, "Old School", 2)
    dice = wizard.steps[2].dice
    fill(dice, "Strength", "19")
    assert reason(dice, "Strength") == "Must be from 3 to 18"
    click(wizard, "Finish for me")
    assert dialog() is wizard
    fill(dice, "Strength", "18")
    fill(dice, "Exceptional strength", "95")
    fill(dice, "Gold, × 10", "12")
    click(wizard, "Finish for me")
    sheet = roster.editor.record
    assert (sheet.strength, sheet.exceptional_strength, sheet.coin) == (18, 95, 120)


def test_the_shop_says_what_an_item_would_change(qtbot, roster):
    wizard = wizard_for(roster, "Five Styles", 3)
    control(wizard, "Armor").showPopup()
    picker = QApplication.activePopupWidget()
    type_text("plate")

    def line():
        return {name: picker.list.topLevelItem(0).text(i) for i, name in enumerate(picker.headings)}

    qtbot.waitUntil(lambda: line()["To win"].endswith("%"), timeout=60_000)
    assert (line()["Armor"], line()["Absorbs"], line()["Cost"]) == ("Plate", "6", "210")
    assert "protection +6" in line()["What it changes"]
    press("Return")
    assert budgets(wizard.profile_view)["Coin"].endswith("over")


def test_a_man_is_not_offered_a_bite(roster):
    click(roster, "Add weapon")
    type_text("bite")
    assert QApplication.activePopupWidget().list.topLevelItemCount() == 0
    press("Esc")


def test_cancel_leaves_nothing(roster):
    click(wizard_for(roster, "Knightly", 1), "Cancel")
    assert not roster.context.undo_stack.canUndo()
