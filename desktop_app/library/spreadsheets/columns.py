"""The columns of a spreadsheet, derived from the types of the records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.spreadsheets.cell_text import bare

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
    return tuple(_columns(info, ()))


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


def _columns(info: inspect.StructType, outer: tuple[str, ...]) -> Iterator[Column]:
    for field in info.fields:
        path, kind = (*outer, field.encode_name), bare(field.type)
        inner = bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else kind
        holds = inner.cls if isinstance(inner, inspect.StructType) and issubclass(inner.cls, Gear) else None
        if isinstance(kind, inspect.StructType) and not holds:
            yield from _columns(kind, path)
        elif not isinstance(kind, inspect.BytesType):
            unitless = re.sub("_(ft|m|kg)$", "", path[-1])
            group = " ".join(outer).removesuffix("s")
            nicknames = (path[-1], unitless, unitless.removesuffix("s"), f"{unitless} {group}")
            # A row of values such as `2/2/3/1/0` names its parts, and each may have a column to itself.
            parts = (getattr(field.type, "extra", None) or {}).get("parts", ())
            yield Column(path, field.type, (*nicknames, f"{group} {unitless}"), parts, holds)
