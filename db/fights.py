"""Storing fights: nodes are only ever added, and one row says how far each fight has come."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import delete, func, insert, select

from db.store import Transaction
from db.tables import documents, fights, nodes, results


@dataclass(frozen=True)
class Summary:
    played: datetime
    head: int
    tip: int
    segment: int
    over: bool
    winner: str | None


@dataclass(frozen=True)
class FightEntry:
    """What a list shows of a fight. Its segment and outcome are those at the end of its line."""

    id: str
    name: str
    ruleset: str
    summary: str
    played: datetime
    segment: int
    over: bool
    winner: str | None


def entries(sql: Transaction, kind: str) -> list[FightEntry]:
    """The last played comes first."""
    named = [documents.c[name] for name in ("id", "name", "ruleset", "summary")]
    query = select(*named, fights.c.played, fights.c.segment, fights.c.over, fights.c.winner)
    query = query.join(fights, fights.c.id == documents.c.id).where(documents.c.kind == kind)
    rows: Iterable[Any] = sql.execute(query.order_by(fights.c.played.desc()))
    return [FightEntry(**row._asdict() | {"played": datetime.fromisoformat(row.played)}) for row in rows]


def summary(sql: Transaction, id: str) -> Summary | None:
    row = sql.execute(select(fights).where(fights.c.id == id)).first()
    if row is None:
        return None
    return Summary(datetime.fromisoformat(row.played), row.head, row.tip, row.segment, row.over, row.winner)


def read_nodes(sql: Transaction, id: str, first: int = 0) -> dict[int, bytes]:
    query = select(nodes.c.number, nodes.c.data).where(nodes.c.fight == id, nodes.c.number >= first)
    return {row.number: row.data for row in sql.execute(query.order_by(nodes.c.number))}


def advance(
    sql: Transaction, id: str, now: Summary, added: Mapping[int, bytes], outcomes: Mapping[str, str]
) -> None:
    """`outcomes` has a result for each fighter's id, and takes the place of the fight's earlier ones."""
    played = now.played.astimezone(UTC).isoformat(timespec="microseconds")
    sql.execute(insert(fights).prefix_with("OR REPLACE"), asdict(now) | {"id": id, "played": played})
    if added:
        sql.execute(insert(nodes), [{"fight": id, "number": n, "data": data} for n, data in added.items()])
    sql.execute(delete(results).where(results.c.fight == id))
    if outcomes:
        sql.execute(insert(results), [{"fight": id, "fighter": f, "result": r} for f, r in outcomes.items()])


def remove(sql: Transaction, id: str) -> None:
    for column in (fights.c.id, nodes.c.fight, results.c.fight):
        sql.execute(delete(column.table).where(column == id))


def tally(sql: Transaction, fighter: str) -> dict[str, int]:
    query = select(results.c.result, func.count()).where(results.c.fighter == fighter)
    return {row[0]: row[1] for row in sql.execute(query.group_by(results.c.result))}
