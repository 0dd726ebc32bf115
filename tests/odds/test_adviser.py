import pytest

from desktop_app.core.dice import Roller
from desktop_app.fight.chances import within
from desktop_app.fight.position import Position
from desktop_app.fight.questions import Choice, Decision
from desktop_app.fight.state import Status
from desktop_app.fight.stepper import Autopilot
from desktop_app.odds.adviser import advice_for
from desktop_app.odds.estimates import estimates, sampled
from desktop_app.odds.review import Recorder, chance_at, review_steps
from desktop_app.rulesets.registry import RULESETS, ruleset_named
from desktop_app.rulesets.styles.striking import BlowChoice
from tests.duels import STYLES, duel, last
from tests.fights import played_out
from tests.rulesets.scenes import led_by, mirror

KNIFE, KNIGHT = "Knife fighter", "Mailed knight"
BANDS = {"oldschool": ("Orc", "Elf ranger"), "count": ("Orc", "Orc"), "knightly": ("Squire", "Squire")}


def at_a_blow(state, name):
    """He wins the initiative and breaks through at once."""
    position = Position(STYLES, state)
    while not isinstance(question := position.question, BlowChoice):
        dice = {each: [6, 1] if each == name else [1] for each in state.combatants}
        if isinstance(question, list) and question[0].sides == 20:
            dice[name] = [1]
        position = position.after(Autopilot(STYLES, position.state, Roller(0), dice)(question))
    assert question.actor == name
    return position


def begun(game, apart):
    state = ruleset_named(game).begin(mirror(game, BANDS[game], apart=apart))
    for each in state.combatants.values():
        if getattr(each, "dexterity", 10) is None:
            each.dexterity = 10
    return state


def reviewed(state, seed):
    recorder = Recorder(Autopilot(STYLES, state, Roller(seed)))
    recorder.play()
    return last(review_steps(STYLES, recorder.steps, state)).found


def test_a_blows_chance_is_the_mean_of_the_chances_after_each_roll():
    position = at_a_blow(duel("Wulf", "Frank", "master"), "Wulf")
    advice = advice_for(STYLES, position, "Wulf")
    assert advice.is_exact
    assert "masters" in advice.basis()
    rolling = position.after(Decision("wound"))
    faces = range(1, rolling.question[0].sides + 1)
    ends = [rolling.after([face]) for face in faces]
    after = [chance_at(STYLES, each.start, "Wulf").chance for each in ends]
    wound = next(each for each in advice.candidates if each.answer.key == "wound")
    assert wound.chance == pytest.approx(sum(after) / len(after), abs=1e-4)


def test_the_adviser_mentions_the_stairs():
    state = duel(
        "Frank", "Frank", ("master", "hold"), one={"at": (23, 15)}, other={"at": (28, 15)}, map=["...v."] * 3
    )
    position = at_a_blow(state, "Frank")
    advice = advice_for(STYLES, position, "Frank", work=2000)
    assert STYLES.decide(position.state, position.question).key == "impact"
    assert advice.best.answer.key == "impact"
    assert "the stairs are behind Frank 2" in advice.verdict()
    assert all(each.margin for each in advice.candidates)


@pytest.mark.parametrize("game", BANDS)
def test_orders_are_weighed_in_every_ruleset_and_always_alike(game):
    ruleset = ruleset_named(game)
    position = Position(ruleset, begun(game, 15))
    advice = advice_for(ruleset, position, "a0", work=1200)
    assert len(advice.candidates) > 1
    assert advice.best.cost == 0
    assert not any(ruleset.assess(position.state, "a0", each.answer).refusal for each in advice.candidates)
    assert ("Too close to call" in advice.verdict()) == bool(advice.rivals)
    assert advice == advice_for(ruleset, position, "a0", work=1200)
    assert advice_for(ruleset, position, "a0", work=20) is None


def test_a_hidden_foe_changes_no_advice():
    ruleset = ruleset_named("knightly")
    lurking = begun("knightly", 30)
    lurking.combatants["b1"].hidden = True
    absent = lurking.copy()
    del absent.combatants["b1"]
    one, other = (advice_for(ruleset, Position(ruleset, each), "a0", work=1500) for each in (lurking, absent))
    assert one == other is not None


def test_masters_make_no_errors_and_a_brawler_does():
    found = reviewed(duel(KNIFE, KNIGHT, "master"), 1)
    assert found.method == "exact"
    assert not found.slips
    found = reviewed(duel(KNIFE, KNIGHT, ("brawler", "master")), 2)
    assert {each.actor for each in found.slips} == {KNIFE}
    assert found.errors[KNIFE] == pytest.approx(sum(each.cost for each in found.decisions))
    assert any(isinstance(each.position.question, Choice) for each in found.slips)


def test_every_ruleset_has_a_master():
    assert all("master" in each.tactics for each in RULESETS.values())


def test_a_master_among_many_plays_alike_for_a_seed_and_is_sampled_as_a_veteran():
    scene = led_by(mirror("knightly", BANDS["knightly"], apart=15), "a", "master", "veteran")
    assert played_out(scene, 3)[1] == played_out(scene, 3)[1]
    ruleset = ruleset_named("knightly")
    odds = last(estimates(ruleset, ruleset.begin(scene), 10))
    assert "veteran (in place of master)" in odds.basis()
    assert (
        odds.win == last(estimates(ruleset, ruleset.begin(led_by(scene, "a", "veteran", "veteran")), 10)).win
    )


def test_whoever_loses_a_duel_has_been_put_out():
    odds = last(sampled(STYLES, duel(KNIFE, KNIGHT, "veteran"), 40, 0))
    assert odds.down[KNIGHT] >= odds.win[KNIFE] > 0


def test_an_unhorsed_jouster_has_been_put_out():
    ruleset = ruleset_named("knightly")
    setup = mirror("knightly", ("Knight errant",), apart=100, joust_passes=3)
    state = next(
        ended
        for seed in range(50)
        if "unhorsed" in (ended := played_out(led_by(setup, "a", "brawler", "brawler"), seed)[0]).outcome.why
    )
    loser = "b0" if state.outcome.winner == "a" else "a0"
    state.combatants[loser].status = Status.FIGHTING
    assert ruleset.is_out(state, loser)
    assert not ruleset.is_out(state, f"{state.outcome.winner}0")


def test_sampling_stops_when_its_time_is_spent():
    assert last(estimates(STYLES, duel(KNIFE, KNIGHT, "veteran"), 100_000, seconds=1e-9)).fights < 100_000


@pytest.mark.parametrize(
    ("chance", "margin", "words"),
    [(1, 0.011, "over 98.9%"), (0, 0.005, "under 0.5%"), (0.64, 0.03, "64% ± 3%"), (0.97, 0.05, "over 92%")],
)
def test_a_margin_never_passes_what_a_chance_can_be(chance, margin, words):
    assert within(chance, margin) == words
