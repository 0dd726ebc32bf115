"""Facing, shield side, frontage and the further options, seen through Five Styles blows."""

import pytest
from msgspec.structs import replace

from desktop_app.fight.encounter import Facing
from desktop_app.grid.bearing import FACINGS, bearing
from desktop_app.grid.orders import Bash, Hold
from desktop_app.library.files.document import read_document
from tests.cast import CASES, CAST
from tests.fights import Arena, man, terms

WULF = CAST["Wulf"]
SPEAR = replace(WULF, weapons=(replace(WULF.weapons[0], length_ft=7, spear=True),))


def corridor():
    return Arena(read_document(CASES / "corridor.json").setup())


def test_the_corridor():
    attacks = corridor().segment()
    assert [attacks[f"Bandit {n}", "Frank"].need for n in (1, 2, 3)] == [10, 11, 11]


@pytest.mark.parametrize(
    ("bandit", "roll", "lands"), [(1, 11, (17, 30)), (2, 12, (15, 31)), (3, 12, (13, 30))]
)
def test_a_miss_by_one_pushes_frank_down_the_stairs(bandit, roll, lands):
    arena = corridor()
    arena.segment({f"Bandit {bandit}": [roll], "Frank": [20, 4]})
    assert (arena["Frank"].at, arena["Frank"].prone, arena["Frank"].wounds) == (lands, True, 4)


def test_bearings_are_rounded_to_eighths():
    around = [(0, -9), (5, -9), (9, -3), (9, 9), (1, 9), (-9, 5), (-9, 0), (-4, -9)]
    assert [bearing((0, 0), Facing.N, at) for at in around] == [0, 1, 2, 3, 4, -3, -2, -1]


def pair(facing, sheet=WULF, **rules):
    """B is north of A, and looks at him. A third man keeps it from being a duel."""
    men = (
        man("A", sheet, "a", 50, 50, facing),
        man("B", "Frank", "b", 50, 45, "S"),
        man("C", "Farmer", "a", 50, 38, "S"),
    )
    return Arena(*men, **rules).segment()


def guarded(**options):
    return [way for way in FACINGS if "past the shield" not in terms(pair(way, **options)["B", "A"])]


def test_a_shield_counts_from_the_front_and_its_own_side():
    assert guarded() == ["N", "NE", "E", "NW"]
    assert guarded(sheet=replace(WULF, left_handed=True)) == ["N", "NE", "W", "NW"]
    assert guarded(shield_side=False) == ["N", "NE", "E", "W", "NW"]


def test_he_strikes_across_his_shield_at_a_penalty_and_never_into_his_rear():
    made = {way: attacks["A", "B"].need for way in FACINGS if ("A", "B") in (attacks := pair(way))}
    assert made == {"N": 13, "NE": 12, "E": 12, "W": 13, "NW": 13}


def frontage(*sheets, gap=3, y=(50, 50, 50, 50), **rules):
    rank = [man(f"R{n}", sheet, "a", 47 + gap * n, y[n], "S") for n, sheet in enumerate(sheets)]
    foes = [man(f"F{n}", "Farmer", "b", 47 + gap * n, y[n] + 4) for n in range(len(sheets))]
    return terms(Arena(*rank, *foes, **rules).segment()["R1", "F1"]).get("frontage", 0)


@pytest.mark.parametrize(
    ("sheets", "penalty"),
    [
        (["Wulf"] * 2, 0),
        (["Wulf"] * 3, -2),
        (["Frank"] * 2, -2),
        (["Wulf", "Frank"], -2),
        (["Wulf"] * 4, -4),
        (["Frank"] * 3, -6),
        ([SPEAR] * 4, 0),
        ([SPEAR, SPEAR, "Wulf"], -2),
    ],
)
def test_frontage(sheets, penalty):
    assert frontage(*sheets) == penalty


def test_who_is_abreast():
    three = ["Wulf"] * 3
    assert (frontage(*three, gap=4), frontage(*three, gap=5)) == (-2, 0)
    assert (frontage(*three, gap=4, y=(48, 50, 50)), frontage(*three, gap=4, y=(47, 50, 50))) == (-2, 0)
    assert frontage(*three, frontage=False) == 0


def test_turning_costs_his_attack_only_while_a_foe_in_front_has_him_in_reach():
    def turned(facing):
        arena = Arena(
            man("A", "Wulf", "a", 50, 50, facing),
            man("B", "Frank", "b", 50, 45, "S"),
            man("C", "Farmer", "b", 55, 50, "W"),
        )
        return [pair for pair in arena.segment(orders={"A": Hold(facing=Facing.NE)}) if pair[0] == "A"]

    assert turned("SW") == [("A", "B")]
    assert turned("N") == []


def duel(first, second="Wulf", feet=5, **rules):
    return Arena(man("A", first, "a", 50, 50, "E"), man("B", second, "b", 50 + feet, 50, "W"), **rules)


@pytest.mark.parametrize(("skill", "chance"), [(6, 5), (9, 15), (12, 30)])
def test_a_skilled_attack_may_slip_past_a_shield(skill, chance):
    sheet = replace(WULF, skills=replace(WULF.skills, duel=skill))
    for roll, slipped in ((chance, True), (chance + 1, False)):
        attack = duel(sheet, shield_slip=True).segment({"A": [6, roll, 19], "B": [1]})["A", "B"]
        assert (attack.roll, "past the shield" in terms(attack)) == (19, slipped)


def test_a_lesser_fighter_never_slips_past():
    assert duel("Frank", shield_slip=True).segment({"A": [6, 19], "B": [1]})["A", "B"].roll == 19


def test_a_shield_bash_hurts_pushes_and_may_knock_down():
    bash = {"A": Bash(("B",))}
    assert "off in the house rules" in duel("Wulf").assess("A", bash["A"]).refusal
    arena = duel(replace(WULF, strength=17), shield_bash=True)
    attack = arena.segment({"A": [6, 2, 4], "B": [1]}, bash)["A", "B"]
    assert (attack.need, attack.damage, arena["B"].at, arena["B"].prone) == (11, 3, (58, 50), True)


@pytest.mark.parametrize(("feet", "penalty"), [(5, -2), (6, 0)])
def test_a_spear_is_shortened_after_the_first_round(feet, penalty):
    arena = duel(SPEAR, feet=feet, shortened_grip=True)
    assert "shortened grip" not in terms(arena.segment({"A": [6, 1], "B": [1]})["A", "B"])
    assert terms(arena.segment()["A", "B"]).get("shortened grip", 0) == penalty


def test_men_in_ambush_crowd_each_other_too():
    hiding = [man(f"H{n}", "Farmer", "a", 52 + 3 * n, 50, "S", hidden=True) for n in range(3)]
    attacks = Arena(*hiding, man("B", "Frank", "b", 55, 54)).segment()
    assert [terms(each)["frontage"] for each in attacks.values()] == [-2, -2, -2]
