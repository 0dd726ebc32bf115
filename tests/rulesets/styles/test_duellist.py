from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.encounter import Facing
from desktop_app.fight.events import Reason
from desktop_app.fight.stepper import Autopilot, play
from desktop_app.rulesets.staging import cast
from desktop_app.rulesets.styles.events import Damage
from tests.cast import CAST
from tests.duels import STYLES, duel, duel_setup

KNIFE_FIRST = {"Knife fighter": [6, 1], "Mailed knight": [1]}


def played(state, dice=None, segments=None, seed=0):
    return play(STYLES, state, Autopilot(STYLES, state, Roller(seed), dice), segments)


def reasons(events):
    return [each.words() for each in events if isinstance(each, Reason)]


def test_the_knife_fighter_closes_with_the_knight_and_says_why():
    events = played(duel("Mailed knight", "Knife fighter"), KNIFE_FIRST, segments=1)
    (reason,) = reasons(events)
    assert reason.startswith("Knife fighter tries to close in: ")
    assert reason.endswith("% by wounding.")


def test_he_closes_where_the_odds_cannot_be_exact_too():
    places = {"one": {"at": (30, 22), "facing": Facing.SE}, "other": {"at": (33, 25), "facing": Facing.NW}}
    state = duel("Mailed knight", "Knife fighter", map=("ooooo",) * 4, **places)
    assert "tries to close in" in reasons(played(state, KNIFE_FIRST, segments=1))[0]


def test_he_finishes_a_foe_whom_one_blow_may_fell():
    state = duel("Mailed knight", "Knife fighter", one={"condition": {"wounds": 11}})
    assert reasons(played(state, KNIFE_FIRST, segments=1))[0].startswith("Knife fighter wounds: ")


def test_he_closes_with_a_pike_that_is_useless_there():
    pike = replace(CAST["Frank"].weapons[0], name="Pike", combat=(None, 6, 3, 3, 3))
    pikeman = replace(CAST["Mailed knight"], weapons=(pike,))
    state = duel(pikeman, "Knife fighter")
    assert "tries to close in" in reasons(played(state, KNIFE_FIRST, segments=1))[0]
    played(state)
    assert state.outcome.winner


def test_in_a_melee_he_is_a_brawler():
    setup = cast.add(duel_setup("Minotaur", "Wolf"), [CAST["Wolf"]], "Wolf", 2, (32, 25))
    for seed in range(10):
        events = played(STYLES.begin(setup), segments=1, seed=seed)
        assert {each.do for each in events if isinstance(each, Damage)} <= {"wound"}
        assert not reasons(events)
