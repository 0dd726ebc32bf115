"""Packed nodes: how they hang together, and the little that a list of fights needs to know of them."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import DecodeError, Struct, msgpack

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.library.nodes.upgrades import UPGRADERS

VERSION = 1 + len(UPGRADERS)
WIN, LOSS, DRAW = "win", "loss", "draw"


class Link(Struct):
    """The keys that a node has in every version."""

    number: int
    parent: int | None
    version: int = 1


def packed(node: dict[str, Any]) -> bytes:
    return zlib.compress(msgpack.encode({"version": VERSION} | node))


def link_of(node: bytes) -> Link:
    with damage_reported():
        return msgpack.decode(_unpacked(node), type=Link)


def by_number(nodes: Sequence[bytes], head: int, tip: int) -> dict[int, bytes]:
    """The nodes of one fight, once they are found to be a whole history."""
    parents: dict[int, int | None] = {}
    for link in map(link_of, nodes):
        if link.version > VERSION:
            raise BadInput("this fight needs a newer version of Tiltyard")
        if link.number <= next(reversed(parents), -1) or not (link.parent is None or link.parent in parents):
            raise BadInput("the saved fight is damaged (a part of its history is missing or out of order)")
        parents[link.number] = link.parent
    number: int | None = tip
    while number in parents and number != head:
        number = parents[number]
    if number not in parents:
        raise BadInput("the saved fight is damaged (a part of its history is missing)")
    return dict(zip(parents, nodes, strict=True))


def up_to_date(nodes: Sequence[bytes], ruleset: str) -> list[bytes]:
    """Each node as MessagePack in today's version.

    What is stored is never rewritten, so a fight that was played on after an upgrade has nodes of both.
    """
    with damage_reported():
        found = [_unpacked(node) for node in nodes]
        links = [msgpack.decode(data, type=Link) for data in found]
        for version, upgrade in enumerate(UPGRADERS, 1):
            old = {
                link.number: data for link, data in zip(links, found, strict=True) if link.version <= version
            }
            for index, link in enumerate(links):
                if link.number in old:
                    parent = msgpack.decode(old[link.parent]) if link.parent in old else None
                    found[index] = msgpack.encode(upgrade(msgpack.decode(found[index]), parent, ruleset))
        return found


class _Sheet(Struct):
    id: str = ""


class _Document(Struct):
    fighters: list[_Sheet] = []


class _Combatant(Struct):
    side: str
    sheet: int


class _Outcome(Struct):
    winner: str | None


class _State(Struct):
    combatants: dict[str, _Combatant]
    outcome: _Outcome | None


class _Node(Struct):
    segment: int
    state: _State
    document: _Document


class Glance(Struct):
    """How far a fight has come, whatever its ruleset."""

    segment: int
    over: bool = False
    winner: str | None = None
    results: dict[str, str] = {}  # by fighter's id; none for one who was on the winning and a losing side


def glance(data: bytes, ruleset: str) -> Glance:
    with damage_reported():
        node = msgpack.decode(up_to_date([data], ruleset)[0], type=_Node)
        if not node.state.outcome:
            return Glance(node.segment)
        winner = node.state.outcome.winner
        found: dict[str, set[str]] = {}
        for each in node.state.combatants.values():
            result = DRAW if winner is None else WIN if each.side == winner else LOSS
            found.setdefault(node.document.fighters[each.sheet].id, set()).add(result)
    results = {id: each.pop() for id, each in found.items() if id and len(each) == 1}
    # A finished fight's state stands at the segment that never began.
    return Glance(max(1, node.segment - 1), True, winner, results)


@contextmanager
def damage_reported() -> Iterator[None]:
    """A node comes from a file, and so may hold anything."""
    try:
        yield
    except (zlib.error, DecodeError, ValueError, LookupError, TypeError, AttributeError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"the saved fight is damaged ({error})") from None


def _unpacked(node: bytes) -> bytes:
    return zlib.decompressobj().decompress(node, limits.FILE_BYTES)
