import pytest

from desktop_app.fight.answers import ChoicePrompt, RollsPrompt
from desktop_app.fight.history import History
from desktop_app.fight.overrides import Amend
from desktop_app.fight.session import Session, first_node
from desktop_app.odds.coach import along, review, stakes_of
from desktop_app.odds.estimates import estimates
from tests.duels import STYLES, duel, last
from tests.sparring import FIGHTERS

KNIFE = "Knife fighter"


def session(seed=0, foe="duellist", **changes):
    state = duel(KNIFE, "Mailed knight", ("", foe), one={"player": True, "real_dice": not seed}, **changes)
    return Session(STYLES, History([first_node(state, seed)]))


def blow_offered(fight):
    return isinstance(fight.prompt, ChoicePrompt) and "switch" in fight.prompt.choice.keys


def to_a_blow(fight):
    while not (blow_offered(fight) or fight.state.outcome):
        fight.proceed()
    return not fight.state.outcome


@pytest.mark.parametrize("foe", ["brawler", "duellist"])
@pytest.mark.parametrize("key", ["wound", "switch"])
def test_an_options_chance_is_the_mean_of_the_odds_after_each_roll(key, foe):
    fight = session(foe=foe, rules={"quiet_segments": 12})
    to_a_blow(fight)
    stakes = STYLES.stakes(fight.state, fight.prompt.choice)
    assert not stakes.caveat
    fight.choose(key)
    assert isinstance(fight.prompt, RollsPrompt)
    after = []
    for roll in range(1, fight.prompt.rolls[0].sides + 1):
        fight.roll({0: roll})
        after += last(along(STYLES, [fight.history.head])).found.values()
        fight.undo()
    assert stakes.win[key] == pytest.approx(sum(each.first for each in after) / len(after), abs=1e-9)


def test_off_open_ground_the_stakes_say_what_they_leave_out():
    fight = session(1, map=("......v",) * 5)
    to_a_blow(fight)
    assert "drop" in STYLES.stakes(fight.state, fight.prompt.choice).caveat


def test_the_odds_along_the_timeline_end_in_a_certainty():
    fight = session(2)
    while not fight.state.outcome:
        fight.finish_segment()
    nodes = fight.timeline()
    found = last(along(STYLES, nodes)).found
    assert found[nodes[0].number].win["Mailed knight"] == pytest.approx(0.662783042, abs=1e-9)
    assert found[nodes[-1].number].win[fight.state.outcome.winner] == 1
    assert last(estimates(STYLES, nodes[-1].state())).win == found[nodes[-1].number].win


def test_nodes_that_cannot_be_solved_are_sampled():
    fight = session(2, surprised=(KNIFE,))
    fight.finish_segment()
    found = last(along(STYLES, fight.timeline(), fights=10)).found
    assert [found[node.number].method for node in fight.timeline()] == ["sampled", "exact"]


def test_the_review_names_the_choices_that_cost_most():
    fight, costs = session(3), []
    while to_a_blow(fight):
        if len(costs) == 1:
            fight.overrule(Amend((KNIFE,), {"wounds": 0}, "a healing draught"))
        win = STYLES.stakes(fight.state, fight.prompt.choice).win
        costs.append(win["switch"] - win["wound"])
        fight.choose("wound")
    found = last(review(STYLES, fight.history)).found
    assert found.judged == len(costs) > 2
    assert [slip.cost for slip in found.slips] == sorted((c for c in costs if c >= 0.0005), reverse=True)
    assert found.slips[0].words().startswith("Knife fighter chose “Wound ")
    assert "“Close in” would have given" in found.slips[0].words()


def test_perfect_play_has_no_slips():
    fight = session(3)
    while to_a_blow(fight):
        win = STYLES.stakes(fight.state, fight.prompt.choice).win
        fight.choose(max(win, key=win.get))
    found = last(review(STYLES, fight.history)).found
    assert (found.judged > 0, found.slips) == (True, ())


@pytest.mark.parametrize("foe", ["Halberdier", "Mailed knight", "Frank"])
def test_against_a_veteran_the_coach_agrees_with_the_suggestion(foe):
    scene = STYLES.duel(FIGHTERS["Wulf"], FIGHTERS[foe])
    state = STYLES.begin(scene)
    state.combatants["Wulf"].player = True
    fight, judged = Session(STYLES, History([first_node(state, 3)])), 0
    while to_a_blow(fight):
        stakes, suggested = stakes_of(STYLES, fight.state, fight.prompt.choice), fight.prompt.suggested.key
        if stakes and suggested in stakes.win:
            judged += 1
            assert stakes.win[suggested] == pytest.approx(max(stakes.win.values()), abs=0.005)
            assert "veteran" in stakes.caveat
        fight.proceed()
    assert judged
