import random
import re
from contextlib import suppress

import pytest

from desktop_app.core.errors import BadInput
from tests.library.spreadsheets.test_other_tables import BEASTS, arms, reading, records

MODULE = """7. CELLAR. The door has AC 5.
Behind it are three diggers (AC 6; HD 1; hp 5, 4, 3; #AT 1; D 1-6 or by
weapon; MV 90' (30'); Save F1; ML 8) and 2 hounds (AC 7, HD 2+2, #AT 1, D 2--8, MV 180' (60')). They nap.

Reed stalker: AC 4 [15], HD 3* (12hp), Att 2 × claw (1d3),
1 × bite (1d8), THAC0 17 [+2], MV 120’ (40’), ML 9 (11 in reeds)
**Mud imp**: **HD** 1-1; **AC** 8[11]; **Atk** club (1d4); **Move** 9
"""
BESTIARY = """Beetle, Bog*
Armor Class: 15 (13)
Hit Dice: 3** (+3)
No. of Attacks: 2 horns, 1 bite
Damage: 1d4 horn, 1d8+poison bite
Movement: 20' Swim 40' (10')
Habitat: Fens
Morale: 7 or see below

Bog beetles move 10' in mud, and do 1d4 damage to boats.

Name: Eel
Armor Class: 12   Hit Dice: 1
Movement: Swim 50'
"""
KNIGHTS = """The ford is held.

Sir Odo
SIZ 15  Move 3  Major Wound 14
DEX 11  Damage 5d6  Hit Points 29
STR 14  Armor 12 + shield
CON 14  APP 9
Skills: Sword 17, Horsemanship 12, Lance 14, Hunting 8
Valorous 16

Old sow: SIZ 18, DEX 12, STR 18, CON 20, Armor 4, Tusks 13, Damage 7d6
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_lines_amid_prose(library, end):
    found = records(library, MODULE.replace("\n", end))
    assert [(e.name, e.natural_ac, e.hit_dice, e.hp, e.move_ft, e.morale, arms(e)) for e in found] == [
        ("Diggers", 6, 1, 5, 90, 8, ["Attack d6"]),
        ("Hounds", 7, 2, 11, 180, None, ["Attack 2d4"]),
        ("Reed stalker", 4, 3, 12, 120, 9, ["Claw d3", "Claw d3", "Bite d8"]),
        ("Mud imp", 8, 1, 4, 90, None, ["Club d4"]),
    ]


def test_keys_and_values(library):
    with pytest.raises(BadInput, match=r"(?s)--ac .*--move "):
        reading(library, BESTIARY)
    beetle, eel = records(library, BESTIARY, ac="ascending-11", move="round")
    assert (beetle.name, beetle.natural_ac, beetle.hp, beetle.move_ft) == ("Beetle, Bog", 5, 14, 60)
    assert (beetle.morale, beetle.beast, arms(beetle)) == (7, True, ["Horn d4", "Horn d4", "Bite d8"])
    assert {"Habitat: Fens", "Damage: 1d4 horn, 1d8+poison bite"} <= set(beetle.notes.split("\n"))
    assert (eel.name, eel.natural_ac, eel.move_ft) == ("Eel", 8, 150)


@pytest.mark.parametrize(
    "block",
    [
        "Armour Class 4 [15]\nHit Dice 2\nSaving Throws D12 W13\nMorale 9",
        "| | |\n|---|---|\n| AC | 4 |\n| HD: | 2 |\n| Morale | 9 |",
    ],
)
def test_prose_that_looks_like_a_header_and_lines_with_no_colon(library, block):
    (newt,) = records(library, f'They scorn\nweapons, armor, "and" shields.\n\nNewt\n{block}')
    assert (newt.name, newt.natural_ac, newt.hit_dice, newt.morale) == ("Newt", 4, 2, 9)


def test_knights(library):
    odo, sow = records(library, KNIGHTS)
    assert (odo.name, odo.siz, odo.dex, odo.str, odo.con, odo.app) == ("Sir Odo", 15, 11, 14, 14, 9)
    assert (odo.valorous, odo.horsemanship, odo.armor.points, odo.shield.points) == (16, 12, 12, 6)
    assert [(e.kind, e.skill, e.damage) for e in odo.weapons] == [("sword", 17, None), ("lance", 14, None)]
    assert "Hunting 8" in odo.notes
    assert (sow.beast, sow.weapons[0].kind, sow.weapons[0].skill, arms(sow)) == (
        True,
        "natural",
        13,
        ["Tusks 7d6"],
    )


def test_both_rulesets_on_one_page(library):
    assert [each.ruleset for each in records(library, MODULE + KNIGHTS)] == ["oldschool"] * 4 + [
        "knightly"
    ] * 2


def test_what_is_not_a_whole_block_is_reported(library):
    found = reading(library, "AC 5, HD 2\n\nImp: AC 4, MV 12\n\nNewt: AC 7, HD 1", skip_faults=True)
    assert [each.name for each in found.records] == ["Newt"]
    assert [str(each) for each in found.faults] == ["line 1: no name was found before this stat block"]
    assert found.remarks[0].endswith("on line 3.")


@pytest.mark.parametrize(
    "text", [MODULE, BESTIARY, KNIGHTS, BEASTS], ids=["module", "bestiary", "knights", "table"]
)
def test_spoilt_text_is_read_or_refused(library, text):
    luck = random.Random(1)
    noise = [*"()[]/,;:|+-×*½²٣'\"\n\0d", "0", "1/0", "999", "9" * 5000, " or ", "x9", "hp", "AC ", "d0", ""]
    for _ in range(60):
        pieces = re.findall(r"\w+|\W", text)
        for _ in range(luck.randint(1, 6)):
            pieces[luck.randrange(len(pieces))] = luck.choice(luck.choice((noise, pieces)))
        with suppress(BadInput):
            found = reading(library, "".join(pieces), skip_faults=True, ac="descending", move="turn")
            assert all(each.name.strip() for each in found.records)
