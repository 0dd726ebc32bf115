"""The tables of the four classes, and what a class may not use."""

import pytest
from msgspec.structs import replace

from desktop_app.core.sheet import Pronoun
from desktop_app.rulesets.oldschool.breath import Breathe
from desktop_app.rulesets.oldschool.classes import CLASSES
from desktop_app.rulesets.oldschool.sheet import Breath
from desktop_app.rulesets.registry import ruleset_named
from tests.rulesets.oldschool.company import SHIPPED, SPELLS, caster, fighter, school

SCHOOL = ruleset_named("oldschool")


@pytest.mark.parametrize(
    ("role", "die", "experience", "saves"),
    [
        ("fighter", 8, [2001, 4002, 8004, 16_000, 36_000], [15, 13, 14, 12, 16]),
        ("cleric", 6, [1501, 3001, 6001, 12_001, 25_001], [16, 12, 14, 11, 15]),
        ("magic-user", 4, [2501, 5001, 10_001, 20_001, 35_001], [16, 14, 13, 13, 15]),
        ("thief", 4, [1201, 2401, 4801, 9601, 20_001], [16, 12, 14, 11, 15]),
    ],
)
def test_the_table_of_classes(role, die, experience, saves):
    kind = CLASSES[role]
    assert (kind.hit_die, [kind.experience_for(level) for level in range(2, 7)]) == (die, experience)
    perils = ("breath", "wand", "gaze", "poison", "spell")
    assert SCHOOL.plain_scores(fighter(role=role))["saves"] == dict(zip(perils, saves, strict=True))


def test_a_fighters_higher_levels():
    found = [CLASSES["fighter"].experience_for(level) for level in range(7, 14)]
    assert found == [60_000, 140_000, 300_000, 410_000, 520_000, 630_000, 740_000]


@pytest.mark.parametrize("kind", CLASSES.values(), ids=list(map(str, CLASSES)))
def test_no_level_is_worse_than_the_one_before(kind):
    for level in range(1, 99):
        assert all(map(int.__ge__, kind.saves_at(level), kind.saves_at(level + 1)))
        assert sum(kind.spells_a_day(level).values()) <= sum(kind.spells_a_day(level + 1).values())
        assert kind.experience_for(level) < kind.experience_for(level + 1)


@pytest.mark.parametrize(
    ("role", "bases"),
    [
        ("fighter", {3: 19, 4: 17, 7: 14}),
        ("cleric", {4: 19, 5: 17, 8: 17, 9: 14, 12: 14}),
        ("thief", {4: 19, 5: 17, 8: 17, 9: 14, 12: 14}),
        ("Magic User", {5: 19, 6: 17, 10: 17, 11: 14, 15: 14}),
    ],
)
def test_the_base_to_hit_goes_by_class(role, bases):
    needs = {level: school(fighter(role=role, level=level), fighter()).round()[0].need for level in bases}
    assert needs == {level: base - 9 for level, base in bases.items()}


@pytest.mark.parametrize(
    ("rolls", "to_hit", "damage"),
    [((None, 1, 51), 2, 2), ((52, 74), 2, 3), ((75, 90), 3, 4), ((91, 99), 4, 5), ((100,), 5, 6)],
)
def test_exceptional_strength(rolls, to_hit, damage):
    for roll in rolls:
        strong = fighter(role="fighter", strength=18, exceptional_strength=roll)
        attack = school(strong, fighter(dexterity=3)).round(Ann=[20, 1])[0]
        assert (attack.need, attack.damage) == (10 - to_hit, 1 + damage)


@pytest.mark.parametrize(("role", "strength", "need"), [("cleric", 18, 8), ("", 18, 8), ("fighter", 17, 9)])
def test_only_a_fighter_of_18_has_it(role, strength, need):
    sheet = fighter(role=role, strength=strength, exceptional_strength=100)
    assert school(sheet, fighter()).round()[0].need == need


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (fighter("Sword", role="cleric"), "Sword: a cleric uses only blunt weapons."),
        (fighter("Mace", role="magic-user"), "Mace: a magic-user uses only weapons of a d4"),
        (fighter("Dagger", "Leather", role="magic-user"), "Leather: a magic-user wears no armor."),
        (fighter("Mail", role="thief"), "Mail: a thief wears nothing heavier than leather."),
        (fighter("Shield", role="thief"), "Shield: a thief carries no shield."),
        (caster("Sleep", role="fighter"), "Sleep: a fighter casts no spells."),
        (caster("Sleep", role="cleric", level=2), "Sleep: it is a magic-user's spell."),
        (caster("Sleep", uses=2, pronoun=Pronoun.SHE), "Spells of level 1: she has 2 a day"),
        (fighter(role="bard"), "“bard” counts as no class."),
    ],
)
def test_what_a_class_may_not_use_is_warned_of_and_still_works(sheet, warning):
    (told,) = SCHOOL.profile(sheet).warnings
    assert told.startswith(warning)
    assert school(sheet, fighter(dexterity=3)).round(Ann=[20, 2])[0].damage == 2


def test_nothing_shipped_is_warned_of():
    assert [each for sheet in SHIPPED.values() for each in SCHOOL.profile(sheet).warnings] == []


def test_a_sheet_of_the_first_release_has_no_class_and_no_restrictions():
    sheet = fighter("Sword", "Plate", "Shield", level=4, strength=18)
    scores = SCHOOL.plain_scores(sheet)
    assert (scores["class"], scores["armor_class"], scores["tables"][0]["to_hit"]["melee"]["0"]) == (
        None,
        2,
        15,
    )
    assert (SCHOOL.profile(sheet).warnings, SCHOOL.career.budgets(sheet)) == ((), [])


def test_a_profile_has_class_wounds_saves_abilities_and_spells():
    profile = SCHOOL.profile(caster("Fireball", level=5, hp=12, wounds=5))
    assert profile.summary == "Level 5 magic-user, 7 of 12 hp, armor class 9"
    assert [each.title for each in profile.sections] == ["Club", "Saves", "Abilities", "Fireball"]
    assert profile.sections[-1].facts[0].cell.text == "5d6 damage"


@pytest.mark.parametrize(
    ("role", "rules", "save", "wounds"),
    [
        ("fighter", {}, [15], 5),
        ("fighter", {}, [14], 11),
        ("fighter", {"breath_save": False}, [], 11),
        ("", {}, [], 11),
    ],
)
def test_whoever_has_a_class_saves_against_a_breath(role, rules, save, wounds):
    dragon = replace(fighter(hit_dice=6), breath=Breath("2d6"))
    fight = school(dragon, fighter(role=role), apart=30, **rules)
    fight.round({"Ann": Breathe(("Bob",))}, Ann=[5, 6], Bob=save)
    assert fight["Bob"].wounds == wounds


@pytest.mark.parametrize("game", ["oldschool", "count"])
def test_no_shipped_spell_has_the_name_of_an_order(game):
    assert not {each.label for each in ruleset_named(game).order_types} & set(SPELLS)
