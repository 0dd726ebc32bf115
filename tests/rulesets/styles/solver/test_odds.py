from itertools import product
from math import sqrt
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.chances import Unsolved
from desktop_app.fight.encounter import Facing
from desktop_app.fight.state import Modifier, Status
from desktop_app.fight.stepper import Autopilot, play, step
from desktop_app.rulesets.styles.sheet import Applies, Armor, Shield, Skills, Style, StyleModifier
from desktop_app.rulesets.styles.solver.duel import duel_of
from desktop_app.rulesets.styles.solver.ends import Position, ends
from desktop_app.rulesets.styles.solver.initiative import NO_LIMIT
from desktop_app.rulesets.styles.state import Bout
from tests.cast import CAST, case
from tests.duels import STYLES, by_icepool, duel

SWORDSMEN = [name for name, sheet in CAST.items() if sheet.weapons[0].combat]
TACTICS = ("hold", "brawler", "duellist")


def chances(state):
    found = STYLES.exact_odds(state)
    return (*found.win.values(), found.draw)


def agrees_with_the_engine(state, fights=300):
    exact = STYLES.exact_odds(state)
    ended = [state.copy() for _ in range(fights)]
    for seed, each in enumerate(ended):
        play(STYLES, each, Autopilot(STYLES, each, Roller(seed)))
    winners = [each.outcome.winner for each in ended]
    counts = [(chance, winners.count(side)) for side, chance in (*exact.win.items(), (None, exact.draw))]
    for name, chance in exact.down.items():
        counts.append((chance, sum(each.combatants[name].status is Status.DOWN for each in ended)))
    for chance, count in counts:
        # One fight is allowed for, since a count is whole and a rare end has next to no standard error.
        assert abs(count - chance * fights) <= 4 * sqrt(fights * chance * (1 - chance)) + 1
    assert sum(exact.win.values()) + exact.draw == pytest.approx(1, abs=1e-11)
    return exact


def random_duel(random):
    def fighter(name):
        sheet = STYLES.vary(CAST[random.choice(SWORDSMEN)], random)
        own = StyleModifier(
            "Knack", random.randint(-2, 2), random.choice(list(Applies)), random.choice([None, *Style])
        )
        return replace(sheet, name=name, health=random.randint(2, 9), modifiers=(own,))

    rules = {
        rule: random.random() < 0.5 for rule in ("shield_slip", "pushback", "natural_rolls", "shield_side")
    }
    rules["quiet_segments"] = random.choice((3, 8, 100, 100))
    state = duel(fighter("One"), fighter("Other"), random.choices(TACTICS, (1, 1, 3), k=2), rules=rules)
    for each in state.combatants.values():
        each.wounds = random.randrange(each.health) * (random.random() < 0.4)
        each.modifiers = (
            Modifier("Luck", random.randint(-2, 2), random.choice(("attack", "defense", "damage"))),
        )
    state.bouts = [Bout(random.random() < 0.4, "One", ("Other",), random.choice(("", "", "One", "Other")))]
    state.forget()
    return state


@pytest.mark.parametrize("tactics", ["brawler", "duellist"])
@pytest.mark.parametrize("published", case("duel-odds.json"), ids=lambda each: " v ".join(each["fighters"]))
def test_the_published_odds(published, tactics):
    assert chances(duel(*published["fighters"], tactics))[0] == pytest.approx(published[tactics], abs=1e-9)


def test_icepool_agrees_on_a_small_duel_that_both_can_lose():
    pair = replace(CAST["Frank"], health=5), replace(CAST["Knife fighter"], health=4)
    expected = [float(each) for each in by_icepool(*pair)]
    assert expected[2] > 1e-5
    assert chances(duel(*pair, "brawler")) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_random_duels_agree_with_the_engine(seed):
    agrees_with_the_engine(random_duel(Random(seed)))


@pytest.mark.parametrize("tactics", list(product(("brawler", "duellist"), repeat=2)))
def test_swapping_the_sides_swaps_the_odds(tactics):
    first, second, draw = chances(duel("Mailed knight", "Knife fighter", tactics))
    swapped = chances(duel("Knife fighter", "Mailed knight", tactics[::-1]))
    assert swapped == pytest.approx((second, first, draw), abs=1e-12)


def test_twins_are_even_and_may_fell_each_other():
    frail = replace(CAST["Frank"], health=3)
    exact = agrees_with_the_engine(duel(frail, frail))
    assert exact.win["Frank"] == pytest.approx(exact.win["Frank 2"])
    assert exact.down["Frank"] == pytest.approx(exact.win["Frank 2"] + exact.draw)
    assert exact.draw > 0.01


