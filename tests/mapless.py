"""The least of a ruleset that has no map, to show that shared code needs none."""

import pytest

from desktop_app.core.sheet import Fighter, Record
from desktop_app.fight.state import Combatant, State
from desktop_app.rulesets.registry import RULESETS
from desktop_app.rulesets.ruleset import Ruleset


class Levy(Fighter, frozen=True, kw_only=True, tag="muster"):
    pass


class Muster(Ruleset):
    id, name, sheet_type, house_rules_type = "muster", "Muster", Levy, Record
    tactics = {"hold": "Stands his ground"}

    def empty_state(self, setup, rules):
        return State(combatants={})

    def combatant(self, sheet, entrant):
        return Combatant(name=entrant.name, side=entrant.side, sheet=sheet, tactics="")


Muster.__abstractmethods__ = frozenset()


@pytest.fixture
def mapless(monkeypatch):
    monkeypatch.setitem(RULESETS, "muster", Muster())
