from collections import Counter
from math import sqrt

import pytest
from msgspec import msgpack, to_builtins
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.encounter import Encounter, Entrant, Setup
from desktop_app.fight.overrides import Amend, overrule
from desktop_app.fight.questions import Choice, Decision
from desktop_app.fight.state import Status
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.rulesets.army import chances, saves
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.sheet import Armor, ArmyFighter
from desktop_app.rulesets.army.state import Fate, Result, Verdict
from desktop_app.rulesets.registry import ruleset_named
from tests.fights import aftermath_of, played_out, session

ARMY = ruleset_named("army")
EDRIC = ArmyFighter(
    name="Edric",
    level=4,
    hp=20,
    chest=Armor(name="Chain", least=1, most=3),
    head=Armor(name="Leather", least=1, most=2),
)


def scene(sheet=EDRIC, count=1, **rules):
    men = tuple(
        Entrant(name=f"Edric{n or ''}", fighter="Edric", side="Fyrd", tactics="hold") for n in range(count)
    )
    return Setup((sheet,), Encounter(ruleset="army", rules=rules, combatants=men))


def fought(*dice, sheet=EDRIC, choose=(), phases=1, shift=0, **rules):
    """Edric after so many phases, with just these dice."""
    state, left = ARMY.begin(scene(sheet, **rules)), iter(dice)
    autopilot = Autopilot(ARMY, state, None, {"Edric": left})
    state.combatants["Edric"].shift = shift

    def answer(question):
        chosen = [key for key in choose if isinstance(question, Choice) and key in question.keys]
        return Decision(chosen[0]) if chosen else autopilot(question)

    play(ARMY, state, answer, phases)
    assert not list(left)
    return state.combatants["Edric"]


def limits(level, danger, defeated=False, **rules):
    found = saves.limits(level, danger, defeated, ArmyRules(**rules))
    assert all(sum(value for _, value in each.terms) == pytest.approx(each.value) for each in found)
    return [each.value for each in found]


@pytest.mark.parametrize(
    ("level", "less"),
    [(1, 0), (2, 1), (3, 1), (4, 2), (6, 2), (7, 3), (10, 3), (11, 4), (15, 4), (16, 5), (40, 5)],
)
def test_the_limits_at_each_level_band(level, less):
    assert limits(level, 50) == [1 - less, 4 - less, 10 - less]


def test_danger_defeat_level_0_and_the_older_table():
    assert limits(4, 85) == [2.5, 5.5, 11.5]
    assert limits(1, 50, defeated=True) == [2, 8, 20, 30]
    assert limits(0, 60) == [10, 25, 55]
    assert limits(0, 30) == [-1, 10, 40]
    assert limits(1, 50, older_table=True) == [1, 3, 6]
    assert limits(1, 50, defeated=True, older_table=True) == [2, 6, 12, 30]


@pytest.mark.parametrize(
    ("rolls", "result", "wounds", "status"),
    [
        ((2,), "death", 20, "down"),
        ((3, 4, 4), "serious", 9, "down"),
        ((5, 1, 1), "serious", 3, "down"),
        ((6, 2, 3), "light", 4, "fighting"),
        ((11, 1, 1), "light", 1, "fighting"),
        ((12,), "none", 0, "fighting"),
    ],
)
def test_the_first_column_that_fits_applies(rolls, result, wounds, status):
    edric = fought(55, 85, *rolls)
    assert (edric.records[0].result, edric.wounds, edric.status) == (result, wounds, status)


def test_a_save_rolls_down_below_1():
    class Scripted(Roller):
        def roll(self, sides):
            return next(shown)

    shown, state = iter([50, 50, 1, 2, 2, 1]), ARMY.begin(scene())
    play(ARMY, state, Autopilot(ARMY, state, Scripted(0)), 1)
    (record,) = state.combatants["Edric"].records
    assert (record.save, record.result) == (-1, Result.DEATH)
    assert fought(50, 50, 0, 1, 1).records[0].result == Result.SERIOUS


