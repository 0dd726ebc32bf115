"""What there is to print, and the layouts that suit it. Importing this does not load ReportLab."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from desktop_app.core.colours import Colour
from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Setup
from desktop_app.fight.events import Event
from desktop_app.fight.map import Picture
from desktop_app.fight.state import State
from desktop_app.grid.state import GridState
from desktop_app.printing.options import Layout
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.ruleset import Ruleset
from desktop_app.rulesets.staging.draft import rules_of


class Material(Struct, frozen=True, kw_only=True):
    """Some fighters, an encounter, or both. With a `state`, the encounter is a fight under way."""

    fighters: tuple[Fighter, ...] = ()
    setup: Setup[Any] | None = None
    state: State[Any] | None = None
    events: tuple[Event, ...] = ()
    party: str = ""  # as which the fighters are printed
    colours: Mapping[str, Colour] = {}  # of the parties that have chosen one

    @property
    def title(self) -> str:
        if self.setup:
            return self.setup.encounter.name
        if self.party:
            return self.party
        names = [fighter.name for fighter in self.fighters]
        return " and ".join(names) if len(names) <= 2 else f"{len(names)} fighters"

    @property
    def picture(self) -> Picture | None:
        return self.setup.encounter.map.picture if self.setup else None

    @property
    def ruleset(self) -> Ruleset[Any, Any]:
        return rules_of(self.setup) if self.setup else ruleset_named(self.fighters[0].ruleset)

    @property
    def house_rules(self) -> Any:
        if self.state:
            return self.state.rules
        return self.ruleset.house_rules(self.setup.encounter.rules if self.setup else {})

    @property
    def is_empty(self) -> bool:
        return not (self.fighters or (self.setup and self.setup.encounter.combatants))

    @property
    def is_several(self) -> bool:
        return len(self.fighters) + (len(self.setup.encounter.combatants) if self.setup else 0) > 1

    def layouts(self) -> list[Layout]:
        """The most likely first."""
        found = []
        if self.state:
            found = [Layout.REPORT, Layout.LOG] if self.ruleset.report(self.state) else [Layout.LOG]
        if self.setup and self.is_empty and self.setup.encounter.map:
            found.append(Layout.MAP)
        played = [ruleset_named(name) for name in {each.ruleset for each in self.fighters}]
        if self.setup and not self.is_empty:
            played.append(self.ruleset)
            found += [Layout.ENCOUNTER, *([Layout.MAP, Layout.COUNTERS] if is_on_grid(self.ruleset) else [])]
        found += [Layout.CARD, Layout.SHEET]
        if any(map(is_on_grid, played)):
            found.append(Layout.STANDEES)
        if self.party or self.is_several or (self.setup and not self.is_empty):
            found.append(Layout.PACK)
        return [*found, Layout.REFERENCE, Layout.BLANK]


def is_on_grid(ruleset: Ruleset[Any, Any]) -> bool:
    return issubclass(ruleset.state_type, GridState)
