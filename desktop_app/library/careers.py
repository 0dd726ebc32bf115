"""The changes in a fighter's life between fights: being made, resting and advancing."""

from collections.abc import Mapping
from typing import Any

from db.documents import Filter
from desktop_app.core.sheet import Fighter
from desktop_app.library import edits
from desktop_app.library.change import Change, Kind, key_of
from desktop_app.library.library import Library
from desktop_app.library.shipped import shipped_armory
from desktop_app.rulesets.careers import journal
from desktop_app.rulesets.careers.career import Armory, Update
from desktop_app.rulesets.registry import career_of


def armory(library: Library, ruleset: str) -> Armory:
    """The user's gear, and as shipped whatever he has deleted of that which a role may start with."""
    return {**shipped_armory(), **{each.id: each for each in library.all(Kind.GEAR, Filter(ruleset=ruleset))}}


def enrol(library: Library, sheet: Fighter, how: str = "") -> Change:
    """A new character, whose journal begins here."""
    career = career_of(sheet)
    words = [f"made as {career.title(sheet).lower()}" if career.title(sheet) else "made"]
    if gear := dict.fromkeys(each.name for each in sheet.gear()):
        words.append(f"began with {', '.join(gear)}")
    return edits.add(library, journal.noted(sheet, words, how))


def written(library: Library, label: str, updates: Mapping[Fighter, Update[Any]]) -> Change:
    """Each sheet as its update leaves it. It is refused if one has been changed meanwhile."""
    changed = {was: update.sheet for was, update in updates.items() if update.sheet != was}
    return Change(
        label,
        {key_of(was): was for was in changed},
        {key_of(was): library.outfit(now) for was, now in changed.items()},
    )