def test_one_wound_never_kills_but_several_can():
    frail = replace(EDRIC, hp=5)
    assert fought(50, 85, 3, 4, 4, sheet=frail).wounds == 4
    assert fought(50, 85, 9, 1, 1, 50, 85, 3, 4, 4, sheet=frail, phases=2).dead


def test_light_wounds_of_half_his_hit_points_end_his_battle():
    assert fought(50, 85, 9, 4, 4, 50, 85, 9, 1, 2, phases=2).fighting
    assert fought(50, 85, 9, 4, 4, 50, 85, 9, 2, 2, phases=2).status is Status.DOWN


def test_the_game_master_may_make_a_serious_wound_a_blow_to_the_chest():
    assert fought(50, 85, 3, 6, 6, choose=[Fate.CHEST]).wounds == 11


@pytest.mark.parametrize(("fate", "status"), [(Fate.PRISONER, "prisoner"), (Fate.LET_GO, "yielded")])
def test_surrounded_he_may_surrender(fate, status):
    assert fought(50, 50, 25, defeat_from=1, choose=["surrender", fate]).status == status


@pytest.mark.parametrize(
    ("second", "fate"), [((25,), Fate.BREAKS_OUT), ((23, 1, 1), Fate.LIGHT), ((5,), Fate.DEATH)]
)
def test_or_fight_on_with_danger_doubled(second, fate):
    assert fought(50, 50, 25, *second, defeat_from=1).records[0].fate == fate


@pytest.mark.parametrize(
    ("danger", "options", "gain"),
    [(89, {}, 22), (90, {}, 44), (100, {}, 88), (80, {"shift": 10}, 44), (50, {"defeat_from": 1}, 11)],
)
def test_experience(danger, options, gain):
    assert fought(55, danger, 99, **options).experience == gain


def test_an_overruled_death_is_undone_and_experience_goes_back_to_the_sheet():
    state = ARMY.begin(scene(count=2))
    play(ARMY, state, Autopilot(ARMY, state, Roller(1), {"Edric": [55, 85, 2], "Edric1": [50, 50, 50]}), 1)
    assert aftermath_of(scene(count=2), state, ["Edric"]).updates()["Edric"].words[-1] == "died"
    overrule(ARMY, state, Amend(("Edric",), {"verdict": to_builtins(Verdict(1, Fate.LIGHT, (2, 3)))}, ""))
    assert (state.combatants["Edric"].fighting, state.combatants["Edric"].wounds) == (True, 4)
    assert aftermath_of(scene(count=2), state, ["Edric"]).updates()["Edric"].sheet.experience == 22


@pytest.mark.parametrize(("level", "defeat_from"), [(0, 0), (4, 0), (16, 1)])
def test_the_exact_chances_agree_with_the_engine(level, defeat_from):
    battle = scene(replace(EDRIC, level=level), 200, phases=1, defeat_from=defeat_from)
    state = ARMY.begin(battle)
    exact, _ = chances.of_next_phase(state, state.combatants["Edric"])
    ends = (played_out(battle, seed)[0] for seed in range(30))
    seen = Counter(each.records[0].result for end in ends for each in end.combatants.values())
    for result, chance in exact.items():
        assert seen[result] / 6000 == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / 6000) + 1e-9)


def test_a_kept_battle_is_the_same_as_one_played_straight_through():
    battle = scene(count=12, defeat_from=3)
    kept = session(battle, 5)
    while not kept.state.outcome:
        kept.proceed()
    assert msgpack.encode(kept.state) == msgpack.encode(played_out(battle, 5)[0])


def test_a_phase_from_a_file(run_cli):
    found = run_cli([to_builtins(EDRIC)], "--segments", "1", "--dice", "Edric=55,85,11,2,3")
    phase = next(each for each in found["events"] if each["event"] == "phase")
    assert (phase["actor"], phase["result"], phase["experience"]) == ("Edric", "light", 22.0)
    assert (found["segments"], found["winner"], found["combatants"][0]["wounds"]) == (1, None, 4)
