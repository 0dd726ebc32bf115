"""Storing a map under a name. An encounter takes a copy, and does not follow later changes to it."""

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Map
from desktop_app.library import edits
from desktop_app.library.change import Change, Kind
from desktop_app.library.library import Library
from desktop_app.rulesets.staging.maps import NamedMap, ready_maps


def offered(library: Library) -> list[NamedMap]:
    """The stored maps in order of name, and then the ready-made ones."""
    return [*library.all(Kind.MAP), *ready_maps()]


def store_as(library: Library, map: Map, name: str) -> Change:
    name = _free_name(library, name)
    return edits.save(library, NamedMap(name=name, map=map), f"Store the map as {name}")


def overwrite(library: Library, stored: NamedMap, map: Map) -> Change:
    return edits.save(library, replace(stored, map=map), f"Store the map over {stored.name}", was=stored)


def rename(library: Library, stored: NamedMap, name: str) -> Change:
    renamed = replace(stored, name=_free_name(library, name, stored.id))
    return edits.save(library, renamed, f"Rename {stored.name}", was=stored)


def _free_name(library: Library, typed: str, own_id: str | None = None) -> str:
    name = typed.strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise BadInput(f"give it a name, of at most {limits.NAME_LENGTH} characters")
    taken = [each.name for each in library.entries(Kind.MAP) if each.id != own_id]
    for other in (*taken, *(each.name for each in ready_maps())):
        if other.casefold() == name.casefold():
            raise BadInput(f"there is a map called “{other}” already; choose another name")
    return name
