import pytest

from desktop_app.grid.orders import Stand
from desktop_app.rulesets.knightly import chances, scores
from desktop_app.rulesets.knightly.scores import Grade
from desktop_app.rulesets.registry import ruleset_named
from tests.fights import man, terms
from tests.rulesets.knightly.lists import FIVE_DICE, SHIPPED, Lists, beset, duel, knight

AXEMAN = knight("Axe", "Chain", "Shield")


@pytest.mark.parametrize(
    ("name", "dice", "hp", "out", "healing", "move", "damage"),
    [
        ("Household knight", 5, 28, 7, 3, 3, "5d6"),
        ("Road bandit", 4, 24, 6, 2, 2, "4d6"),
        ("Saxon warrior", 5, 30, 8, 3, 2, "5d6"),
        ("Berserker", 6, 35, 9, 4, 3, "7d6"),
        ("Poacher", 4, 22, 6, 2, 2, "3d6"),
    ],
)
def test_derived_figures_round_halves_up(name, dice, hp, out, healing, move, damage):
    found = ruleset_named("knightly").plain_scores(SHIPPED[name])
    keys = "damage_dice", "hp", "unconscious", "healing_rate", "move"
    assert [found[key] for key in keys] == [dice, hp, out, healing, move]
    assert found["tables"][0]["damage"] == damage


def test_a_dagger_has_a_die_less_and_a_crossbow_its_own():
    found = ruleset_named("knightly").plain_scores(knight("Dagger", "Light crossbow"))
    assert [each["damage"] for each in found["tables"]] == ["4d6", "1d6+10"]


@pytest.mark.parametrize(
    ("need", "grades"),
    [
        (15, "S" * 14 + "C" + "F" * 4 + "X"),
        (19, "S" * 18 + "CX"),
        (20, "S" * 19 + "C"),
        (23, "S" * 16 + "C" * 4),
        (0, "F" * 19 + "X"),
        (-4, "F" * 19 + "X"),
    ],
)
def test_how_each_face_is_read(need, grades):
    letters = {Grade.SUCCESS: "S", Grade.CRITICAL: "C", Grade.FAILURE: "F", Grade.FUMBLE: "X"}
    assert "".join(letters[scores.grade(need, roll)] for roll in range(1, 21)) == grades


def test_one_succeeds_and_the_other_has_no_shield_for_it():
    fight = duel()
    attacks = fight.round(Ann=[3, *FIVE_DICE[13]], Bob=[18])
    assert (attacks["Ann", "Bob"].hit, attacks["Ann", "Bob"].damage) == (True, 3)
    assert not attacks["Bob", "Ann"].hit
    assert fight.injuries("Bob") == [("light", 3)]


def test_of_two_successes_the_higher_wins_and_the_losers_shield_counts():
    fight = duel()
    fight.round(Ann=[12, *FIVE_DICE[20]], Bob=[11])
    assert (fight["Ann"].wounds, fight["Bob"].wounds) == (0, 4)


def test_a_shield_does_not_count_on_the_weapon_side():
    fight = Lists(man("Ann", knight(), "W", 47, 40, "S"), man("Bob", knight(), "E", 47, 45, "W"))
    fight.round(Ann=[12, *FIVE_DICE[20]], Bob=[11])
    assert fight["Bob"].wounds == 10


def test_a_critical_beats_a_higher_success_and_doubles_the_total():
    fight = duel(knight(skill=5))
    fight.round(Ann=[5, *FIVE_DICE[10]], Bob=[14])
    assert fight["Bob"].wounds == 4


def test_over_20_the_excess_is_added_to_the_die():
    fight = duel(knight(skill=24))
    assert fight.round(Ann=[10, *FIVE_DICE[10]], Bob=[13])["Ann", "Bob"].hit


def test_two_failures_come_to_nothing():
    fight = duel()
    assert not any(each.hit for each in fight.round(Ann=[17], Bob=[19]).values())
    assert (fight["Ann"].wounds, fight["Bob"].wounds, fight["Bob"].at) == (0, 0, (47, 45))


@pytest.mark.parametrize(("skill", "rolls"), [(15, (9, 9)), (10, (10, 15))], ids=["equal", "two criticals"])
def test_in_a_tie_each_takes_1d3_past_armor(skill, rolls):
    fight = duel(knight(skill=skill))
    fight.round(Ann=[rolls[0], 3], Bob=[rolls[1], 2])
    assert (fight["Ann"].wounds, fight["Bob"].wounds) == (2, 3)
    assert fight["Ann"].in_hand.name == fight["Bob"].in_hand.name == "Sword"


def test_in_a_tie_a_sword_breaks_an_axe_but_an_axe_breaks_nothing():
    fight, axes = duel(bob=AXEMAN), duel(AXEMAN, AXEMAN)
    for each in (fight, axes):
        each.round(Ann=[9], Bob=[9])
    assert [fight[name].in_hand.name for name in ("Ann", "Bob")] == ["Sword", "Bare hands"]
    assert [axes[name].in_hand.name for name in ("Ann", "Bob")] == ["Axe", "Axe"]


