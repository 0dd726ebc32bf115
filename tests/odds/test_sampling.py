from math import comb

import pytest

from desktop_app.core.dice import Roller
from desktop_app.core.errors import BadInput
from desktop_app.fight.stepper import Autopilot, play, step
from desktop_app.odds import pool, sampling
from desktop_app.odds.sampling import margin, sample
from desktop_app.rulesets.registry import ruleset_named
from tests.cast import CAST, case

STYLES = ruleset_named("styles")


def duel(first="Wulf", second="Mailed knight"):
    state = STYLES.begin(STYLES.duel(CAST[first], CAST[second]))
    for combatant in state.combatants.values():
        combatant.tactics = "brawler"
    return state


def final(state, fights, seed=1):
    *_, totals = sample("styles", state, fights, seed)
    return totals


@pytest.mark.parametrize("order", [1, -1], ids=["as listed", "sides swapped"])
def test_sampled_odds_agree_with_the_exact_ones(order):
    exact = case("duel-odds.json")[2]
    totals = final(duel(*exact["fighters"][::order]), 300)
    assert totals.win[exact["fighters"][0]] == pytest.approx(exact["brawler"], abs=2 * totals.margin)


def test_the_totals_add_up_and_only_ever_grow():
    estimates = list(sample("styles", duel(), 60, seed=1))
    counts, totals = [each.fights for each in estimates], estimates[-1]
    assert counts == sorted(counts)
    assert totals.fights == 60
    assert sum(totals.win.values()) + totals.draw == pytest.approx(1)
    assert totals.downs["Wulf"] == totals.wins["Mailed knight"] + totals.draws
    assert list(totals.lengths) == sorted(totals.lengths)


def test_a_seed_gives_the_same_totals_however_the_work_is_shared(monkeypatch):
    usual = final(duel(), 12)
    monkeypatch.setattr(sampling, "TURN_SECONDS", 0)  # every fight is paused after every step
    assert final(duel(), 12) == usual
    monkeypatch.setattr(sampling, "TURN_SECONDS", 0.002)
    monkeypatch.setattr(pool, "WORKERS", 1)
    assert final(duel(), 12) == usual
    assert final(duel(), 12, seed=2) != usual


def test_a_saved_fight_is_played_on_from_the_middle_of_its_segment():
    state = duel()
    autopilot = Autopilot(STYLES, state, Roller(1))
    play(STYLES, state, autopilot, segments=2)
    step(STYLES, state, autopilot)
    state.combatants["Wulf"].wounds = CAST["Wulf"].health - 1
    totals = final(state, 100)
    assert min(totals.lengths) >= 3
    assert totals.down["Wulf"] > 0.8


def test_a_fight_that_is_over_has_its_own_result():
    state = duel("Wulf", "Frank")
    play(STYLES, state, Autopilot(STYLES, state, Roller(1)))
    totals = final(state, 5)
    assert totals.win[state.outcome.winner] == 1
    assert totals.lengths == {state.segments_played: 5}


def test_the_first_estimate_needs_no_pool_and_closing_stops_the_rest(monkeypatch):
    jobs, submit = [], pool.submit
    monkeypatch.setattr(pool, "has_started", lambda: False)
    monkeypatch.setattr(pool, "submit", lambda *job: jobs.append(submit(*job)) or jobs[-1])
    estimates = sample("styles", duel(), 10_000_000, seed=1)
    next(estimates)
    assert not jobs
    next(estimates)
    estimates.close()
    assert jobs
    assert all(job.done() or job.running() for job in jobs)


def test_a_sample_can_be_gone_on_from():
    *_, totals = sample("styles", duel(), 30, 1, earlier=final(duel(), 12))
    assert totals == final(duel(), 30)


@pytest.mark.parametrize("fights", [0, -1, 10**12])
def test_a_senseless_number_of_fights_is_refused(fights):
    with pytest.raises(BadInput, match="fights"):
        sample("styles", duel(), fights, seed=1)


@pytest.mark.parametrize("chance", [0.001, 0.02, 0.3, 0.5, 0.992])
@pytest.mark.parametrize("fights", [10, 100, 500])
def test_the_margin_holds_the_true_chance_about_19_times_in_20(chance, fights):
    held = [k for k in range(fights + 1) if abs(k / fights - chance) <= margin(k, fights)]
    assert sum(comb(fights, k) * chance**k * (1 - chance) ** (fights - k) for k in held) > 0.93


def test_the_margin_claims_no_certainty_and_is_no_wider_than_it_need_be():
    assert margin(0, 0) == 1
    assert margin(0, 100) == pytest.approx(0.044, abs=0.001)
    assert margin(100, 100) == pytest.approx(margin(0, 100))
    assert margin(5000, 10_000) == pytest.approx(0.0098, abs=0.0001)
