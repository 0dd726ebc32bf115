import pytest

from tests.cast import CASES, case

DUEL = str(CASES / "duel.json")


@pytest.mark.parametrize("tactics", ["brawler", "duellist"])
@pytest.mark.parametrize("published", case("duel-odds.json"))
def test_the_published_odds(run, file, published, tactics):
    sheets = {each["name"]: each for each in case("fighters.json")["fighters"]}
    first, second = published["fighters"]
    path = file({"format": 1, "fighters": [sheets[first], sheets[second]]})
    win = pytest.approx({first: published[tactics], second: 1 - published[tactics]}, abs=1e-9)
    expected = {"method": "exact", "win": win, "draw": pytest.approx(0, abs=1e-9)}
    assert run("odds", path, "--tactics", tactics, "--json") == expected


def test_a_number_of_fights_means_sampling_and_a_seed_repeats_it(run):
    options = "--tactics", "brawler", "--fights", "60", "--seed", "7", "--json"
    found = run("odds", DUEL, *options)
    assert list(found) == ["method", "win", "draw", "fights", "margin"]
    assert (found["method"], found["fights"]) == ("sampled", 60)
    assert found["win"]["Wulf"] == pytest.approx(0.992, abs=found["margin"])
    assert run("odds", DUEL, *options) == found


def test_the_readable_odds(run):
    words = " ".join(run("odds", DUEL, "--tactics", "hold", "--tactics", "Wulf=duellist").split())
    assert words.startswith(
        "Exact. Tactics: duellist for Wulf; hold for Frank. Side Wins Wulf 99.2% Frank 0.8%"
    )
    assert "Put out Wulf 0.8% Frank 99.2%" in words
    assert "Half of the fights are over within 8 segments" in words


def test_no_fights_is_refused(run):
    assert "duel.json: odds take 1 to" in run("odds", DUEL, "--fights", "0", code=2)
