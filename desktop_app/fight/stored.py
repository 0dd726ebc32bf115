"""The keys under which a fight is stored, written down apart from the classes that play it.

To rename a field or a step, keep its key and give the new name: `keys("wounds", boons="modifiers")`.
Any other change here needs an upgrader in `library/nodes/upgrades.py`.

Events, sheets and house rules are not listed. Their names are public already, and they are stored under them.
"""

from collections.abc import Mapping

from msgspec import Struct

from desktop_app.fight.order import Order
from desktop_app.fight.questions import Decision, Purpose
from desktop_app.fight.state import Combatant, Outcome, State

Keys = Mapping[str, str]  # from a stored key to the name that the code uses


def keys(same: str = "", **renamed: str) -> Keys:
    return {key: key for key in same.split()} | renamed


class Stored(Struct, frozen=True):
    """A ruleset's part of the stored shape. A class lists only what it adds to its base classes."""

    steps: Keys
    classes: Mapping[type, Keys]

    def keys_of(self, kind: type) -> Keys:
        return {key: name for base in kind.__mro__ for key, name in self.classes.get(base, {}).items()}


FIGHT: dict[type, Keys] = {
    State: keys("combatants rules segment agenda outcome"),
    Outcome: keys("winner why"),
    Combatant: keys(
        "name side sheet tactics player real_dice status wounds lapses attacks hits dealt", boons="modifiers"
    ),
    Purpose: keys("key words"),
    Decision: keys("key reason"),
    Order: keys("targets to facing weapon drop yields amounts called reason"),
}
