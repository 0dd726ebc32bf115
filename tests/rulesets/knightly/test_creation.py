import pytest
from msgspec.structs import replace

from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.careers.career import TIERS
from desktop_app.rulesets.knightly import skills
from desktop_app.rulesets.knightly.sheet import Skill
from desktop_app.rulesets.registry import ruleset_named
from tests.rulesets.knightly.lists import CAREER, GEAR, SHIPPED, Loaded, knight, made

RULESET = ruleset_named("knightly")


def left(sheet):
    return [each.left for each in CAREER.budgets(sheet)]


@pytest.mark.parametrize("role", CAREER.roles)
def test_a_new_knight_has_60_points_a_skill_of_15_and_his_arms(role):
    sheet = made(role)
    statistics = skills.statistics(sheet).values()
    assert (sum(statistics), left(sheet)) == (60, [0, 0])
    assert all(5 <= each <= 18 for each in statistics)
    assert max(each.value for each in sheet.skills if each.name != "Valorous") == 15
    assert {"Chain", "Shield", "Sword", "Lance", "Charger"} <= {each.name for each in sheet.gear()}
    assert RULESET.profile(sheet).warnings == ()


def test_he_raises_one_skill_to_15_and_shares_10_points():
    assert {each.name: each.value for each in made().skills} == {
        "Sword": 15,
        "Lance": 10,
        "Spear": 6,
        "Dagger": 5,
        "Horsemanship": 15,
        "Awareness": 10,
        "First Aid": 10,
        "Valorous": 15,
    }


def test_dice_give_2d6_and_6_for_siz_and_none_under_5():
    sheet = made(method="Dice", tray=Loaded(12, 3, 18, 11, 4))
    assert skills.statistics(sheet) == {"SIZ": 18, "DEX": 5, "STR": 18, "CON": 11, "APP": 5}
    assert left(sheet) == [0, 0]


def test_a_real_die_changes_only_its_own_statistic():
    tray = Loaded(7, 10, 10, 10, 10)
    before = made(method="Dice", tray=tray)
    tray.set(next(each for each in tray.asked if each.name == "CON"), 16)
    assert skills.statistics(made(method="Dice", tray=tray)) == skills.statistics(before) | {"CON": 16}


def test_the_budgets_explain_themselves():
    statistics, spent = CAREER.budgets(made())
    assert dict(statistics.spent.terms) == {"SIZ": 13, "DEX": 12, "STR": 14, "CON": 15, "APP": 6}
    assert dict(spent.spent.terms) == {
        "Sword (from 10)": 5,
        "Horsemanship (from 10)": 5,
        "Awareness (from 5)": 5,
    }
    assert dict(spent.limit.terms) == {"new knight": 10, "free raise of one skill": 5}


def test_over_budget_is_shown_and_not_forbidden():
    sheet = skills.raised(replace(made(), siz=19), "Sword", 2)
    assert [each.words() for each in CAREER.budgets(sheet)] == ["66 of 60, 6 over", "17 of 15, 2 over"]
    assert RULESET.profile(sheet).warnings == (
        "A new knight's SIZ should be from 5 to 18.",
        "A new knight's Sword should be at most 15.",
    )


def test_passions_cost_nothing():
    assert left(replace(made(), other_skills=(Skill("Honor", 16),))) == [0, 0]


def test_finishing_spends_what_is_left_and_keeps_what_he_chose():
    begun = skills.raised(replace(made(), con=9, awareness=5, horsemanship=10), "Dagger", 3)
    sheet = CAREER.finished(begun)
    assert (left(begun), left(sheet)) == ([6, 7], [0, 0])
    assert (sheet.con, sheet.skill_with("Dagger")) == (15, 8)


@pytest.mark.parametrize("role", CAREER.roles)
def test_years_of_service_give_the_skill_that_each_tier_promises(role):
    sheets = [made(role, tier) for tier in TIERS]
    assert [each.weapons[0].skill for each in sheets] == [15, 16, 18, 20]
    assert [(CAREER.tier_of(each), left(each)) for each in sheets] == [(tier, [0, 0]) for tier in TIERS]


def test_each_training_is_one_point_of_a_budget():
    sheet = made()
    trainings = list(CAREER.trainings(sheet))
    assert "Sword 15 → 16" in [each.words for each in trainings]
    assert {sum(left(each.sheet)) for each in trainings} == {-1}


def test_a_sheet_that_was_not_made_by_the_rules_is_not_nagged():
    for sheet in (*archetypes("knightly"), knight(siz=30, skill=25)):
        assert (CAREER.budgets(sheet), CAREER.finished(sheet)) == ([], sheet)
        assert not any("new knight" in each for each in RULESET.profile(sheet).warnings)


def test_a_weapon_is_taken_up_at_his_skill_with_its_kind():
    taken = {name: GEAR[name].taken_by(made()).skill for name in ("Greatsword", "Spear", "Mace")}
    assert taken == {"Greatsword": 15, "Spear": 6, "Mace": 5}


def test_he_keeps_his_skill_with_a_weapon_that_he_gives_up():
    assert skills.with_weapons(made(), ()).skill_with("Sword") == 15


def test_hides_and_tusks_are_not_for_men_nor_arms_for_beasts():
    assert {name for name, each in GEAR.items() if not each.suits(made())} == {"Thick hide", "Tusks"}
    assert {name for name, each in GEAR.items() if each.suits(SHIPPED["Wild boar"])} == {"Thick hide"}


def test_his_tables_show_every_skill_and_passion():
    sheet = replace(made(), horse=None, other_skills=(Skill("Honor", 16, checked=True),))
    facts = {each.label: each.cell.text for each in RULESET.profile(sheet).sections[-1].facts}
    assert facts == {"Spear": "6", "Dagger": "5", "Horsemanship": "15", "Honor": "16 ✓"}
