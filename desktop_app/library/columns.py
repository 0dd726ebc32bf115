"""The columns of a spreadsheet, derived from the types of the records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.cells import bare, written

# The values of `2/2/3/1/0`, by ruleset, category and field. Each may have a column to itself.
_PARTS = {
    ("styles", "weapon", "combat"): ("close", "duel", "melee", "charge", "phalanx"),
    ("styles", "weapon", "damage"): ("wound", "impact", "grapple", "disarm"),
}
_SPELLINGS = {"armour": "armor", "defence": "defense", "weightkg": "kg", "weight": "kg"}
FIGHTER = "fighter"  # the category of a row that is no gear


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]  # the keys that lead to its value in a file
    shape: inspect.Type
    nicknames: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()  # the headings of its values, if it holds a fixed row of them
    holds: type[Gear] | None = None  # gear, which a cell gives by name

    @property
    def heading(self) -> str:
        return " ".join(self.path).replace("_", " ").capitalize()

    def value_in(self, plain: Any) -> Any:
        for key in self.path:
            plain = plain and plain[key]
        return plain


def key_of_heading(heading: str) -> str:
    """`Weight (kg)`, `KG` and `kg` are one column."""
    key = re.sub(r"[\W_]", "", heading.casefold())
    for other, ours in _SPELLINGS.items():
        key = key.replace(other, ours)
    return key


@cache
def columns_of(kind: type[Fighter | Gear]) -> tuple[Column, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    owner = (kind.ruleset, kind.category) if issubclass(kind, Gear) else ()
    return tuple(_columns(info, (), owner))


@cache
def headings_of(kind: type[Fighter | Gear]) -> dict[str, tuple[Column, int | None]]:
    """Every heading that it answers to, with the column, and the part if it is only one."""
    found: dict[str, tuple[Column, int | None]] = {}
    for column in reversed(columns_of(kind)):  # of two with the same nickname, the earlier has it
        found |= {key_of_heading(name): (column, None) for name in column.nicknames}
        for index, part in enumerate(column.parts):
            names = (part, f"{column.heading} {part}", f"{part} {column.heading}")
            found |= {key_of_heading(name): (column, index) for name in names}
    return found | {key_of_heading(column.heading): (column, None) for column in columns_of(kind)}


def in_full(record: Any) -> Any:
    """Plain data with the defaults written out, since a table with blanks is hard to read."""
    if isinstance(record, msgspec.Struct):
        return {f.encode_name: in_full(getattr(record, f.name)) for f in msgspec.structs.fields(record)}
    return record


def gear_summary(item: Gear) -> str:
    """Its own values in a line: `1.3 kg, combat 2/2/3/1/0, damage 3/1/1/2`."""
    given, said = msgspec.to_builtins(item), []
    for column in columns_of(type(item)):
        if column.path[0] in Gear.__struct_fields__ or column.path[0] not in given:
            continue
        value = column.value_in(in_full(item))
        label = column.heading.lower()
        if value is True:
            said.append(label)
        elif value:
            name, _, unit = label.rpartition(" ")
            text = written(value, column.shape)
            said.append(f"{name} {text} {unit}".strip() if unit in ("kg", "ft", "m") else f"{label} {text}")
    return ", ".join(said)


def _columns(info: inspect.StructType, outer: tuple[str, ...], owner: tuple[str, ...]) -> Iterator[Column]:
    for field in info.fields:
        path, kind = (*outer, field.encode_name), bare(field.type)
        inner = bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else kind
        holds = inner.cls if isinstance(inner, inspect.StructType) and issubclass(inner.cls, Gear) else None
        if isinstance(kind, inspect.StructType) and not holds:
            yield from _columns(kind, path, owner)
        elif not isinstance(kind, inspect.BytesType):
            unitless = re.sub("_(ft|m|kg)$", "", path[-1])
            group = " ".join(outer).removesuffix("s")
            nicknames = (path[-1], unitless, unitless.removesuffix("s"), f"{unitless} {group}")
            parts = _PARTS.get((*owner, *path), ())  # type: ignore[arg-type]
            yield Column(path, field.type, (*nicknames, f"{group} {unitless}"), parts, holds)
