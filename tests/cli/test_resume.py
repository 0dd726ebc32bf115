import json

import pytest

from tests.library.make_samples import FOLDER
from tests.library.test_released_fights import EXPECTED, holds

OLD = str(FOLDER / "fights-1.json")


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(("dice", "choice", "ended"))])
def test_it_begins_with_all_that_had_happened_and_plays_to_the_end(run, name):
    found, past = run("fight", OLD, "--resume", name, "--json"), [each[3] for each in EXPECTED[name]["log"]]
    # A hit in the open step has yet to roll its damage.
    past = [{k: v for k, v in each.items() if (k, v) != ("damage", 0)} for each in past]
    assert all(map(holds, found["events"], past))
    assert len(found["events"]) >= len(past)
    assert found["events"][-1]["event"] == "end"


def test_its_own_dice_go_on_unless_a_seed_is_given(run):
    def events(*options):
        return run("fight", OLD, "--resume", "STYLES: ORDERS", "--json", *options)["events"]

    assert events() == events() != events("--seed", "1") == events("--seed", "1")


def test_a_die_that_was_typed_is_kept_and_the_rest_may_be_given(run):
    then = EXPECTED["styles: dice"]
    typed = {roll["actor"]: roll["typed"] or 19 for roll in then["prompt"]["rolls"]}
    missing = [f"--dice={roll['actor']}=19" for roll in then["prompt"]["rolls"] if not roll["typed"]]
    found = run("fight", OLD, "--resume", "styles: dice", "--segments", "4", "--json", *missing)
    rolled = {e["actor"]: e["roll"] for e in found["events"] if e["event"] == "attack" and e["segment"] == 4}
    assert (found["segments"], {name: rolled[name] for name in typed}) == (4, typed)


def test_with_no_segment_left_to_play_it_shows_the_fight_as_it_stands(run):
    found = run("fight", OLD, "--resume", "count: ruling", "--segments", "0", "--json")
    assert len(found["events"]) == len(EXPECTED["count: ruling"]["log"])


def test_a_name_that_fits_none_or_several_is_refused(run, file):
    assert "did you mean “army: dice”" in run("fight", OLD, "--resume", "army: dise", code=2)
    assert "no stored fight" in run("fight", file({"format": 1}), "--resume", "x", code=2)
    first = json.loads((FOLDER / "fights-1.json").read_text("utf-8"))["fights"][0]
    twins = file({"format": 1, "fights": [first, first | {"id": "twin"}]})
    assert "give the id of one" in run("fight", twins, "--resume", first["name"], code=2)
    assert run("fight", twins, "--resume", "twin", "--json")["events"]
