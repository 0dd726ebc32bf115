"""A fighter as a line of any list."""

from desktop_app.core.sheet import Fighter
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.widgets.entries import Entry


def fighter_entry(fighter: Fighter) -> Entry:
    gear = ", ".join(item.name for item in fighter.gear())
    return Entry(
        fighter.id, fighter.name, gear or ruleset_named(fighter.ruleset).name, portrait=fighter.portrait
    )
