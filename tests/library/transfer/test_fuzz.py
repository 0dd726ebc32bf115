"""Whatever comes in is either read or refused with `BadInput`."""

import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from desktop_app.core.dice import parse_dice
from desktop_app.core.errors import BadInput
from desktop_app.core.notation import written
from desktop_app.library.change import Key, Kind
from desktop_app.library.fights import playing
from desktop_app.library.spreadsheets.spreadsheet import read_spreadsheet
from desktop_app.library.spreadsheets.writing import csv_bytes
from desktop_app.library.transfer.exporting import export
from desktop_app.library.transfer.importing import plan_bytes
from desktop_app.rulesets.styles.notation import parse_combat, parse_damage
from desktop_app.rulesets.styles.sheet import Item, StylesFighter, Weapon
from tests.cast import case
from tests.library.helpers import AXE, HAMMER, WULF, duel, fuzzing
from tests.library.spreadsheets.workbooks import ods, xlsx

TEXT = st.text(st.characters() | st.sampled_from("=+-@'\";,[]\t\r\n "), max_size=12)
NAME = st.text(st.characters(codec="utf-8") | st.sampled_from("=+-@'\";,[]\t\r\n "), max_size=8).filter(
    str.strip
)
PLAIN = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | TEXT
    | st.sampled_from(["styles", 10**400, 2**63]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT | st.just("name"), inner, max_size=3),
    max_leaves=4,
)
CELLS = ["", "-", "1", "1,5", "1e999", "yes", "1/2/3/4", "1/-/3/4/5", "Knife", "fighter", "styles", AXE, WULF]
HEADINGS = (
    "Name,Id,Kg,Combat,Damage,Close,Wound,Rof,Category,Ruleset,Weapons,Armor,Tags,Pack,Size,Gear details"
)


def survives(library, data):
    """Whatever is planned can be stored, makes no duplicates, and can be undone."""
    try:
        plan = plan_bytes(library, data)
    except BadInput as fault:
        str(fault).encode()  # the message must be printable
        return
    library.apply(plan.change)
    assert not plan_bytes(library, data).change
    library.apply(plan.change.reversed())


def places(plain):
    keys = plain if isinstance(plain, dict) else range(len(plain)) if isinstance(plain, list) else ()
    for key in keys:
        yield plain, key
        yield from places(plain[key])


@pytest.fixture
def sample(library):
    keys = [Key(Kind.GEAR, AXE), Key(Kind.FIGHT, playing.start_fight(library, duel(library), seed=1))]
    plain = json.loads(export(library, keys).data)
    plain["fights"][0]["id"] = "another"
    return json.dumps(plain | case("corridor.json"))


@fuzzing
@given(st.integers(0, 10_000), PLAIN, st.booleans())
def test_a_file_with_one_value_changed_or_dropped(library, sample, where, value, drop):
    found = list(places(plain := json.loads(sample)))
    owner, key = found[where % len(found)]
    owner[key] = value
    if drop:
        del owner[key]
    survives(library, json.dumps(plain).encode())


@fuzzing
@given(
    st.dictionaries(
        st.sampled_from(HEADINGS.split(",")),
        st.sampled_from(CELLS) | NAME | PLAIN.map(json.dumps),
        max_size=3,
    ),
    st.sampled_from([{"Combat": "1/1/1/1/1", "Damage": "1/1/1/1"}, {"Size": "small", "Weapons": "Knife"}]),
)
def test_a_row_of_odd_cells(library, odd, usual):
    row = {"Name": "Thing"} | usual | odd
    lines = [
        ",".join('"{}"'.format(cell.replace('"', '""')) for cell in each) for each in (row, row.values())
    ]
    survives(library, "\n".join(lines).encode())


@fuzzing
@given(
    st.sampled_from(
        [HAMMER.encode(), *(kind({"A": [["Name", "Cover"], ["Lid", 1]]}) for kind in (xlsx, ods))]
    ),
    st.integers(0, 10_000),
    st.binary(max_size=4),
)
def test_spoilt_bytes(library, data, where, noise):
    where %= len(data)
    survives(library, data[:where] + noise + data[where + len(noise) :])


@fuzzing
@given(NAME, NAME, st.floats(0, 1000), st.tuples(*[st.none() | st.integers(-99, 99)] * 5))
def test_a_spreadsheet_reads_back_what_was_written(library, name, more, kg, combat):
    weapon = Weapon(name=name, notes=more, kg=kg, combat=combat, damage=combat[:4])
    weapons = (weapon, replace(weapon, name=more))
    fighter = StylesFighter(
        name=more, tags=(name,), parties=(name, more), weapons=weapons, pack=(Item(name, kg),)
    )
    for record in (weapon, fighter, replace(fighter, weapons=weapons[:1])):
        assert read_spreadsheet(csv_bytes([record]), library).records == [record]


@fuzzing
@given(st.text("0123456789dD+-− \t٣²", max_size=10) | TEXT)
@example("9" * 5000 + "d6")
def test_dice(text):
    try:
        dice = parse_dice(text)
    except BadInput:
        return
    assert min(dice.count, dice.sides) >= 1
    assert parse_dice(str(dice)) == dice


@fuzzing
@given(
    st.lists(st.text("0123456789+-−– \t٣", max_size=3) | TEXT, min_size=3, max_size=6),
    st.sampled_from("/, \t"),
)
def test_weapon_notation(parts, separator):
    for parse in (parse_combat, parse_damage):
        try:
            values = parse(separator.join(parts))
        except BadInput:
            continue
        assert parse(written(values)) == values
