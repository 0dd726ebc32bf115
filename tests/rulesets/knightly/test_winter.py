import pytest
from msgspec.structs import replace

from desktop_app.core.sheet import Pronoun
from desktop_app.rulesets.knightly import skills
from desktop_app.rulesets.knightly.sheet import Skill
from tests.rulesets.knightly.lists import CAREER, Loaded, knight, made

LOOKS = {"Training": "APP +1"}


def winter(sheet, picked, *dice):
    tray = Loaded(*dice)
    update = CAREER.advanced(sheet, picked, tray, {})
    assert not tray.left
    return update


def gains(before, after):
    old = skills.values(before)
    return {name: value - old[name] for name, value in skills.values(after).items() if value != old[name]}


@pytest.mark.parametrize(("value", "roll", "after"), [(15, 15, 15), (15, 16, 16), (22, 19, 22), (22, 20, 23)])
def test_a_d20_over_a_checked_value_or_a_20_adds_1(value, roll, after):
    sheet = knight(skill=value, checks=("Sword",), other_skills=(Skill("Honor", value, checked=True),))
    sheet = winter(sheet, LOOKS, roll, roll).sheet
    assert (sheet.weapons[0].skill, sheet.other_skills, sheet.checks) == (after, (Skill("Honor", after),), ())


@pytest.mark.parametrize(
    ("choice", "dice", "gained"),
    [
        ("Sword +1", (), {"Sword": 1}),
        ("CON +1", (), {"CON": 1}),
        ("1d6+1 points on skills up to 15, Lance first", (3,), {"Lance": 4}),
        ("1d6+1 points on skills up to 15, Lance first", (6,), {"Lance": 5, "Awareness": 2}),
    ],
)
def test_he_trains_in_one_of_three_ways(choice, dice, gained):
    before = made()
    after = winter(before, {"Training": choice}, *dice).sheet
    assert (gains(before, after), after.years) == (gained, 1)
    assert [each.left for each in CAREER.budgets(after)] == [0, 0]


def test_both_lances_gain_from_the_one_skill():
    sheet = winter(made("lancer"), {"Training": "Lance +1"}).sheet
    assert [each.skill for each in sheet.weapons if each.name == "Lance"] == [16, 16]


def test_training_stops_at_20_and_18_and_glory_does_not():
    training, glory = CAREER.picks(knight(skill=20, siz=18, glory=1000), Loaded())
    assert not {"Sword +1", "SIZ +1"} & set(training.options)
    assert {"Sword +1", "SIZ +1"} <= set(glory.options)


def test_each_1000_glory_gives_one_point_once():
    before = replace(made(), glory=2999)
    picked = LOOKS | {"Point for 1,000 Glory": "Sword +1", "Point for 2,000 Glory": "STR +1"}
    after = winter(before, picked)
    assert after.words == ("APP 6 → 7 by training", "Sword 15 → 16 by Glory", "STR 14 → 15 by Glory")
    assert [each.label for each in CAREER.picks(after.sheet, Loaded())] == ["Training"]
    assert len(CAREER.picks(CAREER.awarded(after.sheet, 1), Loaded())) == 2


def test_the_choices_and_the_winter_share_their_dice():
    sheet, tray = knight(skill=19, checks=("Sword",)), Loaded(20)
    assert "Sword +1" not in CAREER.picks(sheet, tray)[0].options
    assert CAREER.advanced(sheet, LOOKS, tray, {}).words[0] == "Sword 19 → 20 by a check (20)"


def test_points_that_he_had_left_are_still_left():
    sheet = winter(replace(made(), con=13, checks=("Sword",)), LOOKS, 20).sheet
    assert [each.left for each in CAREER.budgets(sheet)] == [2, 0]


def test_winter_is_due_with_a_check_or_a_point():
    sheets = knight(glory=999), knight(glory=1000), knight(checks=("Sword",))
    assert [CAREER.prospects(each)[0] for each in sheets] == [False, True, True]
    assert "comes at 1,000; she has 40" in CAREER.prospects(knight(glory=40, pronoun=Pronoun.SHE))[1]
