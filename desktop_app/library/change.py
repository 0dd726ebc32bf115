"""An edit, a deletion or an import, as what there was before and what there is after."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import uuid4

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.library.files.document import Document
from desktop_app.library.files.party import Party
from desktop_app.library.files.practice import Practice
from desktop_app.library.files.saved_fight import SavedFight
from desktop_app.library.files.saved_rules import SavedRules
from desktop_app.rulesets.staging.maps import NamedMap

Item = Fighter | Gear | Setup[Any] | SavedFight | SavedRules | Party | NamedMap | Practice


class Kind(StrEnum):
    FIGHTER = "fighter"
    GEAR = "gear"
    ENCOUNTER = "encounter"
    FIGHT = "fight"
    HOUSE_RULES = "house rules"
    PARTY = "party"
    MAP = "map"
    PRACTICE = "practice"


class Key(NamedTuple):
    kind: Kind
    id: str


class Change(Struct, frozen=True):
    """Both sides have the same keys, each with an item, or None where there is none."""

    label: str
    before: Mapping[Key, Any]
    after: Mapping[Key, Any]

    def __bool__(self) -> bool:
        return self.before != self.after

    def reversed(self) -> "Change":
        return Change(self.label, self.after, self.before)

    def merged(self, later: "Change") -> "Change":
        """One change that does this and then `later`."""
        return Change(self.label, {**later.before, **self.before}, {**self.after, **later.after})

    def ids(self, kind: Kind) -> list[str]:
        """What it adds or alters, for a window to select."""
        return [key.id for key, item in self.after.items() if key.kind is kind and item is not None]


class Notice(Struct, frozen=True):
    """What listeners are told. After another process has written, `everything` may have changed."""

    keys: frozenset[Key] = frozenset()
    everything: bool = False

    def touches(self, kind: Kind, id: str | None = None) -> bool:
        return self.everything or any(key.kind is kind and id in (None, key.id) for key in self.keys)


def new_id() -> str:
    return uuid4().hex


def key_of(item: Item) -> Key:
    if isinstance(item, Setup):
        return Key(Kind.ENCOUNTER, item.encounter.id)
    if isinstance(item, SavedRules):
        return Key(Kind.HOUSE_RULES, item.id)
    if isinstance(item, NamedMap):
        return Key(Kind.MAP, item.id)
    if isinstance(item, Practice):
        return Key(Kind.PRACTICE, item.id)
    if isinstance(item, Party):
        return Key(Kind.PARTY, item.name)  # sheets know it by nothing else
    kind = Kind.FIGHTER if isinstance(item, Fighter) else Kind.GEAR if isinstance(item, Gear) else Kind.FIGHT
    return Key(kind, item.id)


def name_of(item: Item) -> str:
    return item.encounter.name if isinstance(item, Setup) else item.name


def relabelled(item: Any, **id_or_name: str) -> Any:
    if isinstance(item, Setup):
        return replace(item, encounter=replace(item.encounter, **id_or_name))
    return replace(item, **id_or_name)


def items_in(document: Document) -> list[Item]:
    own = [document.setup()] if document.encounter else []
    return [
        *document.gear,
        *document.fighters,
        *own,
        *document.encounters,
        *document.fights,
        *document.house_rules,
        *document.parties,
        *document.maps,
        *document.practice,
    ]


def document_of(items: Iterable[Item]) -> Document:
    found: dict[Kind, list[Any]] = {kind: [] for kind in Kind}
    for item in items:
        found[key_of(item).kind].append(item)
    fighters, gear, encounters, fights, house_rules, parties, maps, practice = (
        tuple(found[kind]) for kind in Kind
    )
    return Document(
        fighters=fighters,
        gear=gear,
        encounters=encounters,
        fights=fights,
        house_rules=house_rules,
        parties=parties,
        maps=maps,
        practice=practice,
    )
