"""Items as the database holds them: each a document of its own, with its pictures kept apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from db import documents, fights
from db.documents import Entry, Row
from db.fights import Summary
from db.store import Transaction
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.fight.map import Picture
from desktop_app.library.change import Item, Key, Kind, document_of, key_of, name_of
from desktop_app.library.files.document import from_plain, to_plain
from desktop_app.library.files.party import Party
from desktop_app.library.files.picture import check_picture, check_portrait
from desktop_app.library.files.practice import Practice
from desktop_app.library.files.saved_fight import Progress, SavedFight
from desktop_app.library.files.saved_rules import SavedRules
from desktop_app.library.nodes.packing import glance, link_of
from desktop_app.library.shipped import with_new_fields
from desktop_app.rulesets.staging.maps import NamedMap


class Unreadable(Struct, frozen=True):
    """A damaged record exactly as it is stored, so that even its deletion can be undone."""

    name: str
    why: str
    row: Row
    summary: Summary | None = None
    nodes: Mapping[int, bytes] = {}

    def fault(self) -> BadInput:
        return BadInput(f"“{self.name}” cannot be read, and has been left as it is: {self.why}")


def load(sql: Transaction, keys: Sequence[Key]) -> dict[Key, Any]:
    """For each key an item, an `Unreadable`, or None."""
    found: dict[Key, Any] = dict.fromkeys(keys)
    for kind in {key.kind for key in keys}:
        for id, row in documents.read(sql, kind, [key.id for key in keys if key.kind is kind]).items():
            is_fight = kind is Kind.FIGHT
            summary, nodes = (fights.summary(sql, id), fights.read_nodes(sql, id)) if is_fight else (None, {})
            try:
                item: Any = _item(row)
                if key_of(item) != (kind, id) or (is_fight and not summary):
                    raise BadInput("a part of it is missing")
                if summary:
                    progress = Progress(summary.played, summary.head, summary.tip, tuple(nodes.values()))
                    item = replace(item, progress=progress)
                    item.nodes()
            except BadInput as fault:
                item = Unreadable(row.entry.name, str(fault), row, summary, nodes)
            found[Key(kind, id)] = item
    return found


def store(sql: Transaction, items: Mapping[Key, Any]) -> None:
    for portrait in {sheet.portrait for item in items.values() for sheet in _sheets(item)}:
        if portrait is not None:
            check_portrait(portrait)
    for picture in filter(None, map(_picture, items.values())):
        check_picture(picture.image)
    for kind in {key.kind for key in items}:
        own = {key.id: item for key, item in items.items() if key.kind is kind}
        rows = [item.row if isinstance(item, Unreadable) else _row(item) for item in own.values() if item]
        documents.write(sql, kind, [id for id, item in own.items() if item is None], rows)
        if kind is Kind.FIGHT:
            for id, fight in own.items():
                _store_play(sql, id, fight)


def rewrite(sql: Transaction) -> None:
    """Store all that can be read in today's format. Fights gain nothing by it, and are left as they are."""
    for kind in set(Kind) - {Kind.FIGHT}:
        keys = [Key(kind, entry.id) for entry in documents.entries(sql, kind, documents.Filter())]
        readable = [item for item in load(sql, keys).values() if item and not isinstance(item, Unreadable)]
        documents.write(sql, kind, [], [_row(item) for item in readable])


def is_same(stored: Any, item: Any) -> bool:
    """Whether storing `item` would have given `stored`."""
    if isinstance(item, SavedFight) and isinstance(stored, SavedFight):
        if item.progress and item.progress != stored.progress:
            return False
        stored, item = replace(stored, progress=None), replace(item, progress=None)
    # A tuple among house rules comes back as a list.
    return bool(
        stored == item or (isinstance(item, Setup | SavedFight | SavedRules) and stored == _item(_row(item)))
    )


def advance(
    sql: Transaction, fight: SavedFight, played: datetime, head: int, tip: bytes, added: Mapping[int, bytes]
) -> None:
    seen = glance(tip, fight.setup.ruleset)
    summary = Summary(played, head, link_of(tip).number, seen.segment, seen.over, seen.winner)
    fights.advance(sql, fight.id, summary, added, seen.results if fight.counts else {})


