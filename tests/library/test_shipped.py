from msgspec.structs import replace

import resources
from desktop_app.core.sheet import Gear
from desktop_app.library import edits
from desktop_app.library import library as library_module
from desktop_app.library.change import Key, Kind, items_in, key_of
from desktop_app.library.files.document import read_document
from desktop_app.library.library import Library
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST, case
from tests.library.helpers import AXE, WULF, added, contents, do, edit, names


def holds(ours, theirs):
    if isinstance(theirs, dict):
        return all(holds(getattr(ours, key), value) for key, value in theirs.items() if key != "ruleset")
    return (
        len(ours) == len(theirs) and all(map(holds, ours, theirs))
        if isinstance(theirs, list)
        else ours == theirs
    )


def test_the_eleven_have_the_values_of_the_source():
    ours = {each.name: each for each in archetypes("styles")}
    for plain in case("fighters.json")["fighters"]:
        fighter = ours[plain["name"]]
        assert holds(fighter, plain), fighter.name
        scores, unpriced = map(ruleset_named("styles").plain_scores, (fighter, CAST[fighter.name]))
        assert scores == unpriced | {"price": scores["price"]}
        assert {gear.origin for gear in fighter.gear()} == {"sourced"}
    assert (ours["Wolf"].run_ft, ours["Warhorse"].run_ft) == (180, 240)


def test_every_file_is_a_public_file_with_ids_of_its_own():
    paths = (resources.FOLDER / "shipped").glob("*.json")
    keys = [key_of(item) for path in paths for item in items_in(read_document(path))]
    assert sorted(keys) == sorted(shipped())
    assert all(key.id for key in keys)
    assert all(item.origin for item in shipped().values() if isinstance(item, Gear))


def test_a_first_start_has_it_all_with_gear_that_matches_the_armory(library):
    assert contents(library) == shipped()
    assert all(library.outfit(each) == each for each in archetypes())
    assert all(not ruleset_named("styles").profile(each).warnings for each in archetypes("styles"))


def test_new_entries_arrive_once_and_deleted_ones_stay_away(path, monkeypatch):
    with Library(path) as library:
        do(library, edits.delete(library, Kind.FIGHTER, [WULF]))
        edit(library, Kind.GEAR, AXE, kg=2)
    new = replace(shipped()[Key(Kind.FIGHTER, WULF)], id="new", name="Newcomer")
    monkeypatch.setattr(library_module, "shipped", lambda: {**shipped(), key_of(new): new})
    with Library(path) as library:
        assert "Wulf" not in names(library)
        assert library.fighter("new").weapons[0].kg == 2
        do(library, edits.delete(library, Kind.FIGHTER, ["new"]))
    with Library(path) as library:
        assert "Newcomer" not in names(library)


def test_restoring(library):
    mine = added(library, library.fighter(WULF))
    do(library, edits.delete(library, Kind.FIGHTER, [WULF]))
    do(library, edits.delete(library, Kind.GEAR, [AXE]))
    edit(library, Kind.GEAR, "styles-armor-brigandine", kg=1)
    do(library, edits.restore_shipped(library, Key(Kind.FIGHTER, WULF)))
    assert (library.fighter(WULF).armor.kg, library.gear(AXE).kg) == (1, 1.3)
    do(library, edits.restore_shipped(library))
    assert contents(library).items() >= shipped().items()
    assert library.fighter(mine).armor.kg == 17.5
    assert not edits.restore_shipped(library)


def test_an_archetype_is_dressed_from_the_armory(library):
    do(library, edits.delete(library, Kind.GEAR, [AXE]))
    new = library.fighter(added(library, shipped()[Key(Kind.FIGHTER, WULF)]))
    assert (new.name, new.weapons[0].id, new.weapons[0].kg) == ("Wulf 2", "", 1.3)
