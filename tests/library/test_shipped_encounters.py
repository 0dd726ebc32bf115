import pytest

from desktop_app.core.dice import Roller
from desktop_app.fight.encounter import Setup
from desktop_app.fight.stepper import Autopilot, step
from desktop_app.library.shipped import archetypes, shipped
from desktop_app.rulesets.staging import draft

ENCOUNTERS = [item for item in shipped().values() if isinstance(item, Setup)]
each_encounter = pytest.mark.parametrize("setup", ENCOUNTERS, ids=lambda setup: setup.encounter.id)


@each_encounter
def test_it_is_ready_for_the_user_and_has_the_shipped_sheets(setup):
    assert draft.obstacle(setup) == ""
    assert sum(all(each.player for each in side) for side in draft.sides(setup).values()) == 1
    assert all(sheet in archetypes() for sheet in setup.fighters)


@each_encounter
def test_it_comes_to_blows_and_ends(setup):
    ruleset = draft.rules_of(setup)
    state = ruleset.begin(setup)
    autopilot = Autopilot(ruleset, state, Roller(1))
    while not state.outcome:
        step(ruleset, state, autopilot)
    assert any(each.wounds for each in state.combatants.values())
