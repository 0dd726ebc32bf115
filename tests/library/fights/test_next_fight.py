import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.state import Outcome, Status
from desktop_app.library.fights import next_fight
from desktop_app.rulesets.registry import ruleset_named
from tests.ui.encounter.scenes import entrant, scene

RULES = ruleset_named("styles")
PARTY = scene(
    entrant("Mounted knight", "Us", (15, 15), rides="Warhorse", player=True),
    entrant("Warhorse", "Us", (15, 15)),
    entrant("Akhoi", "Us", (15, 25), real_dice=True),
    entrant("Wulf", "Us", (15, 35)),
    entrant("Wolf", "Them", (55, 25)),
)


@pytest.fixture
def won():
    state = RULES.begin(PARTY)
    everybody = state.combatants
    everybody["Wulf"].status = everybody["Wolf"].status = Status.DOWN
    everybody["Akhoi"].status, everybody["Akhoi"].wounds = Status.YIELDED, 4
    everybody["Akhoi"].shots = {"Javelin": 2}
    everybody["Akhoi"].sheet = replace(everybody["Akhoi"].sheet, shield=None)
    state.outcome = Outcome("Us", "")
    return state


def test_survivors_bring_wounds_ammunition_mounts_and_dropped_gear(won):
    following = scene(entrant("Farmer", "Heroes", (25, 25), player=True), entrant("Wolf", "Pack", (65, 25)))
    side = next_fight.likeliest_side(following, next_fight.survivors(won, "Us"))
    now = RULES.begin(next_fight.carry_on(PARTY, won, "Us", following, side, rested=False)).combatants
    assert {name: each.side for name, each in now.items()} == {
        "Mounted knight": "Heroes",
        "Warhorse": "Heroes",
        "Akhoi": "Heroes",
        "Wolf": "Pack",
    }
    assert (now["Warhorse"].at, now["Warhorse"].rider) == ((25, 25), "Mounted knight")
    akhoi = now["Akhoi"]
    assert (akhoi.wounds, akhoi.shots, akhoi.real_dice, akhoi.fighting) == (4, {"Javelin": 2}, True, True)
    assert akhoi.sheet.shield


def test_as_a_new_side_among_namesakes_they_can_be_reached(won):
    following = scene(entrant("Akhoi", "Us", (5, 5)), rows=("...#.", "...#."))
    following = replace(following, fighters=(replace(following.fighters[0], health=30),))
    state = RULES.begin(next_fight.carry_on(PARTY, won, "Us", following, None, rested=True))
    theirs, ours = state.combatants["Akhoi"], state.combatants["Akhoi 2"]
    assert (theirs.health, ours.health, ours.wounds, ours.side) == (30, 11, 0, "Us 2")
    assert state.board.route(ours.at, theirs.at)


def test_there_must_be_somebody_on_each_side(won):
    following = scene(entrant("Wolf", "Pack", (5, 5)))
    with pytest.raises(BadInput, match="nobody of Them is left"):
        next_fight.carry_on(PARTY, won, "Them", following, None, rested=False)
    with pytest.raises(BadInput, match="nobody would be left"):
        next_fight.carry_on(PARTY, won, "Us", following, "Pack", rested=False)
