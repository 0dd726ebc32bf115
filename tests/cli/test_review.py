from pathlib import Path

import pytest

DUEL = str(Path(__file__).parents[1] / "cases" / "duel.json")


def test_a_review_splits_the_result_into_luck_and_errors(run):
    arguments = "fight", DUEL, "--seed", "3", "--tactics", "brawler"
    played = run(*arguments, "--review", "--json")
    review = played.pop("review")
    assert played == run(*arguments, "--json")
    first, second = review["errors"].values()
    assert review["method"] == "exact"
    assert review["end"] - review["start"] == pytest.approx(review["luck"] - first + second)
    assert sum(each["cost"] for each in review["decisions"]) == pytest.approx(first + second)
    assert all(each.keys() == {"segment", "actor", "chosen", "best", "cost"} for each in review["decisions"])
    assert "Luck:" in run(*arguments, "--review")