def test_a_fumbled_sword_is_dropped_and_picking_it_up_costs_a_round():
    fight = duel()
    fight.round(Ann=[20])
    assert fight.state.litter() == [("Sword", (42, 45))]
    assert list(fight.round()) == [("Bob", "Ann")]
    assert (fight["Ann"].in_hand.name, fight.state.litter()) == ("Sword", [])


def test_any_other_fumbled_weapon_breaks_and_he_draws_the_next():
    fight = duel(knight("Axe", "Dagger", "Chain"))
    fight.round(Ann=[20])
    assert fight.state.litter() == []
    assert fight.round()["Ann", "Bob"].weapon == "Dagger"


def test_two_who_fumble_each_take_1d6_from_their_own_weapon():
    fight = duel(bob=AXEMAN)
    fight.round(Ann=[20, 5], Bob=[20, 2])
    assert (fight["Ann"].wounds, fight["Bob"].wounds) == (5, 2)
    assert not fight["Ann"].sheet.weapons
    assert not fight["Bob"].sheet.weapons


@pytest.mark.parametrize(
    ("damage", "dex_roll", "prone"), [(13, [], False), (15, [11], False), (15, [12], True), (30, [], True)]
)
def test_damage_of_his_size_before_armor_calls_for_dex_and_twice_that_floors_him(damage, dex_roll, prone):
    fight = duel(bob=knight("Sword", "Full plate", "Shield"))
    fight.round(Ann=[12, *FIVE_DICE[damage]], Bob=[3, *dex_roll])
    assert fight["Bob"].prone == prone


def test_a_downed_man_has_5_less_and_his_foe_5_more_and_rising_costs_a_round():
    fight = duel()
    fight["Bob"].prone = True
    attacks = fight.round()
    assert (attacks["Ann", "Bob"].need, attacks["Bob", "Ann"].need) == (20, 10)
    rising = duel()
    rising["Bob"].prone = True
    attacks = rising.round({"Bob": Stand()}, Ann=[1])
    assert [(key, each.need, each.opposed) for key, each in attacks.items()] == [(("Ann", "Bob"), 20, False)]
    assert not rising["Bob"].prone


def test_he_does_not_oppose_a_foe_whom_he_is_not_fighting():
    fight = beset()
    attacks = fight.round(Ann=[14, *FIVE_DICE[10]], Cid=[1, *FIVE_DICE[13]])
    assert (attacks["Cid", "Ann"].opposed, attacks["Cid", "Ann"].damage) == (False, 3)


def test_he_opposes_a_spear_that_outreaches_him_and_wounds_its_bearer_if_he_wins():
    fight = duel(bob=knight("Spear", "Chain"), apart=9)
    attacks = fight.round(Ann=[12, *FIVE_DICE[13]], Bob=[3])
    assert attacks["Bob", "Ann"].opposed
    assert fight.injuries("Bob") == [("light", 3)]


@pytest.mark.parametrize(("bobs_roll", "pushed"), [(18, True), (3, False)])
def test_missing_by_one_pushes_only_if_nobody_wins(bobs_roll, pushed):
    fight = duel()
    fight.round(Ann=[16], Bob=[bobs_roll])
    assert fight["Bob"].at == ((50, 45) if pushed else (47, 45))


def test_the_grid_puts_its_terms_on_the_roll():
    men = [man(f"Ann {y}", knight(), "W", 42, y, "E") for y in (42, 45, 48)]
    attack = Lists(*men, man("Bob", knight(), "E", 46, 45, "W")).round()["Ann 48", "Bob"]
    assert terms(attack) == {"Sword skill": 15, "across the shield": -1, "frontage": -2}


def test_a_skilled_blow_may_slip_past_the_shield():
    fight = duel(bob=knight(skill=9), shield_slip=True)
    fight.round(Ann=[12, *FIVE_DICE[13], 30], Bob=[3])
    assert fight["Bob"].wounds == 3


@pytest.mark.parametrize(("need", "foe"), [(15, 15), (23, 8), (0, 12)])
def test_the_chances_shown_are_those_of_the_engine(need, foe):
    won = 0
    for own in range(1, 21):
        for other in range(1, 21):
            fight = duel(knight(skill=need), knight(skill=foe), pushback=False)
            won += fight.round(Ann=[own], Bob=[other])["Ann", "Bob"].hit
    assert chances.wins(need, foe).chance == pytest.approx(won / 400)


def test_a_file_with_his_own_dice(run_cli):
    bors = {
        "ruleset": "knightly", "siz": 14, "dex": 11, "str": 14, "con": 14, "app": 10, "valorous": 15,
        "armor": {"name": "Chain", "points": 10}, "shield": {"name": "Shield", "points": 6},
        "weapons": [{"name": "Sword", "kind": "sword", "hands": 1, "length_ft": 3, "skill": 15}],
    }  # fmt: skip
    fighters = [bors | {"name": "Bors"}, bors | {"name": "Kay"}]
    found = run_cli(
        fighters, "--tactics", "hold", "--segments", "1", "--dice", "Bors=7,3,3,3,2,2", "--dice", "Kay=18"
    )
    attack = next(each for each in found["events"] if each["event"] == "attack")
    assert [attack[key] for key in ("actor", "need", "roll", "hit", "damage")] == ["Bors", 15, 7, True, 3]
    assert [each["wounds"] for each in found["combatants"]] == [0, 3]
