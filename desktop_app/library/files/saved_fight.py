"""A fight as it is filed. Outside the app it is an opaque block, with a version of its own."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Self

from msgspec import DecodeError, Meta, Struct, msgpack

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Id, Name, Record
from desktop_app.fight.encounter import Setup
from desktop_app.fight.history import History, Node, unpacked
from desktop_app.fight.state import Outcome
from desktop_app.rulesets.registry import AnyFighter

WIN, LOSS, DRAW = "win", "loss", "draw"


class Progress(Record, frozen=True):
    played: Annotated[datetime, Meta(tz=True)]
    head: int
    tip: int
    nodes: tuple[bytes, ...]  # packed

    @classmethod
    def of(cls, line: Sequence[Node]) -> Self:
        last = line[-1].number
        return cls(datetime.now(UTC), last, last, tuple(node.packed() for node in line))

    def history(self) -> History:
        history = History(map(unpacked, self.nodes), self.head, self.tip)
        if (
            len(history.nodes) < len(self.nodes)
            or not 0 <= min(history.nodes) <= max(history.nodes) == self.tip
        ):
            raise BadInput("the saved fight is damaged (its history is out of order)")
        return history


class SavedFight(Record, frozen=True, kw_only=True):
    version: int
    id: Id
    name: Name
    counts: bool  # towards its fighters' records
    carried: bool = False  # what it left has been written on their sheets
    setup: Setup[AnyFighter]
    progress: Progress | None = None  # none in a change that leaves the play alone, such as a new name


class _Sheet(Struct):
    id: str = ""


class _Combatant(Struct):
    side: str
    sheet: _Sheet


class Glance(Struct):
    """The little of a saved state that lists and records need, whatever its ruleset."""

    combatants: dict[str, _Combatant]
    segment: int = 1
    outcome: Outcome | None = None

    def results(self) -> dict[str, str]:
        """By fighter's id. One who stood on both the winning and a losing side gets none."""
        if not self.outcome:
            return {}
        winner = self.outcome.winner
        found: dict[str, set[str]] = {}
        for each in self.combatants.values():
            result = DRAW if winner is None else WIN if each.side == winner else LOSS
            found.setdefault(each.sheet.id, set()).add(result)
        return {id: results.pop() for id, results in found.items() if id and len(results) == 1}


def glance(node: Node) -> Glance:
    try:
        return msgpack.decode(node.state, type=Glance)
    except (DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"the saved fight is damaged ({error})") from None
