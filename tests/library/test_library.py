from random import Random

import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.library import edits
from desktop_app.library.change import Kind, relabelled
from desktop_app.library.errors import Stale
from desktop_app.library.files.document import read_document
from desktop_app.library.library import Filter, Library, default_path
from desktop_app.rulesets.styles.sheet import StylesFighter
from tests.cast import CASES
from tests.library.helpers import AXE, FRANK, WULF, added, contents, do, edit, names, picture, sql

KNIFE = "styles-weapon-knife"


def corridor(library):
    setup = read_document(CASES / "corridor.json").setup()
    return replace(setup, fighters=(library.fighter(WULF), library.fighter(FRANK)))


def test_default_path(monkeypatch, tmp_path):
    monkeypatch.setenv("TILTYARD_LIBRARY", str(tmp_path / "mine.db"))
    assert default_path() == tmp_path / "mine.db"
    monkeypatch.delenv("TILTYARD_LIBRARY")
    assert default_path().parts[-2:] == ("Tiltyard", "library.db")


def test_an_edit_is_there_at_the_next_start(tmp_path):
    path = tmp_path / "new folder 100% #1" / "Ł.db"
    with Library(path) as library:
        edit(library, Kind.FIGHTER, WULF, strength=15)
    with Library(path) as library:
        assert library.fighter(WULF).strength == 15
        assert library.fighter(library.entries(Kind.FIGHTER, Filter("wulf"))[0].id).strength == 15


@pytest.mark.parametrize(
    "make",
    [
        lambda library: edits.add(library, StylesFighter(name="New", portrait=picture())),
        lambda library: edits.add(library, corridor(library)),
        lambda library: edits.save(library, replace(library.gear(KNIFE), kg=3)),
        lambda library: edits.duplicate(library, Kind.FIGHTER, [WULF, FRANK]),
        lambda library: edits.make_like(library, library.fighter(FRANK), 5, Random(1)),
        lambda library: edits.delete(library, Kind.FIGHTER, [WULF, FRANK]),
        lambda library: edits.delete(library, Kind.GEAR, [AXE, KNIFE]),
    ],
)
def test_undo_and_redo(library, make):
    before, heard = contents(library), []
    library.listeners.append(heard.append)
    change = do(library, make(library))
    after = contents(library)
    assert after != before
    assert heard[0].keys == {key for key in before | after if before.get(key) != after.get(key)}
    library.apply(change.reversed())
    assert contents(library) == before
    library.apply(change)
    assert contents(library) == after


def test_keystrokes_merge(library):
    merged = edit(library, Kind.FIGHTER, WULF, name="W").merged(edit(library, Kind.FIGHTER, WULF, name="Wo"))
    assert not merged.merged(merged.reversed())
    library.apply(merged.reversed())
    assert library.fighter(WULF).name == "Wulf"


@pytest.mark.parametrize(
    "bad", [{"strength": 0}, {"name": " "}, {"notes": "\ud800"}, {"portrait": b"GIF89a"}]
)
def test_what_could_not_be_read_again_is_not_stored(library, bad):
    before = contents(library)
    good = edits.save(library, replace(library.gear(KNIFE), kg=9))
    with pytest.raises(BadInput):
        library.apply(good.merged(edits.save(library, replace(library.fighter(WULF), **bad))))
    assert contents(library) == before


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("ДОБР", ["Добрыня"]),
        ("łukasz zdz", ["Łukasz Źdźbło"]),
        ("STRASSE", ["Straße"]),
        ("%", ["100%_'"]),
        ("_'", ["100%_'"]),
        ("\\", []),
        ("bandits wu", ["Wulf"]),
    ],
)
def test_search_is_literal_in_any_alphabet(library, search, found):
    for name in ("Добрыня", "Łukasz Źdźbło", "Straße", "100%_'"):
        added(library, StylesFighter(name=name))
    assert names(library, Kind.FIGHTER, Filter(search)) == found
    assert library.count(Kind.FIGHTER, Filter(search)) == len(found)


@pytest.mark.parametrize(
    ("name", "typed", "before", "after"),
    [
        ("Ælfric", "aelfric", "Adam", "Agnes"),
        ("Łukasz", "lukasz", "Luca", "Lyle"),
        ("Øyvind", "OYVIND", "Otto", "Ozzy"),
        ("Þóra", "thora", "Thom", "Tim"),
    ],
)
def test_a_letter_with_a_stroke_or_a_ligature_is_sorted_and_found_as_a_plain_one(
    library, name, typed, before, after
):
    for each in (after, name, before):
        added(library, StylesFighter(name=each, tags=("ours",)))
    assert names(library, Kind.FIGHTER, Filter(tag="ours")) == [before, name, after]
    assert names(library, Kind.FIGHTER, Filter(typed)) == [name]


def test_a_search_finds_gear_too_and_puts_the_closest_name_first(library):
    glaive = replace(library.fighter(FRANK).weapons[0], id="", name="Zax glaive")
    added(library, StylesFighter(name="Abel", weapons=(glaive,)))
    for name in ("Big Zax", "Zaxon", "Zax"):
        added(library, StylesFighter(name=name))
    only = Filter(" zax")
    assert names(library, Kind.FIGHTER, only) == ["Zax", "Zaxon", "Big Zax", "Abel"]
    listed = library.entries(Kind.FIGHTER, only)
    assert [library.position(Kind.FIGHTER, each.id, only) for each in listed] == [0, 1, 2, 3]


