"""Whatever export writes, import reads; and it writes what the window shows."""

import json
from base64 import b64decode
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from desktop_app.cli.common import read_setup
from desktop_app.cli.transfer import export as export_command
from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Map
from desktop_app.library import edits
from desktop_app.library.change import Key, Kind
from desktop_app.library.fights import playing
from desktop_app.library.files.document import parse_document
from desktop_app.library.transfer.exporting import everything, export
from desktop_app.library.transfer.importing import plan_bytes
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.staging import draft
from tests.cast import CASES
from tests.library.helpers import FRANK, WULF, added, bring, do, duel, edit, picture


def photograph(seed):
    """Noise, which does not compress."""
    out = BytesIO()
    Image.frombytes("RGB", (200, 200), Random(seed).randbytes(120_000)).save(out, "PNG")
    return out.getvalue()


def exported(library):
    return export(library, everything(library)).data


def test_a_picture_is_in_the_file_once_however_many_fights_have_it(library, other):
    bare = len(exported(library))
    edit(library, Kind.FIGHTER, WULF, portrait=photograph(1))
    edit(library, Kind.FIGHTER, FRANK, portrait=photograph(2))
    fights = [playing.start_fight(library, duel(library), seed) for seed in range(20)]
    edit(library, Kind.FIGHTER, FRANK, portrait=photograph(3))  # only the fights have the old one now
    data = exported(library)
    assert len(data) - bare < 4 * len(photograph(1)) * 4 / 3
    roster = {each["id"]: each for each in json.loads(data)["fighters"]}
    assert b64decode(roster[FRANK]["portrait"]) == photograph(3)
    bring(other, data)
    assert other.items(Kind.FIGHT, fights) == library.items(Kind.FIGHT, fights)
    assert other.item(Kind.FIGHT, fights[-1]).setup.fighters[1].portrait == photograph(2)
    assert exported(other) == data


def test_the_roster_repeats_a_picture_only_while_the_file_has_room(library, other, monkeypatch):
    edit(library, Kind.FIGHTER, WULF, portrait=photograph(1))
    copies = do(library, edits.make_like(library, library.fighter(WULF), 9)).ids(Kind.FIGHTER)
    assert exported(library).count(b'"portrait"') == 10
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    assert exported(library).count(b'"portrait"') == 1
    bring(other, exported(library))
    assert {other.fighter(id).portrait for id in copies} == {photograph(1)}


def test_a_picture_that_is_taken_out_of_a_file_is_gone_from_every_sheet(library):
    edit(library, Kind.FIGHTER, WULF, portrait=picture())
    plain = json.loads(exported(library))
    for sheet in plain["fighters"]:
        sheet.pop("portrait", None)
    document = parse_document(json.dumps(plain).encode())
    assert {sheet.portrait for setup in document.encounters for sheet in setup.fighters} == {None}


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("FILE_BYTES", "all.json"),
        ("FILE_BYTES", "gear.csv"),
        ("SHEET_ROWS", "gear.csv"),
        ("SHEET_CELLS", "gear.csv"),
    ],
)
def test_no_file_is_written_that_an_import_would_refuse(library, tmp_path, monkeypatch, limit, name):
    monkeypatch.setenv("TILTYARD_LIBRARY", str(library.path))
    monkeypatch.setattr(limits, limit, 20)
    with pytest.raises(BadInput, match="export it in parts"):
        export_command(tmp_path / name)
    assert not (tmp_path / name).exists()


def wulfs(setups):
    return {(sheet.name, sheet.health) for setup in setups for sheet in setup.fighters if sheet.id == WULF}


def test_encounters_are_exported_with_the_present_sheets(library):
    edit(library, Kind.FIGHTER, WULF, name="Ulf", health=30)
    data = exported(library)
    assert wulfs(parse_document(data).encounters) == {("Ulf", 30)}
    assert not plan_bytes(library, data).change


def test_a_deleted_fighter_stays_in_his_encounters_as_he_last_was(library):
    edit(library, Kind.FIGHTER, WULF, health=30)
    deletion = do(library, edits.delete(library, Kind.FIGHTER, [WULF]))
    assert wulfs(parse_document(exported(library)).encounters) == {("Wulf", 30)}
    assert deletion.label == "Delete Wulf"
    library.apply(deletion.reversed())
    assert library.fighter(WULF).health == 30


def test_a_file_is_fought_with_the_sheets_of_its_roster():
    setup = read_setup(CASES / "faults" / "stale-sheet.json", None)
    assert [sheet.health for sheet in setup.fighters] == [30, 10]


def test_an_exported_encounter_can_be_filled_in_by_hand(library):
    id = added(library, draft.blank("Alley", "styles", Map(("...",))))
    plain = json.loads(export(library, [Key(Kind.ENCOUNTER, id)]).data)
    (filed,) = plain["encounters"]
    filed["fighters"] = [{"name": name, "ruleset": "styles"} for name in "AB"]
    filed["encounter"]["combatants"] = [
        {"name": name, "fighter": name, "side": name, "at": [x, 5], "facing": "E"}
        for name, x in (("A", 5), ("B", 15))
    ]
    setup = parse_document(json.dumps(plain).encode()).setup()
    assert list(ruleset_named("styles").begin(setup).combatants) == ["A", "B"]
