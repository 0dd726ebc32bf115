import json
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import resources
from desktop_app.core.checking import checked
from desktop_app.core.sheet import Pronoun
from desktop_app.core.tray import Tray
from desktop_app.library.shipped import archetypes, shipped_armory
from desktop_app.rulesets.careers.career import TIERS, Recipe
from desktop_app.rulesets.careers.making import Making
from desktop_app.rulesets.registry import RULESETS, career_of, ruleset_named
from tests.cast import CAST

EMBLEMS = json.loads((resources.FOLDER / "emblems.json").read_bytes())
OWN = [each for each in RULESETS.values() if each.id == each.sheet_ruleset]
RECIPES = [
    pytest.param(ruleset, Recipe(role, tier, method), id=f"{ruleset.id}-{role}-{tier}-{method}")
    for ruleset in OWN
    for role in ruleset.career.roles
    for tier in TIERS
    for method in ruleset.career.methods
]


@pytest.mark.parametrize(("ruleset", "recipe"), RECIPES)
def test_every_recipe_gives_a_sound_character(ruleset, recipe):
    career = ruleset.career
    for seed in range(5):
        sheet = career.create(recipe, Tray(Random(seed)), shipped_armory())
        assert checked(to_builtins(sheet), type(sheet)) == sheet
        assert [each.label for each in career.budgets(sheet) if each.left < 0] == []
        assert (career.tier_of(sheet), career.ailments(sheet)) == (recipe.tier, [])
        assert sheet.emblem in EMBLEMS
        assert career.finished(sheet) == sheet


def test_monsters_and_older_sheets_are_not_nagged():
    for sheet in archetypes():
        assert all(each.left >= 0 for each in career_of(sheet).budgets(sheet)), sheet.name
    assert career_of(CAST["Wulf"]).budgets(CAST["Wulf"]) == []


def making(ruleset="styles"):
    return Making(ruleset_named(ruleset).career, shipped_armory(), Tray(Random(1)))


def test_another_role_starts_afresh_all_but_who_he_is():
    made = making()
    made.sheet = replace(made.sheet, name="Ann", pronoun=Pronoun.SHE, strength=30)
    made.choose(role="archer")
    assert (made.sheet.name, made.sheet.pronoun, made.sheet.emblem) == ("Ann", Pronoun.SHE, "bow")
    assert made.sheet.strength < 30
    made.sheet = replace(made.sheet, emblem="rose")
    made.choose(role="rider")
    assert made.sheet.emblem == "rose"


def test_an_offered_name_follows_the_pronoun():
    made = making("knightly")
    made.sheet = replace(made.sheet, pronoun=Pronoun.SHE)
    assert made.sheet.name.startswith("Dame ")


def test_the_dice_stay_as_they_fell_when_the_class_changes():
    made = making("oldschool")
    rolled = made.sheet.strength, made.sheet.dexterity, made.sheet.coin
    made.choose(role="thief")
    assert (made.sheet.strength, made.sheet.dexterity, made.sheet.coin) == rolled
    assert f"Strength = {rolled[0]}" in made.how()
