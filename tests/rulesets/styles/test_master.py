from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.chances import Unsolved
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.rulesets.styles.events import StylesAttack
from desktop_app.rulesets.styles.master.duel import Position
from desktop_app.rulesets.styles.master.reading import reading
from tests.cast import CAST
from tests.duels import STYLES, duel, duel_setup
from tests.fights import played_out
from tests.rulesets.scenes import RECRUITS, stock

FIGHTERS, GEAR = stock("styles")


def recruits(seed):
    random = Random(seed)
    return [replace(RECRUITS["styles"](random, [*GEAR.values()]), name=name) for name in "AB"]


def exact(first, second, **more):
    return STYLES.exact_odds(duel(first, second, "master", **more))


def test_a_man_against_himself_is_even():
    found = exact(replace(CAST["Wulf"], name="A"), replace(CAST["Wulf"], name="B"))
    assert found.win["A"] == pytest.approx(found.win["B"], abs=0.002)
    assert sum(found.win.values()) + found.draw == pytest.approx(1)


@pytest.mark.parametrize("seed", range(10))
def test_the_engine_plays_out_only_what_the_solution_foresees(seed):
    """Each real segment ends in a position that the solution gives a chance, and with its numbers."""
    pair = recruits(seed)
    if not all(each.weapons[0].strikes for each in pair):
        pair = [FIGHTERS["Swordsman"], FIGHTERS["Knife fighter"]]
    for fight in range(25):
        state = duel(*pair, "master")
        pilot = Autopilot(STYLES, state, Roller(fight))
        play(STYLES, state, pilot, 1)
        while not state.outcome and state.segment < 40:
            before = reading(state, state.fighting()[0])
            plan = before.duel.plan(before.position)
            events = play(STYLES, state, pilot, state.segment)
            for attack in (each for each in events if isinstance(each, StylesAttack)):
                at = plan.position
                assert (
                    before.duel.swing(at, before.who(attack.actor)).through
                    == min(19, max(1, attack.need)) / 20
                )
            if not state.outcome:
                after = reading(state, state.fighting()[0])
                assert after.duel is before.duel
                assert after.position in {at for chance, at in before.duel.outcomes(plan) if chance}


@pytest.mark.parametrize(
    ("first", "second"), [("Wulf", "Swordsman"), ("Halberdier", "Knife fighter"), ("Frank", "Farmer")]
)
def test_the_exact_odds_agree_with_the_engine(first, second):
    scene, fights = duel_setup(FIGHTERS[first], FIGHTERS[second], "master"), 500
    chance = STYLES.exact_odds(STYLES.begin(scene)).win[first]
    wins = sum(played_out(scene, seed)[0].outcome.winner == first for seed in range(fights))
    assert abs(wins / fights - chance) < 4.5 * sqrt(chance * (1 - chance) / fights) + 0.005


def test_the_table_is_its_own_look_ahead():
    """The sweeps over arrays and the rules for one position are written apart, and must agree."""
    state = duel(FIGHTERS["Swordsman"], FIGHTERS["Spearman"], "master")
    solved, random = reading(state, state.fighting()[0]).duel, Random(1)
    for _ in range(500):
        holder, close, held = random.randrange(2), random.random() < 0.5, random.randrange(8)
        at = Position(
            (random.randrange(10), random.randrange(10)),
            tuple(random.randrange(len(each.kits)) for each in solved.arsenals),
            random.choice([(held, 0), (0, held)]) if close else (0, 0),
            tuple(not close and random.random() < 0.3 for _ in "ab"),
            close,
            holder,
        )
        ahead = sum(chance * solved.chance(then) for chance, then in solved.outcomes(solved.plan(at)))
        assert ahead == pytest.approx(solved.chance(at), abs=1e-4), at


def test_the_duellists_released_odds_stay():
    assert STYLES.exact_odds(duel("Wulf", "Frank", "duellist")).win["Wulf"] == pytest.approx(
        0.992, abs=0.0005
    )


def test_one_who_is_too_large_to_solve_is_played_as_a_veteran():
    giants = [replace(CAST["Wulf"], name=name, health=200, strength=60) for name in "AB"]
    with pytest.raises(Unsolved, match="too many positions"):
        exact(*giants)
    assert played_out(duel_setup(*giants, "master"), 1)[0].outcome
