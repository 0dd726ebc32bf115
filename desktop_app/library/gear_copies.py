"""Keeping the copies that fighters carry in step with the armory."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from desktop_app.core.sheet import Fighter, Gear

F = TypeVar("F", bound=Fighter)


def outfitted(fighter: F, armory: Mapping[str, Gear | None]) -> F:
    """His copies of these items brought up to date. Where one is None it is gone, and his copy is his own."""

    def kept(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(kept, value))
        is_orphan = isinstance(value, Gear) and value.id in armory and armory[value.id] is None
        return replace(value, id="") if is_orphan else value

    for id in {gear.id for gear in fighter.gear()}:
        if model := armory.get(id):
            fighter = fighter.refit(model)
    return replace(fighter, **{field: kept(value) for field, value in asdict(fighter).items()})
