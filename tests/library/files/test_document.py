import base64
import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.library.files.document import Document, document_bytes, parse_document, read_document
from desktop_app.rulesets.styles.sheet import Shield
from tests.cast import CASES, CAST, case
from tests.library.helpers import picture


def refusal(data):
    with pytest.raises(BadInput) as caught:
        parse_document(data if isinstance(data, bytes) else json.dumps(data).encode())
    return str(caught.value)


def with_frank(**values):
    plain = case("corridor.json")
    plain["fighters"][1] |= values
    return plain


def test_the_cases_are_read():
    fighters = read_document(CASES / "fighters.json").fighters
    assert [each.name for each in fighters] == list(CAST)
    assert fighters[0] == CAST["Wulf"]
    setup = read_document(CASES / "corridor.json").setup()
    assert [setup.sheet(each).name for each in setup.encounter.combatants] == ["Wulf"] * 3 + ["Frank"]


def test_two_fighters_mean_a_duel():
    setup = read_document(CASES / "duel.json").setup()
    assert [each.side for each in setup.encounter.combatants] == ["Wulf", "Frank"]


def test_a_lone_exported_encounter_can_be_fought():
    setup = read_document(CASES / "corridor.json").setup()
    assert parse_document(document_bytes(Document(encounters=(setup,)))).setup() == setup
    with pytest.raises(BadInput, match="holds 2 encounters"):
        Document(encounters=(setup, setup)).setup()


def test_eleven_fighters_mean_no_fight():
    with pytest.raises(BadInput, match="exactly 2 fighters, not 11"):
        read_document(CASES / "fighters.json").setup()


def test_what_is_written_reads_back():
    wulf = replace(CAST["Wulf"], name="武蔵 <b>", portrait=picture(), tags=("a",))
    written = Document(fighters=(wulf,), gear=(Shield(name="Lid", id="1", cover=2), wulf.weapons[0]))
    assert parse_document(document_bytes(written)) == written
    lid = {"name": "Lid", "ruleset": "styles", "category": "shield", "id": "1", "cover": 2}
    assert json.loads(document_bytes(written))["gear"][0] == lid


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((each, "Łukasz 武蔵 خالد") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        *(("cp1252", each) for each in ("Épée", "17½", "Señor Muñoz", "Bjørn’s")),
    ],
)
def test_encodings(encoding, name):
    plain = case("duel.json")
    plain["fighters"][0]["name"] = name
    assert parse_document(json.dumps(plain, ensure_ascii=False).encode(encoding)).fighters[0].name == name


def test_an_accent_far_into_a_long_file():
    text = '{"format": 1,' + " " * 300_000 + '"fighters": [{"ruleset": "styles", "name": "Zoë Müller"}]}'
    for encoding in ("utf-8", "cp1252"):
        assert parse_document(text.encode(encoding)).fighters[0].name == "Zoë Müller"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (with_frank(strenght=3), "fighters[1] (Frank): unknown key “strenght”; did you mean “strength”?"),
        (with_frank(health=0), "fighters[1] (Frank).health: must be at least 1"),
        (with_frank(weapons=[{"name": "Hoe", "kg": -1}]), "(Frank).weapons[0] (Hoe).kg: must be at least 0"),
        (with_frank(ruleset="style"), "(Frank).ruleset: “style” is not one of: styles"),
        (with_frank(other_kg=float("nan")), "(Frank).other_kg: must be an ordinary number"),
        (with_frank(notes="\ud83d"), "(Frank).notes: the text has half of a character"),
        (with_frank(**{"\ud83d": 1}), "(Frank): the text has half of a character"),
        (with_frank(name="Franc"), "combatants[3] (Frank).fighter: there is no fighter called “Frank”"),
        (with_frank(portrait="R0lGODlh"), "(Frank).portrait: a portrait must be a whole PNG or JPEG"),
        ({"format": 1, "fighters": [{"name": "Bob"}]}, "fighters[0] (Bob): “ruleset” is missing"),
        ({"format": 1, "fighter": []}, "unknown key “fighter”; did you mean “fighters”?"),
        (
            {"format": 1, "gear": [{"name": "Lid", "ruleset": "styles"}]},
            "gear[0] (Lid): “category” is missing",
        ),
        ({"format": 1, "gear": 3}, "gear: must be a list"),
        ({"format": 1, "encounter": {"ruleset": "styles", "rules": {"frontag": 1}}}, "unknown key “frontag”"),
        ({"format": 1, "fights": [{"version": 99, "new": 1}]}, "fights[0]: this fight needs a newer version"),
        ({"format": "1"}, "format: must be a whole number from 1"),
        ({"format": True}, "format: must be a whole number from 1"),
        ([], "“format” is missing"),
        (b"", "it is empty"),
        (b'{"format": 1,\n "fighters": [}', "line 2, column 15: this is not valid JSON"),
        (b'{"format": 1, "fighters": [{"name": "A", "name": "B"}]}', "(B): the key “name” is given twice"),
        (b'{"format": 1, "x": 1e999}', "x: must be an ordinary number"),
        pytest.param(b'{"format": ' + b"9" * 5000 + b"}", "thousands of digits", id="digits"),
        pytest.param(b"[" * 100_000, "nested more than", id="endless"),
        pytest.param(b'{"format": 1, "x": ' + b"[" * 99 + b"]" * 99 + b"}", "nested more than", id="deep"),
        pytest.param(picture(), "not text", id="picture"),
    ],
)
def test_faults_name_the_place_and_the_cause(data, message):
    assert message in refusal(data)


def test_a_newer_format_is_told_before_anything_else():
    assert "newer version" in refusal(b'{"x": NaN, "x": "\\ud800", "fighters": 3, "format": 99}')


def test_portraits():
    def framed(data):
        return with_frank(portrait=base64.b64encode(data).decode())

    assert parse_document(json.dumps(framed(picture(kind="JPEG"))).encode()).fighters[1].portrait
    assert "whole PNG or JPEG" in refusal(framed(picture(size=(300, 300))[:-200]))
    assert "million pixels" in refusal(framed(picture(0, size=(8000, 8000), mode="1")))


def test_faults_name_the_file(tmp_path, monkeypatch):
    with pytest.raises(BadInput, match=r"lost\.json: there is no such file"):
        read_document(tmp_path / "lost.json")
    with pytest.raises(BadInput, match="cannot be read"):
        read_document(tmp_path)
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(BadInput, match=r"duel\.json: it is larger than the limit"):
        read_document(CASES / "duel.json")


def test_what_is_loaded(path):
    script = f"""
import sys, pathlib, desktop_app.library.files.document
assert "sqlalchemy" not in sys.modules
from desktop_app.library.library import Library
Library(pathlib.Path({str(path)!r})).close()
assert not {{"alembic", "chardet", "PIL"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=CASES.parent.parent)


def test_whole_numbers_may_have_a_point():
    assert parse_document(json.dumps(with_frank(strength=13.0)).encode()).fighters[1] == CAST["Frank"]
