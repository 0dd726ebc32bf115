import pytest
from msgspec.structs import replace

from desktop_app.grid.order import Wait
from desktop_app.grid.orders import Attack, Bash, Move, Shoot
from desktop_app.rulesets.oldschool.breath import Breathe
from desktop_app.rulesets.oldschool.events import Parried
from desktop_app.rulesets.oldschool.sheet import Breath
from tests.fights import man, terms
from tests.rulesets.oldschool.company import Bout, count, fighter


def dragon(dexterity):
    return fighter("Claw", "Claw", "Bite", dexterity=dexterity, hit_dice=8, natural_ac=2)


def order_of(fight, **orders):
    cues = fight.cues(**orders)
    assert [(each.count, each.actor) for each in fight.round(orders)] == cues
    return [f"{name} {when}" for when, name in cues]


@pytest.mark.parametrize(
    ("ann", "bob", "expected"),
    [
        (fighter(dexterity=17, elf=True), fighter(dexterity=7), ["Ann 17", "Ann 8½", "Bob 7"]),
        (fighter(dexterity=18), fighter(dexterity=6), ["Ann 18", "Ann 12", "Ann 6", "Bob 6"]),
        (fighter("Rapier", dexterity=18), fighter("Spear", dexterity=9), ["Bob first", "Ann 18", "Ann 9"]),
        (dragon(16), fighter(dexterity=8), ["Ann 16", "Ann 10⅔", "Bob 8", "Ann 5⅓"]),
        (dragon(10), fighter(dexterity=15), ["Bob 15", "Ann 10", "Ann 6⅔", "Ann 3⅓"]),
    ],
    ids=["elf and orc", "18 against 6", "amazon and pirate", "quick dragon", "slow dragon"],
)
def test_the_worked_orders(ann, bob, expected):
    assert order_of(count(ann, bob)) == expected


def test_the_amazon_parries_with_her_first_attack_and_strikes_with_her_second():
    fight = count(fighter("Rapier", dexterity=18), fighter("Spear", dexterity=9))
    attacks = fight.round(choices={"Ann": "parry"}, Bob=[20], Ann=[10, 10, 4])
    assert [(each.actor, each.count, each.damage) for each in attacks] == [
        ("Bob", "first", 0),
        ("Ann", "9", 4),
    ]


def test_a_block_is_a_parry_at_4_more_and_only_the_quicker_has_either():
    fight = count(fighter("Sword", "Shield", dexterity=12), fighter("Spear"), shield_slip=False)
    fight.round(choices={"Ann": "block"}, Bob=[20], Ann=[6])
    assert (fight.told(Parried)[0].need, fight["Ann"].wounds) == (6, 0)
    slower = count(fighter(), fighter("Spear"))
    slower.round(Bob=[20, 2])
    assert (slower.offered, slower["Ann"].wounds) == ({}, 2)


@pytest.mark.parametrize(
    ("gear", "dexterity"),
    [
        ((), 12),
        (("Shield",), 12),
        (("Leather",), 11),
        (("Leather", "Shield"), 10),
        (("Mail",), 10),
        (("Plate",), 9),
    ],
)
def test_worn_armor_lowers_dexterity(gear, dexterity):
    fight = count(fighter(*gear, dexterity=12), fighter(natural_ac=2))
    assert [fight.state.dexterity(fight[name]) for name in ("Ann", "Bob")] == [dexterity, 10]


def test_he_moves_or_attacks_but_an_elf_does_both_or_attacks_twice_or_moves_double():
    attack = {"Ann": Attack(("Bob",)), "Bob": Wait()}
    human, elf = fighter(move_ft=60), fighter(move_ft=60, elf=True)
    assert [len(count(each, human, apart=40).round(attack)) for each in (human, elf)] == [0, 1]
    assert [len(count(each, human).round(attack)) for each in (human, elf)] == [1, 2]
    far = Move(to=(42, 165))
    assert [bool(count(each, human, apart=40).assess("Ann", far).refusal) for each in (human, elf)] == [
        True,
        False,
    ]


def test_a_breath_takes_the_place_of_the_bite():
    fight = count(replace(dragon(16), breath=Breath("2d6")), fighter(dexterity=8))
    attacks = fight.round({"Ann": Breathe(("Bob",))}, Ann=[1, 1, 5, 6])
    assert [each.weapon for each in attacks if each.actor == "Ann"] == ["Claw", "Claw"]
    assert fight["Bob"].wounds == 11


def test_a_foe_inside_a_spear_gives_it_2_less_after_the_first_turn_and_it_is_still_first():
    fight = count(fighter("Spear", dexterity=8), fighter())
    first, second = fight.round()[0], fight.round()[0]
    assert (first.actor, second.actor, second.need - first.need) == ("Ann", "Ann", 2)
    assert "shortened grip" in terms(second)


def test_a_shield_bash_is_4_more_and_pushes():
    fight = count(fighter("Sword", "Shield", dexterity=12, strength=17), fighter())
    attack = fight.round({"Ann": Bash(("Bob",))}, Ann=[5, 100])[0]
    assert (attack.need, attack.damage, fight["Bob"].at) == (5, 3, (50, 45))


@pytest.mark.parametrize(("roll", "hit"), [(30, True), (31, False)])
def test_two_levels_up_he_slips_past_a_shield_30_times_in_100(roll, hit):
    fight = count(fighter(level=3, dexterity=12), fighter("Sword", "Shield"))
    assert fight.round(Ann=[10, roll])[0].hit == hit


def test_a_shot_into_a_crowd_may_hit_a_friend():
    fight = Bout(
        man("Ann", fighter("Short bow"), "a", 5, 45, "E"),
        man("Friend", fighter(), "a", 52, 45, "E"),
        man("Bob", fighter(), "b", 57, 45, "W"),
        ruleset="count",
    )
    fight.round({"Ann": Shoot(("Bob",))}, Ann=[25, 4])
    assert (fight["Friend"].wounds, fight["Bob"].wounds) == (4, 0)
