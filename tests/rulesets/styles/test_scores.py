import json

import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.core.notation import written
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.styles.house_rules import DEFAULT_RULES
from desktop_app.rulesets.styles.load import encumbrance, load, max_press_kg
from desktop_app.rulesets.styles.notation import parse_combat, parse_damage
from desktop_app.rulesets.styles.scores import might, scores
from desktop_app.rulesets.styles.sheet import (
    HAND_STYLES,
    Applies,
    Armor,
    Harm,
    Item,
    Style,
    StyleModifier,
    StylesFighter,
)
from tests.cast import CAST, case

STYLES, WULF = ruleset_named("styles"), CAST["Wulf"]


def combat(sheet, style):
    pair = scores(sheet, sheet.weapons[0], DEFAULT_RULES).combat[style]
    return pair.attack.value, pair.defense.value


@pytest.mark.parametrize("printed", case("scores.json"), ids=lambda each: each["name"])
def test_the_printed_tables(printed):
    assert json.loads(json.dumps(STYLES.plain_scores(CAST[printed["name"]]))).items() >= printed.items()


def test_a_load_exactly_on_a_limit_is_under_it():
    pack = tuple(Item("Thing", kg) for kg in (7.5, 1.3, 0.4, 5.2))
    sheet = StylesFighter(name="Porter", strength=12, pack=pack)
    assert encumbrance(sheet, DEFAULT_RULES) == 0
    assert encumbrance(replace(sheet, other_kg=0.001), DEFAULT_RULES) == 1


@pytest.mark.parametrize(("kg", "level"), [(0, 0), (20, 1), (30, 2), (40, 3), (50, 4), (50.001, 5), (900, 5)])
def test_each_level_of_encumbrance(kg, level):
    assert encumbrance(StylesFighter(name="Porter", strength=10, other_kg=kg), DEFAULT_RULES) == level


def test_might_and_press():
    assert [might(replace(WULF, strength=s)) for s in (10, 11, 13, 14)] == [3, 4, 4, 5]
    assert [max_press_kg(s) for s in (9, 10, 13, 17, 18)] == [42, 50, 86, 179, 215]


@pytest.mark.parametrize(
    ("size", "grams"), [("tiny", 10_950), ("small", 16_900), ("large", 52_600), ("huge", 100_200)]
)
def test_gear_is_made_to_fit_and_other_equipment_is_not(size, grams):
    assert load(replace(WULF, size=size)).value == grams


def test_each_rank_short_in_armor_costs_one():
    assert combat(replace(WULF, armor=replace(WULF.armor, rank=4)), Style.DUEL) == (4, 6)
    akhoi = CAST["Akhoi"]
    assert combat(akhoi, Style.MISSILE) == (3, 3)
    assert combat(replace(akhoi, armor=replace(akhoi.armor, rank=2)), Style.MISSILE) == (2, 2)
    assert combat(replace(WULF, armor=Armor(name="Easy", kg=17.5)), Style.DUEL) == (6, 8)


@pytest.mark.parametrize("change", [{"hands": 2}, {"paired": True, "count": 2}])
def test_a_shield_needs_a_free_hand(change):
    sheet = replace(WULF, weapons=(replace(WULF.weapons[0], **change),))
    sheet = replace(sheet, other_kg=0)  # so that a second axe does not encumber him
    assert combat(sheet, Style.DUEL)[1] == 6
    assert "no hand is free" in STYLES.profile(sheet).warnings[0]


def test_a_single_weapon_is_no_pair_and_the_sheet_says_so():
    sheet = replace(WULF, weapons=(replace(WULF.weapons[0], paired=True),))
    assert [combat(sheet, style) for style in HAND_STYLES] == [combat(WULF, style) for style in HAND_STYLES]
    assert "needs two" in STYLES.profile(sheet).warnings[0]


def test_a_modifier_of_his_own_is_a_labelled_term_where_it_applies():
    own = (
        StyleModifier("Blessed", 2, Applies.COMBAT, Style.DUEL),
        StyleModifier("Sharp", 1, Applies.DAMAGE_ATTACK),
    )
    sheet = replace(WULF, modifiers=own)
    assert (combat(sheet, Style.DUEL), combat(sheet, Style.MELEE)) == ((8, 10), (7, 9))
    wound = scores(sheet, sheet.weapons[0], DEFAULT_RULES).damage[Style.MELEE][Harm.WOUND]
    assert wound.attack.explain() == "10 = might 4 + skill 2 + Hand axe 3 + Sharp 1"


def test_every_cell_explains_its_own_number():
    for sheet in CAST.values():
        for section in STYLES.profile(sheet).sections:
            for cell in (cell for table in section.tables for row in table.rows for cell in row.cells):
                assert cell.why.split(" = ")[0] == cell.text or cell.why == "Not possible"


@pytest.mark.parametrize(
    "text", ["2/2/3/1/0", " 2 / 2 / 3 / 1 / 0 ", "2\t2\t3\t1\t0\n", "2, 2, +3, 1, 0", "2 2 3 1 0"]
)
def test_weapon_values_as_typed_or_pasted(text):
    assert parse_combat(text) == (2, 2, 3, 1, 0)


def test_a_dash_means_cannot():
    assert parse_damage("3/-1/–/0") == (3, -1, None, 0)
    assert written((3, 0, None, 0)) == "3/0/-/0"


@pytest.mark.parametrize(
    ("text", "cause"), [("3/0/0", "4 values"), ("3/x/0/0", "impact is “x”"), ("3//0/0", "impact")]
)
def test_faulty_weapon_values_are_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_damage(text)