def test_filters_and_pages(library):
    edit(library, Kind.FIGHTER, FRANK, tags=("éa", "éa"), parties=("Us",))
    assert "éa" in library.tags()
    assert "Us" in library.parties()
    assert names(library, Kind.FIGHTER, Filter(tag="éa", party="Us", ruleset="styles")) == ["Frank"]
    assert names(library, Kind.FIGHTER, Filter(tag="Us")) == []
    assert "Pelte" in names(library, Kind.GEAR, Filter(category="shield"))
    assert names(library, limit=3, offset=2) == names(library)[2:5]


def test_make_like(library):
    farmer = library.fighter("styles-farmer")
    do(library, edits.make_like(library, farmer, 2))
    change = do(library, edits.make_like(library, farmer, 9, Random(1)))
    assert names(library, Kind.FIGHTER, Filter("farmer")) == [
        "Farmer",
        *(f"Farmer {n}" for n in range(1, 12)),
    ]
    assert len({each.strength for each in change.after.values()}) > 1
    (copy,) = edits.duplicate(library, Kind.FIGHTER, change.ids(Kind.FIGHTER)[:1]).after.values()
    assert copy.name == "Farmer 12"


def test_gear_reaches_its_bearers_but_not_a_customised_copy(library):
    own = replace(library.gear(KNIFE), id="")
    edit(library, Kind.FIGHTER, FRANK, weapons=(own,))
    edit(library, Kind.GEAR, KNIFE, kg=0.5)
    knife = library.fighter("styles-knife-fighter").weapons[0]
    assert (knife.kg, knife.count, knife.paired) == (0.5, 2, True)
    assert library.fighter(FRANK).weapons == (own,)
    assert [each.name for each in library.bearers(KNIFE)] == ["Knife fighter", "Poacher"]


def test_deleted_gear_stays_with_its_bearer(library):
    axe = library.gear(AXE)
    do(library, edits.delete(library, Kind.GEAR, [AXE]))
    assert library.fighter(WULF).weapons == (replace(axe, id=""),)
    assert library.bearers(AXE) == []
    with pytest.raises(BadInput, match="no longer in the library"):
        library.gear(AXE)


def test_an_encounter_follows_the_roster_by_id(library):
    setup = corridor(library)
    *bandits, frank = setup.encounter.combatants
    combatants = (replace(bandits[0], name="Wulf 1"), replace(frank, rides="Wulf 1"))
    id = added(library, replace(setup, encounter=replace(setup.encounter, combatants=combatants)))
    edit(library, Kind.FIGHTER, WULF, name="Frank", strength=20)
    do(library, edits.delete(library, Kind.FIGHTER, [FRANK]))
    assert library.setup(id).fighters == setup.fighters
    now = edits.with_current_sheets(library, library.setup(id))
    seen = [(each.name, now.sheet(each).strength, each.rides) for each in now.encounter.combatants]
    assert seen == [("Frank 1", 20, ""), ("Frank 2", 13, "Frank 1")]


def test_a_tuple_in_an_encounter_is_no_obstacle_to_undo(library):
    setup = corridor(library)
    marked = replace(setup.encounter.combatants[0], condition={"boons": ({"label": "Luck", "value": 1},)})
    setup = replace(setup, encounter=replace(setup.encounter, combatants=(marked,)))
    before = names(library, Kind.ENCOUNTER)
    library.apply(do(library, edits.save(library, relabelled(setup, name="Lucky"))).reversed())
    assert names(library, Kind.ENCOUNTER) == before


def test_a_portrait_is_stored_once_and_leaves_with_its_last_owner(library):
    do(library, edits.delete(library, Kind.ENCOUNTER, [each.id for each in library.entries(Kind.ENCOUNTER)]))
    edit(library, Kind.FIGHTER, WULF, portrait=picture())
    copy, encounter = added(library, library.fighter(WULF)), added(library, corridor(library))
    assert sql(library.path, "SELECT data FROM portraits") == [(picture(),)]
    do(library, edits.delete(library, Kind.FIGHTER, [WULF, copy]))
    assert library.setup(encounter).fighters[0].portrait == picture()
    gone = do(library, edits.delete(library, Kind.ENCOUNTER, [encounter]))
    assert sql(library.path, "SELECT data FROM portraits") == []
    library.apply(gone.reversed())
    assert library.setup(encounter).fighters[0].portrait == picture()


def test_a_second_process_is_noticed_and_never_overwritten(library):
    heard, shown = [], library.fighter(WULF)
    library.listeners.append(heard.append)
    mine = edit(library, Kind.FIGHTER, FRANK, health=5)
    assert not library.poll()
    with Library(library.path) as second:
        edit(second, Kind.FIGHTER, WULF, health=20)
        edit(second, Kind.FIGHTER, FRANK, health=20)
    assert (library.poll(), library.poll()) == (True, False)
    assert [each.touches(Kind.FIGHTER, WULF) for each in heard] == [False, True]
    for stale in (edits.save(library, replace(shown, strength=3), was=shown), mine.reversed()):
        with pytest.raises(Stale, match="changed elsewhere"):
            library.apply(stale)
    assert library.fighter(WULF).health == library.fighter(FRANK).health == 20
