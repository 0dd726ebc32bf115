"""Carrying what a fight has left, such as injuries or experience, back to the roster's sheets."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.state import State
from desktop_app.library.change import Change, Key, Kind, key_of
from desktop_app.library.files.saved_fight import SavedFight
from desktop_app.library.library import Library
from desktop_app.rulesets.registry import ruleset_named

SheetUpdate = Any


def updates(library: Library, ruleset_id: str, state: State[Any]) -> dict[str, SheetUpdate]:
    """By combatant. A sheet that stood for several of them is a type, not a person, and is left alone."""
    ruleset, uses = ruleset_named(ruleset_id), Counter(each.sheet.id for each in state.combatants.values())
    roster = library.items(Kind.FIGHTER, [id for id, count in uses.items() if id and count == 1])
    return {
        name: sheet_update
        for name, each in state.combatants.items()
        if isinstance(roster.get(each.sheet.id), ruleset.sheet_type) and (sheet_update := None)
    }


def is_carried(library: Library, fight_id: str) -> bool:
    return _filed(library, fight_id).carried


def carry_back(library: Library, fight_id: str, chosen: list[SheetUpdate]) -> Change:
    """One change for the sheets and for the fight's mark, so that undoing it allows it again."""
    fight = _filed(library, fight_id)
    if fight.carried:
        raise BadInput(f"“{fight.name}” has been carried back to the sheets already")
    after: dict[Key, Any] = {key_of(each.sheet): each.sheet for each in chosen}
    return Change(
        f"Carry back {fight.name}",
        {**library.stored(list(after)), key_of(fight): fight},
        {**after, key_of(fight): replace(fight, carried=True)},
    )


def _filed(library: Library, fight_id: str) -> SavedFight:
    fight: SavedFight = library.item(Kind.FIGHT, fight_id)
    return replace(fight, progress=None)
