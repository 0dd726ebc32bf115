"""Fights played by the engine with set dice, and what they leave on the sheets."""

import pytest
from msgspec.structs import replace

from desktop_app.core.sheet import Fate
from desktop_app.rulesets.careers.aftermath import Aftermath
from desktop_app.rulesets.knightly.sheet import Injury, Severity
from tests.fights import man, setup
from tests.rulesets.knightly.lists import CAREER, FIVE_DICE, Lists, Loaded, duel, knight

LIGHT, MAJOR, MORTAL = Severity
STOUT = knight(siz=26)  # 40 hit points, and never knocked down here


def ended(bob, ann_rolls, bob_rolls, *more, roster=None, **rules):
    """After one round in which Ann strikes Bob, who yields if he is asked. Both are kept."""
    men = man("Ann", knight(), "West", 42, 45, "E"), man("Bob", bob, "East", 47, 45, "W")
    scene = setup(*men, *more, ruleset="knightly", **rules)
    fight = Lists(scene)
    fight.round(choices={"Bob": "yield"}, Ann=ann_rolls, Bob=bob_rolls)
    aftermath = Aftermath(fight.ruleset, scene, fight.state, roster or {})
    aftermath.choices.kept, aftermath.tray = {"Ann", "Bob"}, Loaded()
    return aftermath


def yielded(*more, **options):
    """Bob takes a major wound of 15, and loses a point of STR."""
    return ended(STOUT, [3, *FIVE_DICE[25]], [19, 1, 3], *more, **options)


def felled(hurt):
    """Bob, who has lost so many of his 28, takes 10."""
    return ended(knight(injuries=(Injury(LIGHT, hurt, True),)), [3, *FIVE_DICE[20]], [19])


def test_injuries_lost_points_and_glory_reach_the_sheets_and_the_next_fight():
    aftermath = yielded()
    aftermath.choices.healers["Bob"] = ""
    ann, bob = aftermath.updates().values()
    assert (ann.sheet.glory, ann.words) == (25, ("+25 Glory",))
    assert bob.words == ("wounded: major 15", "needs chirurgery", "STR falls to 13", "taken captive")
    again = duel(bob=replace(bob.sheet, fate=Fate.FREE))["Bob"]
    assert (again.hp, again.needs_chirurgery) == (25, True)


def test_a_rematch_adds_its_injuries_to_those_of_the_first_fight():
    sheets = {}
    for _ in range(2):
        aftermath = yielded(roster=sheets)
        aftermath.choices.healers["Bob"] = ""
        sheets = {name: each.sheet for name, each in aftermath.updates().items()}
    assert sheets["Bob"].injuries == (Injury(MAJOR, 15),) * 2
    assert (sheets["Bob"].str, sheets["Ann"].glory) == (12, 50)


def test_an_injury_that_he_brought_is_not_counted_twice_nor_opened_once_healed():
    hurt = replace(STOUT, injuries=(Injury(LIGHT, 4, True),))
    for now, kept in ((hurt, hurt.injuries), (STOUT, ())):
        state = ended(hurt, [3, *FIVE_DICE[25]], [19, 1, 6]).state
        assert CAREER.marked(state, "Bob", now).sheet.injuries == (*kept, Injury(MAJOR, 15))


def test_injuries_of_many_rematches_all_stay_and_do_not_kill_one_who_lived():
    sheet = replace(STOUT, injuries=(Injury(MAJOR, 15, True),) * 2)
    aftermath = yielded(roster={"Bob": sheet})
    aftermath.choices.healers["Bob"] = ""
    sheet = aftermath.updates()["Bob"].sheet
    assert (len(sheet.injuries), CAREER.wounds(sheet), CAREER.is_dead(sheet)) == (3, 39, False)


def test_a_foe_gives_first_aid_only_when_he_is_chosen():
    aftermath = felled(12)
    assert (list(aftermath.healers("Bob")), aftermath.healer("Bob")) == (["Ann"], "")
    assert aftermath.updates()["Bob"].sheet.injuries[-1] == Injury(LIGHT, 10)
    aftermath.choices.healers["Bob"], aftermath.tray = "Ann", Loaded(10, 1)
    ann, bob = (each.sheet for each in aftermath.updates().values())
    assert (bob.injuries[-1], ann.checks) == (Injury(LIGHT, 6, True), ("First Aid",))


def test_the_best_of_his_own_side_is_offered_first():
    aftermath = yielded(man("Cid", knight(first_aid=14), "East", 150, 45, "W"))
    assert (list(aftermath.healers("Bob")), aftermath.healer("Bob")) == (["Cid", "Bob", "Ann"], "Cid")


def test_without_the_house_rule_nobody_gives_first_aid():
    assert yielded(first_aid=False).healers("Bob") == {}


def test_the_dying_may_wait_for_a_healer():
    aftermath = felled(20)
    sheet = aftermath.updates()["Bob"].sheet
    assert (CAREER.ailments(sheet)[0], CAREER.needs_aid(sheet, 0)) == ("dying", True)
    assert aftermath.ruleset.status_words(aftermath.state, "Bob")[0] == "dying"


def test_one_whom_no_first_aid_could_save_is_dead_unless_the_game_master_spares_him():
    aftermath = ended(knight(), [15, *FIVE_DICE[30]], [19])
    assert (aftermath.fate("Bob"), aftermath.healers("Bob")) == ("dead", {})
    assert CAREER.is_dead(aftermath.updates()["Bob"].sheet)
    aftermath.choices.fates["Bob"] = Fate.FREE
    assert CAREER.ailments(aftermath.updates()["Bob"].sheet)[0] == "unconscious"


@pytest.mark.parametrize(("roll", "checks"), [(14, ()), (15, ("Sword",))])
def test_a_critical_with_a_weapon_earns_a_check(roll, checks):
    aftermath = ended(STOUT, [roll, *FIVE_DICE[10]], [19])
    assert CAREER.marked(aftermath.state, "Ann", knight()).sheet.checks == checks


def test_so_does_a_critical_with_valorous():
    fight = duel(bob=STOUT)
    fight.round(Ann=[3, *FIVE_DICE[25]], Bob=[19, 1, 6, 15])
    assert CAREER.marked(fight.state, "Bob", STOUT).sheet.checks == ("Valorous",)


def test_glory_says_what_it_is_for_and_the_game_master_may_change_it():
    aftermath = felled(12)
    assert [aftermath.award(name) for name in ("Ann", "Bob")] == [(25, "For beating Bob"), (0, "Beat nobody")]
    aftermath.choices.awards["Ann"] = 100
    assert aftermath.updates()["Ann"].sheet.glory == 100
