"""The source's five fights, replayed from the shipped examples by the real engine."""

import pytest

from desktop_app.fight.events import Attack, Remark
from desktop_app.library.fights.examples import examples
from desktop_app.rulesets.styles.events import Damage, Initiative
from tests.cast import case

WORKED = case("worked-fights.json")


def keyed(events, kind):
    return {(e.segment, e.actor, e.target): e for e in events if isinstance(e, kind)}


@pytest.mark.parametrize("name", WORKED)
def test_every_attack_and_no_other_is_made_as_worked(name):
    events = examples()[name].played().events
    attacks, damage = keyed(events, Attack), keyed(events, Damage)
    for expected in WORKED[name]["attacks"]:
        key = expected["segment"], expected["actor"], expected["target"]
        made = attacks.pop(key)
        for field in ("style", "need", "roll", "hit", "damage"):
            assert getattr(made, field) == expected[field], (key, field)
        assert sum(value for _, value in made.terms) == made.need
        if "die" in expected:
            dealt = damage.pop(key)
            assert dealt.die.replace("−", "-") == expected["die"]
            assert (dealt.do, dealt.roll) == (expected["do"], expected["die_roll"])
    assert not attacks
    assert not damage


@pytest.mark.parametrize("name", WORKED)
def test_initiative_and_wounds_are_as_worked_and_no_other_die_is_rolled(name):
    played = examples()[name].played()
    rolled = {}
    for event in played.events:
        if isinstance(event, Initiative):
            rolled.setdefault(str(event.segment), {})[event.actor] = event.roll
    assert rolled == WORKED[name]["initiative_rolls"]
    assert {n: c.wounds for n, c in played.state.combatants.items() if c.wounds} == WORKED[name][
        "wounds_at_end"
    ]
    assert played.history.head.dice[1] == 0


@pytest.mark.parametrize("name", WORKED)
def test_each_slip_of_the_source_is_pointed_out_in_its_segment(name):
    remarks = [e for e in examples()[name].played().events if isinstance(e, Remark) and "slips" in e.text]
    slips = [attack for attack in WORKED[name]["attacks"] if "printed" in attack]
    assert [remark.segment for remark in remarks] == [slip["segment"] for slip in slips]
    for remark, slip in zip(remarks, slips, strict=True):
        assert all(f" {value}" in remark.text for value in slip["printed"].values())


def test_how_the_fights_end():
    wolves = examples()["minotaur-and-wolves"].played().state
    assert wolves.outcome.winner == "Minotaur"
    assert [c.status for c in wolves.combatants.values()] == [
        "fighting",
        "fled",
        "yielded",
        "yielded",
        "fled",
    ]
    assert examples()["bandit-and-farmer"].played().state.combatants["Frank"].status == "yielded"
    assert examples()["knight-and-mob"].played().state.bout_of["Mounted knight"].others == ("Three", "Six")
