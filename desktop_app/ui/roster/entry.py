"""A fighter as a line of any list."""

from desktop_app.core.sheet import Fighter
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.widgets.entries import Entry


def fighter_entry(fighter: Fighter) -> Entry:
    gear = [item.name for item in fighter.gear()]
    detail = ", ".join(gear) or ruleset_named(fighter.ruleset).name
    keywords = (*fighter.tags, *fighter.parties, *gear)
    return Entry(fighter.id, fighter.name, detail, portrait=fighter.portrait, keywords=keywords)