def test_switching_never_harms_the_one_who_may():
    for pair in product(SWORDSMEN[:6], repeat=2):
        for foe in ("brawler", "duellist"):
            plain, perfect = (chances(duel(*pair, (own, foe)))[0] for own in ("brawler", "duellist"))
            assert perfect >= plain - 1e-9


@pytest.mark.parametrize(
    "pair", [("Mailed knight", "Knife fighter"), ("Wolf", "Wulf"), ("Farmer", "Minotaur")]
)
def test_no_other_choice_is_better_anywhere(pair):
    state = duel(*pair)
    solved, _ = duel_of(state, *state.fighting())
    for a, b, turn in product(range(solved.healths[0]), range(solved.healths[1]), range(4)):
        wound, switch = solved.stakes((a, b), turn, 1)
        chosen = switch if solved.policy(a, b) >> turn & 1 else wound
        assert chosen >= max(wound, switch) - 1e-12
    forward = ends(solved, {Position((2, 1), 1, True): 1}, NO_LIMIT)
    assert forward.wins == pytest.approx([solved.chance(who, (2, 1), 3) for who in (0, 1)], abs=1e-12)


def test_heavy_armor_ends_in_the_draws_that_the_engine_calls():
    armor = Armor(name="Iron", absorption=16)
    tank = replace(CAST["Wulf"], armor=armor, health=2, shield=Shield(name="Door", defense=6))
    assert agrees_with_the_engine(duel(tank, tank, "brawler"), 150).draw > 0.2


@pytest.mark.parametrize("quiet", [1, 2, 5])
def test_a_short_wait_for_a_draw(quiet):
    pair = replace(CAST["Mailed knight"], health=3), replace(CAST["Knife fighter"], health=4)
    assert agrees_with_the_engine(duel(*pair, rules={"quiet_segments": quiet}), 500).draw > 0.2


def test_quiet_segments_already_played_count():
    state = duel("Wulf", "Frank", "brawler")
    state.segment, state.last_deed = 100, 99
    assert agrees_with_the_engine(state).draw > 0.3


def test_two_who_cannot_touch_each_other_draw():
    ghost = replace(CAST["Frank"], modifiers=(StyleModifier("Mist", 30, Applies.DEFENSE),))
    assert chances(duel(ghost, ghost, rules={"natural_rolls": False})) == (0, 0, 1)


def test_the_odds_are_those_of_every_step_and_asking_changes_nothing():
    """Whatever the dice, a duel on open ground stays one, and its end is certain."""
    for seed in range(6):
        state = duel("Mailed knight", "Knife fighter", ("hold", "duellist"))
        autopilot = Autopilot(STYLES, state, Roller(seed))
        while not state.outcome:
            step(STYLES, state, autopilot)
            before = msgpack.encode(state)
            found = STYLES.exact_odds(state)
            assert msgpack.encode(state) == before
        assert found.win[state.outcome.winner] == 1


def test_they_may_first_walk_up_turn_round_or_draw_a_sword():
    expected = chances(duel("Wulf", "Mailed knight"))
    apart = duel("Wulf", "Mailed knight", one={"at": (2, 25)}, other={"at": (65, 25), "facing": Facing.N})
    assert chances(apart) == pytest.approx(expected)
    knight = CAST["Mailed knight"]
    bowman = replace(knight, weapons=(*CAST["Robert"].weapons, *knight.weapons))
    assert chances(duel("Wulf", bowman)) == pytest.approx(expected)


def test_a_pike_against_a_knife():
    pike = replace(CAST["Frank"].weapons[0], length_ft=18)
    agrees_with_the_engine(duel(replace(CAST["Frank"], weapons=(pike,), health=5), "Knife fighter", "hold"))


def test_the_greatest_health():
    giants = [replace(CAST[name], health=200) for name in ("Wulf", "Mailed knight")]
    assert chances(duel(*giants))[0] == pytest.approx(0.648, abs=0.01)


def test_too_many_outcomes_are_refused():
    axe = replace(CAST["Frank"].weapons[0], damage=(80, 0, 0, 0))
    giant = replace(CAST["Frank"], health=200, weapons=(axe,), skills=Skills())
    with pytest.raises(Unsolved, match="too many outcomes"):
        STYLES.exact_odds(duel(giant, giant, "brawler"))
