"""The gear that a cell of a roster may name."""

import re
from collections.abc import Collection
from typing import Any

import msgspec

from desktop_app.core.checking import suggestion
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Gear
from desktop_app.library.change import Kind
from desktop_app.library.files.upgrades import fields_since
from desktop_app.library.library import Library
from desktop_app.library.spreadsheets import cell_text


class Armory:
    def __init__(self, library: Library) -> None:
        self._named: dict[tuple[type[Gear], str], list[Gear]] = {}
        self._by_id = {gear.id: gear for gear in library.all(Kind.GEAR)}
        for gear in self._by_id.values():
            self._named.setdefault((type(gear), gear.name.casefold()), []).append(gear)

    def add(self, gear: Gear) -> None:
        self._named[type(gear), gear.name.casefold()] = [gear]

    def completed(self, kind: type[Gear], copy: dict[str, Any]) -> dict[str, Any]:
        """A table has no format number, so a copy in an old one takes newer fields from its armory item."""
        model = self._by_id.get(str(copy.get("id")))
        values = msgspec.to_builtins(model) if isinstance(model, kind) else {}
        if "barding" in str(copy.get("name")).casefold() and not values and _may_be_barding(kind):
            values = {"barding": True}
        return {field: values[field] for field in fields_since(1) if field in values} | copy

    def names_in(self, kind: type[Gear], text: str, carried: Collection[str]) -> list[Any]:
        """Those that a cell lists. A comma may part two of them, or belong to one, as in “Axe, battle”."""
        if text.startswith('["'):
            return cell_text.read_names(text)

        def is_known(name: str) -> bool:
            return name in carried or (kind, name.casefold()) in self._named

        names = []
        for part in re.split(r"[;\n]", text):
            pieces = part.split(",")
            is_list = all(is_known(piece.strip()) for piece in pieces)
            while pieces:
                longest = range(1 if is_list else min(len(pieces), 4), 0, -1)
                count = next((n for n in longest if is_known(",".join(pieces[:n]).strip())), 1)
                names.append(",".join(pieces[:count]).strip())
                del pieces[:count]
        return [name for name in names if name]

    def find(self, kind: type[Gear], name: str) -> Gear:
        found = self._named.get((kind, name.casefold()), [])
        if len(found) > 1:
            raise BadInput(f"the armory has {len(found)} items called “{name}”; rename one of them")
        if not found:
            hint = suggestion(name, [known for owner, known in self._named if owner is kind])
            raise BadInput(f"the armory has no {kind.category} called “{name}”{hint}")
        return found[0]


def _may_be_barding(kind: type[Gear]) -> bool:
    return kind.category == "armor" and "barding" in kind.__struct_fields__
