"""Charges, mounts and the phalanx."""

import pytest
from msgspec.structs import replace

from desktop_app.grid.orders import Dismount, Hold, Mount, Move
from desktop_app.rulesets.styles.charge import Charge
from tests.cast import CAST
from tests.fights import Arena, man, terms

SPEARMAN = replace(
    CAST["Wulf"], weapons=(replace(CAST["Wulf"].weapons[0], name="Spear", length_ft=7, spear=True),)
)
CHARGE = {"A": Charge(("B",))}


def apart(first, second, feet=40, facing="W"):
    return Arena(man("A", first, "a", 20, 50, "E"), man("B", second, "b", 20 + feet, 50, facing))


def rider(*others):
    return Arena(
        man("A", "Mounted knight", "a", 20, 50, "E", rides="Horse"),
        man("Horse", "Warhorse", "a", 20, 50, "E"),
        *others,
    )


def test_the_longer_weapon_makes_the_only_attack_and_it_is_the_duels_first_turn():
    arena = apart("Wulf", "Frank")
    attacks = arena.segment(orders=CHARGE)
    assert list(attacks) == [("B", "A")]
    assert terms(attacks["B", "A"]) == {"base": 10, "duel attack": 4, "charge defense": -6}
    assert list(arena.segment()) == [("A", "B")]
    assert "initiative:" not in arena.log()


def test_a_charge_from_the_rear_is_never_met():
    assert list(apart("Wulf", "Frank", facing="E").segment(orders=CHARGE)) == [("A", "B")]


def test_with_equal_weapons_the_charger_strikes_or_both_if_both_charge():
    assert list(apart("Wulf", "Wulf").segment(orders=CHARGE)) == [("A", "B")]
    arena = apart("Wulf", "Wulf")
    attacks = arena.segment(orders=CHARGE | {"B": Charge(("A",))})
    assert [each.style for each in attacks.values()] == ["charge", "charge"]
    assert abs(arena["A"].at[0] + arena["B"].at[0] - 80) <= 1


@pytest.mark.parametrize(
    ("feet", "refusal"), [(25, ""), (24, "needs a run of 20'"), (114, "he runs 108'"), (5, "engaged")]
)
def test_a_charge_needs_a_run_that_he_can_make(feet, refusal):
    said = apart("Wulf", "Wulf", feet).assess("A", CHARGE["A"]).refusal
    assert refusal in said
    assert bool(said) == bool(refusal)


def test_a_charge_needs_a_straight_way():
    arena = Arena(man("A", "Wulf", "a", 5, 5), man("B", "Frank", "b", 45, 5), map=["..#..", "....."])
    assert "no straight" in arena.assess("A", CHARGE["A"]).refusal


def test_a_mount_carries_its_rider_and_his_load_and_goes_where_he_rides():
    arena = rider(man("B", "Farmer", "b", 150, 50))
    assert arena.ruleset.current_profile(arena.state, "Horse").gauge.load.value == 157_000
    assert "goes where" in arena.assess("Horse", Move(to=(30, 50))).refusal
    arena.segment(orders={"A": Move(to=(100, 80))})
    assert arena["A"].at == arena["Horse"].at == (100, 80)


def test_he_dismounts_and_mounts_again():
    arena = rider(man("B", "Farmer", "b", 150, 50))
    arena.segment(orders={"A": Dismount()})
    assert arena["A"].at != arena["Horse"].at
    assert arena.ruleset.current_profile(arena.state, "Horse").gauge.load.value == 40_000
    arena.segment(orders={"A": Mount(("Horse",))})
    assert (arena["A"].rides, arena["A"].at, arena["A"].width) == ("Horse", (20, 50), 5)


def test_a_rider_and_one_foe_make_a_melee_and_impact_unseats_him():
    arena = rider(man("B", "Minotaur", "b", 27, 50, "W"))
    attacks = arena.segment({"B": [1, 3]}, choices={"B": "impact"})
    assert {each.style for each in attacks.values()} == {"melee"}
    assert (arena["A"].rides, arena["A"].prone, arena["Horse"].rider) == ("", True, "")


def test_a_mount_that_goes_down_throws_its_rider():
    arena = rider(man("B", "Minotaur", "b", 27, 50, "W"))
    arena["Horse"].wounds = 13
    arena.segment({"B": [1, 1]}, {"B": Hold(("Horse",))})
    assert (arena["Horse"].status, arena["A"].rides, arena["A"].prone) == ("down", "", True)


@pytest.mark.parametrize(("count", "locked"), [(3, -2), (4, -4)])
def test_spears_abreast_are_a_phalanx(count, locked):
    rank = [man(f"S{n}", SPEARMAN, "a", 50 + 3 * n, 50, "S") for n in range(count)]
    attacks = Arena(*rank, man("B", "Frank", "b", 53, 57)).segment()
    assert terms(attacks["S1", "B"]) == {"base": 10, "phalanx attack": 3, "melee defense": -4}
    assert terms(attacks["B", "S1"]) == {
        "base": 10,
        "melee attack": 4,
        "phalanx defense": -5,
        "locked shields": locked,
    }


def test_a_phalanx_meets_a_charge_with_its_own_scores():
    rank = [man(name, SPEARMAN, "b", 60, y, "W") for name, y in (("L", 47), ("B", 50), ("R", 53))]
    attacks = Arena(man("A", "Wulf", "a", 20, 50, "E"), *rank).segment(orders=CHARGE)
    assert terms(attacks["B", "A"]) == {"base": 10, "phalanx attack": 3, "charge defense": -6}
    assert ("A", "B") not in attacks


def spears(combat, count=3, foe_at=56):
    sheet = replace(SPEARMAN, weapons=(replace(SPEARMAN.weapons[0], combat=combat),))
    rank = [man(f"P{n}", sheet, "a", 52 + 3 * n, 50, "S") for n in range(count)]
    return Arena(*rank, man("B", "Frank", "b", 55, foe_at, "N"))


def test_a_pike_that_is_good_only_in_a_phalanx_is_kept_for_one():
    pike = (None, None, None, 2, 5)
    assert spears(pike).segment()["P1", "B"].style == "phalanx"
    waiting, too_few = spears(pike, foe_at=90), spears(pike, count=2)
    waiting.segment()
    too_few.segment()
    assert (waiting["P1"].in_hand.name, too_few["P1"].in_hand.name) == ("Spear", "Bare hands")


def test_a_spear_with_no_phalanx_value_is_used_as_usual():
    attacks = spears((0, 1, 2, 2, None)).segment()
    assert attacks["P1", "B"].style == "melee"
    assert {"melee defense", "locked shields"} <= set(terms(attacks["B", "P1"]))
