"""A fight as it is filed. Outside the app it is an opaque block, with a version of its own."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Id, Name, Record
from desktop_app.fight.encounter import Setup
from desktop_app.library.nodes.packing import by_number, glance
from desktop_app.rulesets.registry import AnyFighter


class Progress(Record, frozen=True):
    played: Annotated[datetime, Meta(tz=True)]
    head: int
    tip: int
    nodes: tuple[bytes, ...]  # packed


class SavedFight(Record, frozen=True, kw_only=True):
    version: int
    id: Id
    name: Name
    counts: bool  # towards its fighters' records
    carried: bool = False  # what it left has been written on their sheets
    setup: Setup[AnyFighter]
    progress: Progress | None = None  # none in a change that leaves the play alone, such as a new name

    def nodes(self) -> dict[int, bytes]:
        """By number. Raises `BadInput` unless they are a whole history, whose tip can be read."""
        if self.progress is None:
            raise BadInput("“progress” is missing")
        nodes = by_number(self.progress.nodes, self.progress.head, self.progress.tip)
        glance(nodes[self.progress.tip], self.setup.ruleset)
        return nodes
