import pytest
from msgspec.structs import replace

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.swaps import swaps
from tests.cast import CAST


class Plate(Gear, frozen=True, kw_only=True):
    pass


class Soldier(Fighter, frozen=True, kw_only=True, tag="soldier"):
    chest: Plate
    head: Plate | None = None


def test_each_item_in_each_place_that_takes_it():
    knight, wulf = CAST["Mounted knight"], CAST["Wulf"]
    own = [replace(gear, id="in the armory") for gear in knight.gear()]
    found = {swap.words: swap.sheet for swap in swaps(knight, [*wulf.gear(), *own, Plate(name="Tin")])}
    lance, sword = knight.weapons
    assert found == {
        "Take Longsword in hand": replace(knight, weapons=(sword, lance)),
        "Swap Norman lance for Hand axe": replace(knight, weapons=(*wulf.weapons, sword)),
        "Leave off Plate": replace(knight, armor=None),
        "Swap Plate for Brigandine": replace(knight, armor=wulf.armor),
        "Leave off Cavalry shield": replace(knight, shield=None),
        "Swap Cavalry shield for Infantry shield": replace(knight, shield=wulf.shield),
    }


def test_a_sheet_of_any_other_ruleset():
    found = swaps(Soldier(name="Edric", chest=Plate(name="Chain")), [Plate(name="Tin")])
    assert [swap.words for swap in found] == ["Swap Chain for Tin (chest)", "Take Tin (head)"]


def test_a_beast_is_offered_only_barding_and_a_man_none():
    armory = [each for each in shipped().values() if isinstance(each, Gear)]
    horse = next(each for each in archetypes("styles") if each.name == "Riding horse")
    horses, mans = ([each.words for each in swaps(sheet, armory)] for sheet in (horse, CAST["Wulf"]))
    assert horses
    assert all("barding" in each for each in horses)
    assert "Swap Hand axe for Longsword" in mans
    assert not [each for each in mans if "barding" in each or "Bite" in each]


def test_names_do_not_tell_barding_or_beasts():
    wulf = CAST["Wulf"]
    coat, named = replace(wulf.armor, name="Coat", barding=True), replace(wulf.armor, name="Barding", kg=1)
    for sheet, offered in ((wulf, named), (replace(wulf, beast=True), coat)):
        assert [swap.new for swap in swaps(sheet, [coat, named]) if swap.new] == [offered]


@pytest.mark.parametrize(
    ("ruleset", "beast", "man"), [("oldschool", "Wolf", "Orc"), ("knightly", "Wild boar", "Squire")]
)
def test_no_ruleset_arms_a_beast_or_gives_a_man_tusks(ruleset, beast, man):
    armory = [each for each in shipped().values() if isinstance(each, Gear)]
    sheets = {each.name: each for each in archetypes(ruleset)}
    assert not [swap for swap in swaps(sheets[beast], armory) if swap.new]
    offered = {swap.new.name for swap in swaps(sheets[man], armory) if swap.new}
    assert "Mace" in offered
    assert not offered & {"Tusks", "Bite"}
