from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.ui.widgets.settings_form import SettingsForm
from tests.ui.player import click, fill, reason

PRONE = "Penalty on attack and defense while prone"


def test_house_rules_are_edited_checked_and_reset(qtbot):
    form = SettingsForm(StylesRules, {"walk_ft": 40})
    qtbot.addWidget(form)
    form.show()
    fill(form, PRONE, "21")
    assert reason(form, PRONE) == "Must be at most 20"
    assert form.changes() == {"walk_ft": 40}
    fill(form, PRONE, "2")
    click(form, "A natural 1 always breaks defense, and a natural 20 never does")
    assert form.changes() == {"walk_ft": 40, "prone_penalty": 2, "natural_rolls": False}
    click(form, f"Reset: {PRONE}")
    assert StylesRules(**form.values()) == StylesRules(walk_ft=40, natural_rolls=False)
