"""A fight's history: nodes that are only ever added, and a head that undo and redo move along them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.answers import Answer
from desktop_app.fight.events import Event
from desktop_app.fight.overrides import Override


class Node(Struct, frozen=True, kw_only=True):
    """The fight after one action of the user. It stands at the start of its open step."""

    number: int = 0
    parent: int | None = None
    label: str
    segment: int
    state: Callable[[], Any]  # gives a fresh copy; a stored one is not read until somebody asks
    events: tuple[Event, ...] = ()  # of the steps finished since the parent
    dice: tuple[int, int]  # the roller's seed and position
    pool: tuple[Answer, ...] = ()  # the open step's answers, and any that are known ahead
    used: tuple[Answer, ...] = ()  # by the steps finished since the parent
    override: Override | None = None
    corrects: int | None = None  # if it ends the correction of a roll: the node that was in view before


class Keeper(Protocol):
    """Where a fight is stored. If a call raises, the fight stays as it was."""

    def keep(self, added: Sequence[Node], head: Node, tip: Node, left: Sequence[Node]) -> None:
        """Store, all or nothing: new nodes, where the head and tip now are, and a copy of a line `left`."""


class History:
    """`head` is the node in view. `tip` is the end of its line, as far as the timeline goes."""

    def __init__(self, nodes: Iterable[Node], head: int = 0, tip: int = 0) -> None:
        self.nodes = {node.number: node for node in nodes}
        self.head = self.nodes[head]
        self.tip = self.nodes[tip]
        self.keeper: Keeper | None = None

    def line(self, last: Node) -> list[Node]:
        """The nodes from the start of the fight to that one."""
        nodes = [last]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(self.nodes[parent])
        return nodes[::-1]

    @property
    def before(self) -> Node | None:
        """Where undo goes. From a correction, that is the line as it was."""
        if self.head.corrects in self.nodes:
            return self.nodes[self.head.corrects]
        return None if self.head.parent is None else self.nodes[self.head.parent]

    @property
    def after(self) -> Node | None:
        """Where redo goes: along the line, and from its end to a correction that was undone."""
        if self.head is self.tip:
            return next((n for n in reversed(self.nodes.values()) if n.corrects == self.head.number), None)
        return next(node for node in self.line(self.tip) if node.parent == self.head.number)

    def move(self, head: Node) -> None:
        """Undoing a correction, or redoing it, changes to another line, and so moves the tip too."""
        self._keep((), head, self.tip if self._is_on_line(head) else head, ())

    def extend(self, parent: Node, drafts: Sequence[Node]) -> None:
        """Go on from `parent` with these nodes, which have no numbers yet."""
        after = self.after
        if after and list(drafts) == [replace(after, number=0, parent=None, state=drafts[0].state)]:
            self.move(after)  # the same thing done again is a redo
            return
        added = [parent]
        for number, draft in enumerate(drafts, max(self.nodes) + 1):
            added.append(replace(draft, number=number, parent=added[-1].number))
        # The user leaves a line by going back and playing on. A few undone orders are not worth a copy.
        left = self.line(self.tip) if self.tip.segment > self.head.segment else ()
        self._keep(added[1:], added[-1], added[-1], left)

    def _is_on_line(self, node: Node) -> bool:
        return any(each is node for each in self.line(self.tip))

    def _keep(self, added: Sequence[Node], head: Node, tip: Node, left: Sequence[Node]) -> None:
        if self.keeper:
            self.keeper.keep(added, head, tip, left)
        self.nodes.update((node.number, node) for node in added)
        self.head = head
        self.tip = tip