def _store_play(sql: Transaction, id: str, fight: SavedFight | Unreadable | None) -> None:
    if isinstance(fight, SavedFight) and not fight.progress:
        return
    fights.remove(sql, id)
    if isinstance(fight, Unreadable) and fight.summary:
        fights.advance(sql, id, fight.summary, fight.nodes, {})
    elif isinstance(fight, SavedFight) and (progress := fight.progress):
        nodes = fight.nodes()
        advance(sql, fight, progress.played, progress.head, nodes[progress.tip], nodes)


def _row(item: Item) -> Row:
    portraits = tuple(sheet.portrait for sheet in _sheets(item))
    bare = _with_portraits(item, [None] * len(portraits))
    if picture := _picture(item):  # it is kept as a last portrait
        portraits += (picture.image,)
        bare = _with_image(bare, b"")
    if isinstance(bare, SavedFight):
        bare = replace(bare, progress=None)
    try:
        body = msgspec.json.encode(to_plain(document_of([bare])))
    except UnicodeEncodeError:
        raise BadInput("the text has half of a character (a lone surrogate)") from None
    from_plain(msgspec.json.decode(body))  # nothing is stored that could not be read again
    carried = list(item.gear()) if isinstance(item, Fighter) else []
    ids = tuple(gear.id for gear in carried if gear.id)
    return Row(_entry(item), body, portraits, ids, tuple(gear.name for gear in carried))


def _item(row: Row) -> Item:
    try:
        (item,) = with_new_fields(from_plain(msgspec.json.decode(row.body)))
        if _picture(item):
            return _with_image(_with_portraits(item, row.portraits[:-1]), row.portraits[-1])
        return _with_portraits(item, row.portraits)
    except (ValueError, TypeError, IndexError) as error:
        raise BadInput(str(error)) from None


def _entry(item: Item) -> Entry:
    id, name = key_of(item).id, name_of(item)
    if isinstance(item, Fighter):
        return Entry(id, name, item.ruleset, tags=item.tags, parties=item.parties)
    if isinstance(item, Gear):
        return Entry(id, name, item.ruleset, item.category)
    if isinstance(item, SavedRules):
        return Entry(id, name, item.ruleset)
    if isinstance(item, Practice):
        return Entry(id, name, "", str(item.__struct_config__.tag))
    if isinstance(item, Party | NamedMap):
        return Entry(id, name, "")
    setup = item if isinstance(item, Setup) else item.setup
    sides = Counter(entrant.side for entrant in setup.encounter.combatants)
    summary = " against ".join(side if size == 1 else f"{side} ({size})" for side, size in sides.items())
    return Entry(id, name, setup.ruleset, "", summary or "Nobody yet")


def _sheets(item: Item) -> tuple[Fighter, ...]:
    if isinstance(item, SavedFight):
        return item.setup.fighters
    return item.fighters if isinstance(item, Setup) else (item,) if isinstance(item, Fighter) else ()


def _with_portraits(item: Item, portraits: Sequence[bytes | None]) -> Item:
    sheets = tuple(
        replace(sheet, portrait=data) for sheet, data in zip(_sheets(item), portraits, strict=True)
    )
    if isinstance(item, SavedFight):
        return replace(item, setup=replace(item.setup, fighters=sheets))
    return replace(item, fighters=sheets) if isinstance(item, Setup) else sheets[0] if sheets else item


def _picture(item: Item) -> Picture | None:
    if isinstance(item, SavedFight):
        return _picture(item.setup)
    if isinstance(item, NamedMap):
        return item.map.picture
    return item.encounter.map.picture if isinstance(item, Setup) else None


def _with_image(item: Item, image: bytes | None) -> Item:
    """A picture that has gone missing costs the map nothing else."""
    if isinstance(item, SavedFight):
        return replace(item, setup=_with_image(item.setup, image))
    assert isinstance(item, Setup | NamedMap)
    map = item.map if isinstance(item, NamedMap) else item.encounter.map
    assert map.picture
    map = replace(map, picture=None if image is None else replace(map.picture, image=image))
    if isinstance(item, NamedMap):
        return replace(item, map=map)
    return replace(item, encounter=replace(item.encounter, map=map))
