import pytest

from desktop_app.fight.chances import Unsolved, percent
from desktop_app.odds.estimates import estimates, left_to_tactics, sampled
from desktop_app.rulesets.army.ruleset import ArmyCombat
from tests.duels import STYLES, duel, last


def test_exact_odds_come_once_and_say_what_they_assume():
    (odds,) = estimates(STYLES, duel("Wulf", "Frank", "brawler"))
    assert (odds.words(odds.first), odds.basis()) == ("99.2%", "Exact. Tactics: brawler for all.")
    assert odds.down == pytest.approx({"Wulf": odds.win["Frank"], "Frank": odds.win["Wulf"]})


def test_lengths_are_sampled_beside_exact_odds():
    first, *_, final = estimates(STYLES, duel("Wulf", "Frank"), 100, lengths=True)
    assert (first.fights, first.planned, final.fights) == (0, 100, 100)
    assert (final.method, final.win) == ("exact", first.win)
    assert 1 < final.length(0.1) < final.length(0.5) < final.length(0.9) <= max(final.lengths)


def test_the_rest_are_sampled_and_say_why():
    state = duel("Wulf", "Frank", ("hold", "duellist"), surprised=("Wulf",))
    odds = last(estimates(STYLES, state, 40))
    assert odds.basis() == (
        "Sampled from 40 fights, because Wulf is surprised. Tactics: hold for Wulf; duellist for Frank."
    )
    assert "±" in odds.words(0.5)


def test_odds_from_another_game():
    """A duel that has exact odds is sampled, and then its sides are swapped."""
    for pair in (("Mailed knight", "Knife fighter"), ("Knife fighter", "Mailed knight")):
        exact, sample = last(estimates(STYLES, duel(*pair))), last(sampled(STYLES, duel(*pair), 400, 0))
        assert exact.win["Mailed knight"] == pytest.approx(0.662783042, abs=1e-9)
        assert sample.win == pytest.approx(exact.win, abs=sample.margin)


def test_the_state_is_copied_at_once_and_the_users_side_follows_its_tactics():
    state = duel("Wulf", "Frank", "brawler", one={"player": True})
    sharper = estimates(STYLES, state)
    state.combatants["Wulf"].wounds = 10
    assert next(sharper).first == pytest.approx(0.991938799, abs=1e-9)
    assert state.combatants["Wulf"].player


def test_the_user_is_taken_to_be_perfect_only_where_that_makes_the_odds_exact():
    state = duel("Wulf", "Frank", "hold", one={"player": True})
    assert [each.tactics for each in left_to_tactics(STYLES, state, True).fighting()] == ["duellist", "hold"]
    state = duel("Wulf", "Frank", "", one={"player": True})
    assert {each.tactics for each in left_to_tactics(STYLES, state, True).fighting()} == {"veteran"}


def test_they_can_be_closed():
    sharper = estimates(STYLES, duel("Akhoi", "Robert"), 10**6)
    assert next(sharper).fights <= next(sharper).fights < 10**6
    sharper.close()


def test_a_ruleset_need_solve_nothing():
    with pytest.raises(Unsolved, match="Army Combat"):
        ArmyCombat().exact_odds(None)


def test_only_a_certainty_is_written_as_one():
    written = [percent(each) for each in (0, 1e-6, 0.0006, 0.5, 0.99999, 1)]
    assert written == ["0.0%", "<0.1%", "0.1%", "50.0%", ">99.9%", "100.0%"]
