"""A stored fight: append-only nodes, and a head that undo, redo and rewind move along them."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.fight.answers import Answer
from desktop_app.fight.overrides import Override

VERSION = 1  # of a packed node, and of the state and events inside it


class Node(Struct, frozen=True, kw_only=True):
    """The fight after one action of the user, saved at the start of its open step."""

    number: int = 0
    parent: int | None = None
    label: str
    segment: int
    state: bytes
    events: bytes  # of the steps finished since the parent
    dice: tuple[int, int]  # the roller's seed and position
    pool: tuple[Answer, ...] = ()  # the open step's answers, and any that are known ahead
    used: tuple[Answer, ...] = ()  # by the steps finished since the parent
    override: Override | None = None

    def packed(self) -> bytes:
        return zlib.compress(msgpack.encode(self))


def unpacked(data: bytes) -> Node:
    try:
        return msgpack.decode(zlib.decompressobj().decompress(data, limits.FILE_BYTES), type=Node)
    except (zlib.error, DecodeError) as error:
        raise BadInput(f"the saved fight is damaged ({error})") from None


class Keeper(Protocol):
    """Where a fight is stored. If a call raises, the fight stays as it was."""

    def keep(self, added: Sequence[Node], head: Node, tip: Node, left: Sequence[Node]) -> None:
        """Store, all or nothing: new nodes, where the head and tip now are, and a copy of a line `left`."""


class History:
    """`head` is the node in view. `tip` is the end of its line, as far as redo can go."""

    def __init__(self, nodes: Iterable[Node], head: int = 0, tip: int = 0, keeper: Keeper | None = None):
        self.nodes = {node.number: node for node in nodes}
        whole = all(n.parent is None or (n.parent in self.nodes and n.parent < n.number) for n in self)
        if not (whole and tip in self.nodes and head in [node.number for node in self.line(self.nodes[tip])]):
            raise BadInput("the saved fight is damaged (a part of its history is missing)")
        self.head, self.tip = self.nodes[head], self.nodes[tip]
        self.keeper = keeper

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes.values())

    def line(self, last: Node) -> list[Node]:
        nodes = [last]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(self.nodes[parent])
        return nodes[::-1]

    @property
    def before(self) -> Node | None:
        return None if self.head.parent is None else self.nodes[self.head.parent]

    @property
    def after(self) -> Node | None:
        return next((node for node in self.line(self.tip) if node.parent == self.head.number), None)

    def move(self, head: Node) -> None:
        if self.keeper:
            self.keeper.keep((), head, self.tip, ())
        self.head = head

    def extend(self, parent: Node, drafts: Sequence[Node]) -> None:
        """Go on from `parent` with these nodes, which have no numbers yet."""
        after = self.after
        if after and list(drafts) == [replace(after, number=0, parent=None)]:
            return self.move(after)  # the same thing done again is a redo
        added = [parent]
        for number, draft in enumerate(drafts, max(self.nodes) + 1):
            added.append(replace(draft, number=number, parent=added[-1].number))
        # Undoing a few orders is no line worth a copy; one that went on into another segment is.
        left = self.line(self.tip) if self.tip.segment > parent.segment else ()
        if self.keeper:
            self.keeper.keep(added[1:], added[-1], added[-1], left)
        self.nodes.update((node.number, node) for node in added)
        self.head = self.tip = added[-1]
        return None
