"""The entries that come with the app: every file in `resources/shipped`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

import resources
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Encounter, Setup
from desktop_app.library.change import Item, Key, Kind, items_in, key_of
from desktop_app.library.files.document import Document, from_plain
from desktop_app.library.files.upgrades import fields_since


@cache
def shipped() -> Mapping[Key, Item]:
    paths = sorted((resources.FOLDER / "shipped").glob("*.json"))
    documents = [from_plain(msgspec.json.decode(path.read_bytes())) for path in paths]
    return {key_of(item): item for document in documents for item in items_in(document)}


def archetypes(ruleset: str = "") -> list[Fighter]:
    """The shipped fighters, as they were shipped, whatever has become of them in the roster."""
    found = [
        each for each in shipped().values() if isinstance(each, Fighter) and ruleset in ("", each.ruleset)
    ]
    return sorted(found, key=lambda fighter: fighter.name)


def with_new_fields(document: Document) -> list[Item]:
    """Its items. Those that were shipped take the shipped value of each field that its format lacked.

    So do the copies that fighters carry and that encounters hold. Fights stay as they were fought.
    """
    items = items_in(document)
    new_fields = fields_since(document.format)
    if not new_fields:
        return items
    return [_filled(item, new_fields) for item in items]


def _filled(record: Any, new_fields: set[str]) -> Any:
    if isinstance(record, tuple):
        return tuple(_filled(each, new_fields) for each in record)
    if not isinstance(record, Setup | Encounter | Fighter | Gear):
        return record
    model = _model_of(record)
    values = {}
    for name in record.__struct_fields__:
        value = getattr(record, name)
        # A value that the file or an upgrader gave it stands.
        if name in new_fields and type(model) is type(record) and value == _defaults(type(record))[name]:
            values[name] = getattr(model, name)
        else:
            values[name] = _filled(value, new_fields)
    return replace(record, **values)


def _model_of(record: Setup[Any] | Encounter | Fighter | Gear) -> object:
    if isinstance(record, Encounter):
        return getattr(shipped().get(Key(Kind.ENCOUNTER, record.id)), "encounter", None)
    return shipped().get(key_of(record))


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in fields(kind)
    }


@cache
def shipped_armory() -> Mapping[str, Gear]:
    return {key.id: item for key, item in shipped().items() if isinstance(item, Gear)}
