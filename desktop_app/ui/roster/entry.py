"""A fighter as a line of any list."""

from desktop_app.core.sheet import Fighter
from desktop_app.rulesets.registry import career_of, ruleset_named
from desktop_app.ui.widgets.entries import Entry
from desktop_app.ui.widgets.text import sentence


def fighter_entry(fighter: Fighter) -> Entry:
    gear = [item.name for item in fighter.gear()]
    detail = ", ".join(gear) or ruleset_named(fighter.ruleset).name
    keywords = (*fighter.tags, *fighter.parties, *gear)
    alert = sentence(", ".join(career_of(fighter).ailments(fighter)))
    return Entry(fighter.id, fighter.name, detail, "", fighter.portrait, keywords, fighter.emblem, alert)
