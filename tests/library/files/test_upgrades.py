"""What the first release stored, in this one."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from db.backups import Reason
from desktop_app.core.errors import BadInput
from desktop_app.library import edits
from desktop_app.library import shipped as shipped_module
from desktop_app.library.change import Key, Kind
from desktop_app.library.files import upgrades
from desktop_app.library.files.document import parse_document
from desktop_app.library.library import Library
from desktop_app.library.shipped import shipped
from desktop_app.library.transfer.exporting import export
from desktop_app.library.transfer.importing import plan_bytes
from tests.library.helpers import bring, contents, do, sql

BARDING, HORSE, GOBLIN = "styles-armor-partial-plate-barding", "styles-warhorse", "oldschool-goblin"


@pytest.fixture
def old(tmp_path):
    """The first release made it, and stored these edits: the barding is “Horse plate”, of 25 kg, and the
    warhorse has a “Handsome kick” and 40 health. It has a “Hound” in “Quilted barding” of the user's own."""
    return shutil.copy(Path(__file__).parent / "edited-in-format-1.sqlite", tmp_path / "old.db")


def format_1(**parts):
    return json.dumps({"format": 1, **parts}).encode()


@pytest.mark.parametrize(
    ("ruleset", "weapons", "is_beast"),
    [
        ("oldschool", [{"name": "Bite", "hands": 0}], True),
        ("oldschool", [{"name": "Bare Hands", "hands": 0}], False),
        ("oldschool", [{"name": "Bite", "hands": 0}, {"name": "Club"}], False),
        ("oldschool", [], False),
        ("Knightly", [{"name": "Tusks", "kind": "Natural"}], True),
    ],
)
def test_a_beast_of_format_1_is_known_by_his_weapons(ruleset, weapons, is_beast):
    sheet = {"name": "It", "ruleset": ruleset, "weapons": weapons}
    assert parse_document(format_1(fighters=[sheet])).fighters[0].beast is is_beast
    assert not parse_document(format_1(fighters=[sheet], format=2)).fighters[0].beast


def test_barding_of_format_1_is_known_by_its_name():
    kinds = [("styles", "armor"), ("styles", "shield"), ("army", "armor")]
    gear = [{"name": "Mail Barding", "ruleset": ruleset, "category": category} for ruleset, category in kinds]
    found = parse_document(format_1(gear=gear)).gear
    assert [getattr(each, "barding", None) for each in found] == [True, None, None]


@pytest.mark.parametrize("junk", [3, "x", None, [3], {"a": 1}, [{"weapons": 3, "armor": [], "setup": 1}]])
@pytest.mark.parametrize("key", ["fighters", "gear", "encounters", "fights", "house_rules"])
def test_an_upgrade_leaves_nonsense_for_the_check_to_name(key, junk):
    with pytest.raises(BadInput, match=key):
        parse_document(format_1(**{key: junk}))


def test_shipped_entries_gain_new_fields_and_keep_their_values(old):
    with Library(old) as library:
        barding, horse = library.gear(BARDING), library.fighter(HORSE)
        assert (barding.name, barding.kg, barding.barding) == ("Horse plate", 25, True)
        assert (horse.health, horse.beast, horse.armor) == (40, True, barding)
        held = [sheet for setup in library.all(Kind.ENCOUNTER) for sheet in setup.fighters]
        assert {sheet.beast for sheet in held if sheet.id == HORSE} == {True}
        (hound,) = [each for each in library.all(Kind.FIGHTER) if each.name == "Hound"]
        assert (hound.beast, hound.armor.barding) == (True, True)
        assert not library.fighter("styles-wulf").beast
        assert library.count(Kind.HOUSE_RULES) == 4


def test_the_goblin_takes_up_his_spear_only_when_he_is_restored(old):
    with Library(old) as library:
        assert library.fighter(GOBLIN).weapons[0].name == "Short sword"
        do(library, edits.restore_shipped(library, Key(Kind.FIGHTER, GOBLIN)))
        (spear,) = library.fighter(GOBLIN).weapons
    assert (spear.name, spear.length_ft, spear.damage, spear.spear) == ("Spear", 7, "d6", True)


def test_a_field_is_gained_once_and_after_a_backup(old, monkeypatch):
    with Library(old) as library:
        upgraded = contents(library)
    key = Key(Kind.GEAR, BARDING)
    later = {**shipped(), key: replace(shipped()[key], barding=False)}
    monkeypatch.setattr(shipped_module, "shipped", lambda: later)
    with Library(old) as library:
        assert contents(library) == upgraded
        (backup,) = [each for each in library.backups() if each.reason is Reason.UPGRADE]
    assert {json.loads(body)["format"] for (body,) in sql(backup.path, "SELECT body FROM documents")} == {1}


def test_any_field_can_be_gained(library, monkeypatch):
    """As a price will be; here the notes stand for it."""
    monkeypatch.setattr(upgrades, "UPGRADES", (upgrades.Upgrade(lambda _: None, ("notes",)),))
    sheets = [
        {"name": "Mine", "id": "styles-wulf", "ruleset": "styles"},
        {"name": "Noted", "id": "styles-frank", "ruleset": "styles", "notes": "My own"},
        {"name": "Changeling", "id": HORSE, "ruleset": "army"},
    ]
    bring(library, format_1(fighters=sheets))
    wulfs_notes = shipped()[Key(Kind.FIGHTER, "styles-wulf")].notes
    assert wulfs_notes
    assert [library.fighter(each["id"]).notes for each in sheets] == [wulfs_notes, "My own", ""]


def test_a_table_that_lacks_a_new_field_makes_no_duplicate(library):
    table = "Name,Kg,Absorption\nPartial plate barding,20,3\n"
    assert not plan_bytes(library, table.encode()).change


def test_an_old_roster_does_not_take_new_fields_from_carried_gear(library):
    table = export(library, [Key(Kind.FIGHTER, HORSE)], ".csv").data
    old_table = table.replace(b', ""barding"": true', b"")
    assert old_table != table
    assert not plan_bytes(library, old_table).change
