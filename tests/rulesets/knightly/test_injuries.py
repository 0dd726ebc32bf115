import pytest

from desktop_app.core.sheet import Fate
from desktop_app.fight.overrides import Amend, overrule
from desktop_app.fight.state import Status
from desktop_app.fight.stepper import step
from desktop_app.rulesets.knightly.sheet import Injury, Severity
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.staging import draft
from tests.rulesets.knightly.lists import FIVE_DICE, duel, knight

LIGHT, MAJOR, MORTAL = Severity
STOUT = knight(siz=26, con=14)  # 40 hit points, and never knocked down here


def struck(damage, *rolls, bob=STOUT, choices=None, **rules):
    """Bob fails his roll, takes so much less 10 for his chain, and then makes these rolls."""
    fight = duel(bob=bob, **rules)
    fight.round(choices=choices, Ann=[3, *FIVE_DICE[damage]], Bob=[19, *rolls])
    return fight


def tended(injuries, *rolls, **fields):
    """In a fight of the first release, Bob yields with these injuries, and first aid is rolled so."""
    fight, shown = (
        duel(knight(first_aid=12), knight(injuries=tuple(injuries), first_aid=0, **fields)),
        list(rolls),
    )
    fight["Bob"].status = Status.YIELDED if fight["Bob"].fighting else Status.DOWN
    fight.state.aid_in_fight = True
    fight.state.agenda = fight.ruleset.aftermath(fight.state)
    while not fight.state.outcome:
        fight.events += step(fight.ruleset, fight.state, lambda asked: shown.pop(0), aftermath=True)
    assert not shown
    return fight


def test_each_wound_is_recorded_by_itself_after_armor():
    fight = struck(20)
    fight.round(Ann=[3, *FIVE_DICE[13]])
    assert fight.injuries("Bob") == [("light", 10), ("light", 3)]
    assert not fight["Bob"].needs_chirurgery


def test_a_major_wound_calls_for_consciousness_a_statistic_and_valorous():
    fight = struck(25, 20, 2, 15)
    bob = fight["Bob"]
    assert (fight.injuries("Bob"), bob.needs_chirurgery, bob.lost) == ([("major", 15)], True, ("dex",))
    assert bob.fighting


@pytest.mark.parametrize(("roll", "status"), [(13, Status.FIGHTING), (14, Status.DOWN)])
def test_he_stays_conscious_at_or_under_his_hit_points(roll, status):
    assert struck(25, 1, roll, bob=knight())["Bob"].status is status


@pytest.mark.parametrize(("way", "status"), [("flee", Status.FLED), ("yield", Status.YIELDED)])
def test_he_may_retreat_without_rolling_valorous(way, status):
    fight = struck(25, 1, 6, choices={"Bob": way})
    assert (fight["Bob"].status, fight["Bob"].lost) == (status, ())
    assert "Valorous" not in fight.log()


def test_if_valorous_fails_he_must_flee_or_yield():
    fight = struck(25, 1, 6, 16)
    assert fight.offered["Bob"] == ("flee", "yield")
    assert fight.state.outcome.winner == "West"


def test_each_further_round_of_action_worsens_a_major_wound():
    fight = struck(25)
    for order, points in (("hold", 16), ("wait", 16), ("hold", 17)):
        fight.round({"Bob": fight.ruleset.order_type(order)()})
        assert fight.injuries("Bob") == [("major", points)]


@pytest.mark.parametrize(("earlier", "status"), [(11, Status.FIGHTING), (12, Status.DOWN)])
def test_he_is_unconscious_below_a_quarter_of_his_hit_points(earlier, status):
    assert struck(20, bob=knight(injuries=(Injury(LIGHT, earlier),)))["Bob"].status is status


def test_a_wound_of_all_that_he_has_left_is_mortal():
    fight = struck(20, bob=knight(injuries=(Injury(LIGHT, 9), Injury(LIGHT, 9))))
    assert fight.injuries("Bob")[-1] == ("mortal", 10)
    assert (fight["Bob"].status, fight["Bob"].needs_chirurgery) == (Status.DOWN, True)


@pytest.mark.parametrize(
    ("rolls", "left", "chirurgery"),
    [((5, 2), 6, False), ((12, 2), 3, False), ((13,), 8, False), ((20, 2), 10, True)],
)
def test_first_aid_by_its_roll(rolls, left, chirurgery):
    bob = tended([Injury(LIGHT, 8)], *rolls)["Bob"]
    assert (bob.injuries, bob.wounds, bob.needs_chirurgery) == (
        (Injury(LIGHT, left, True),),
        left,
        chirurgery,
    )


def test_first_aid_is_once_for_each_wound_and_heals_no_more_than_that_wound():
    fight = tended(
        [Injury(LIGHT, 2), Injury(LIGHT, 4, True), Injury(MAJOR, 14)], 12, 3, 1, 1, needs_chirurgery=True
    )
    assert fight.injuries("Bob") == [("light", 4), ("major", 13)]
    assert fight["Bob"].needs_chirurgery


def test_a_mortally_wounded_man_who_is_brought_to_1_lives_and_rolls_three_times():
    fight = tended([Injury(MORTAL, 29)], 5, 2, 1, 4, 1)
    assert (fight["Bob"].hp, fight["Bob"].status) == (1, Status.DOWN)
    sheet = fight.ruleset.career.marked(fight.state, "Bob", fight["Bob"].sheet).sheet
    assert (sheet.siz, sheet.con, fight.ruleset.career.is_dead(sheet)) == (12, 13, False)


def test_otherwise_he_dies():
    fight = tended([Injury(MORTAL, 29)], 5, 1)
    assert fight.ruleset.status_words(fight.state, "Bob")[0] == "dead"
    assert fight.ruleset.career.fate(fight.state, "Bob") is Fate.DEAD


def test_a_new_fight_ends_without_first_aid():
    fight = struck(25, 1, 3, choices={"Bob": "yield"})
    assert fight.ruleset.aftermath(fight.state) == []
    assert fight["Bob"].injuries == (Injury(MAJOR, 15),)


def test_wounds_that_the_game_master_sets_are_recorded_too():
    fight = struck(20)
    for wounds, injuries in ((25, [("light", 10), ("major", 15)]), (7, [("light", 7)])):
        overrule(fight.ruleset, fight.state, Amend(("Bob",), {"wounds": wounds}, ""))
        assert fight.injuries("Bob") == injuries


def test_a_side_that_is_down_before_it_begins_keeps_the_fight_from_starting():
    scene = ruleset_named("knightly").duel(
        knight(name="Ann"), knight(name="Bob", injuries=(Injury(MAJOR, 22),))
    )
    assert "“Bob” is fit to fight" in draft.obstacle(scene)
