from msgspec.structs import replace

from desktop_app.core.checking import edited
from desktop_app.core.units import Units
from desktop_app.rulesets.styles.sheet import Armor, Item, Shield, Skills
from tests.cast import CAST
from tests.duels import STYLES

WULF, KNIGHT = CAST["Wulf"], CAST["Mailed knight"]  # Wulf is exactly on a limit


def hints(sheet, *armory, units=Units.METRIC):
    return {hint.action: hint for hint in STYLES.hints(sheet, armory, units)}


def test_the_mailed_knight_is_better_off_without_his_shield():
    hint = hints(KNIGHT)["Leave off Cavalry shield"]
    assert hint.words == (
        "Without his shield he is lightly encumbered, gains 1 on every attack and loses no defense. "
        "He gains 1 on close combat defense and gives up 3 cover against missiles."
    )
    assert hint.sheet == replace(KNIGHT, shield=None)


def test_he_is_told_how_little_he_need_unpack():
    hint = hints(KNIGHT)["Carry 2.6 kg less"]
    assert hint.sheet.other_kg == 4.9
    assert STYLES.plain_scores(hint.sheet)["encumbrance"] == "light"
    assert "Carry 5.7 lb less" in hints(KNIGHT, units=Units.IMPERIAL)


def test_whoever_cannot_do_better_is_left_in_peace():
    assert not hints(WULF)
    assert not hints(CAST["Wolf"], Shield(name="Buckler", defense=1), Armor(name="Hides", absorption=2))


def test_the_lightest_thing_that_is_enough():
    pack = Item("Anvil", 6), Item("Rope", 1), Item("Spoon", 0.1)
    found = hints(
        replace(WULF, other_kg=0, pack=(*pack, Item("Rope", 1)), shield=Shield(name="S", kg=2.5, defense=5))
    )
    assert list(found) == ["Leave off Rope"]
    assert found["Leave off Rope"].sheet.pack == (pack[0], pack[2], pack[1])


def test_a_spare_weapon_but_never_the_one_in_hand():
    found = hints(replace(WULF, weapons=WULF.weapons * 2))
    assert found["Leave off Hand axe"].sheet == WULF


def test_two_things_where_neither_is_enough():
    sheet = replace(WULF, other_kg=0, pack=(Item("Tent", 4), Item("Pot", 3), Item("Rope", 3)))
    assert hints(replace(sheet, shield=replace(WULF.shield, defense=5)))["Leave off Pot and Rope"]


def test_armor_beyond_his_skill():
    sheet = replace(CAST["Frank"], skills=Skills(), armor=Armor(name="Stiff coat", absorption=1, rank=3))
    assert hints(sheet)["Leave off Stiff coat"].words == (
        "Without his armor he gains 3 on every attack, gains 3 on every defense and loses 1 on wound defense."
    )


def test_better_gear_from_the_armory_but_no_heavier_trade():
    light, heavy = Shield(name="Wicker", kg=0.4, defense=1, cover=3), Armor(name="Lead", kg=45, absorption=9)
    found = hints(KNIGHT, light, heavy)
    assert found["Swap Cavalry shield for Wicker"].sheet.shield == light
    assert not any("Lead" in action for action in found)


def test_every_hint_is_a_valid_sheet_even_for_the_overloaded():
    for sheet in CAST.values():
        for kg in (0, 10, 45.55, 500):
            for hint in STYLES.hints(replace(sheet, other_kg=kg), [KNIGHT.armor, WULF.shield]):
                assert edited(hint.sheet) == hint.sheet
                assert " he ." not in hint.words
