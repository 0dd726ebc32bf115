"""Storing, finding and listing documents."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Text,
    bindparam,
    case,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
)

from db.store import Transaction
from db.tables import documents, given, links, portraits
from db.text import folded, sort_key

TAG, PARTY, GEAR, _PORTRAIT = "tag", "party", "gear", "portrait"  # the roles of links
_LISTED = [documents.c[name] for name in ("id", "name", "ruleset", "category", "summary", "tags", "parties")]

# Every keystroke runs these, and building a statement takes longer than running it.
_KIND, _IDS = bindparam("of_kind", type_=Text), bindparam("ids", type_=Text, expanding=True)
_DOCUMENTS = documents.c.kind == _KIND, documents.c.id.in_(_IDS)
_READ = select(*_LISTED, documents.c.portraits, cast(documents.c.body, LargeBinary).label("body")).where(
    *_DOCUMENTS
)
_REMOVE = delete(documents).where(*_DOCUMENTS)
_PUT = insert(documents).prefix_with("OR REPLACE")
_LINKED = select(links).where(links.c.kind == _KIND, links.c.id.in_(_IDS))


@dataclass(frozen=True, slots=True)
class Entry:
    """What a list shows of a document."""

    id: str
    name: str
    ruleset: str
    category: str = ""
    summary: str = ""
    tags: tuple[str, ...] = ()
    parties: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    body: bytes
    portraits: tuple[bytes | None, ...] = ()
    gear: tuple[str, ...] = ()  # the ids that `carrying` finds it by; not read back
    keywords: tuple[str, ...] = ()  # further words that a search finds it by; not read back


@dataclass(frozen=True, slots=True)
class Filter:
    """What is left empty lets everything through."""

    search: str = ""  # each word must occur, literally, in the name, category, tags, parties or keywords
    ruleset: str = ""
    category: str = ""
    tag: str = ""
    party: str = ""
    carrying: str = ""


class _Link(NamedTuple):
    kind: str
    id: str
    role: str
    target: str


def entries(
    sql: Transaction, kind: str, only: Filter, limit: int | None = None, offset: int = 0
) -> list[Entry]:
    query = select(*_LISTED).where(*_matching(kind, only)).order_by(*_order(only))
    return [_entry(row) for row in sql.execute(query.limit(limit).offset(offset))]


def count(sql: Transaction, kind: str, only: Filter) -> int:
    return sql.execute(select(func.count()).select_from(documents).where(*_matching(kind, only))).scalar_one()


def position(sql: Transaction, kind: str, only: Filter, id: str) -> int | None:
    """Its index among `entries`, or None if it is not among them."""
    listed, order = tuple(_matching(kind, only)), _order(only)
    own = sql.execute(select(*order).where(*listed, documents.c.id == id)).first()
    return sql.scalar(select(func.count()).where(*listed, tuple_(*order) < tuple(own))) if own else None


def targets(sql: Transaction, role: str) -> list[str]:
    return sorted(sql.scalars(select(links.c.target).where(links.c.role == role).distinct()), key=sort_key)


def read(sql: Transaction, kind: str, ids: Sequence[str]) -> dict[str, Row]:
    found: list[Any] = []
    for some in _batches(ids):
        found += sql.execute(_READ, {"of_kind": kind, "ids": some}).all()
    pictures: dict[str, bytes] = {}
    for some in _batches(list({digest for row in found for digest in row.portraits if digest})):
        pictures.update(
            (d, data) for d, data in sql.execute(select(portraits).where(portraits.c.digest.in_(some)))
        )
    return {row.id: Row(_entry(row), row.body, tuple(map(pictures.get, row.portraits))) for row in found}


def write(sql: Transaction, kind: str, gone: Sequence[str], rows: Collection[Row]) -> None:
    """Delete the documents `gone`, and add or replace `rows`."""
    pictures = {data for row in rows for data in row.portraits if data}
    digests = {data: _digest(data) for data in pictures}
    old: set[_Link] = set()
    for some in _batches([*gone, *(row.entry.id for row in rows)]):
        old.update(_Link(*each) for each in sql.execute(_LINKED, {"of_kind": kind, "ids": some}))
    new = {link for row in rows for link in _links(kind, row, digests)}
    for some in _batches(gone):
        sql.execute(_REMOVE, {"of_kind": kind, "ids": some})
    if rows:
        sql.execute(_PUT, [_columns(kind, row, digests) for row in rows])
    if new != old:
        _relink(sql, old - new, new - old, {digest: data for data, digest in digests.items()})


@lru_cache(maxsize=2)  # each stroke on a map stores the same large picture again
def _digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def _relink(sql: Transaction, cut: set[_Link], made: set[_Link], pictures: dict[str, bytes]) -> None:
    """A portrait is kept for as long as anything links to it."""
    if cut:
        same = (column == bindparam(f"its_{column.name}") for column in links.c)
        named = [{f"its_{name}": value for name, value in link._asdict().items()} for link in cut]
        sql.execute(delete(links).where(*same), named)
    if made:
        sql.execute(insert(links), [link._asdict() for link in made])
    if added := {link.target for link in made if link.role == _PORTRAIT}:
        stored = [{"digest": digest, "data": pictures[digest]} for digest in added]
        sql.execute(insert(portraits).prefix_with("OR IGNORE"), stored)
    if dropped := [{"old": link.target} for link in cut if link.role == _PORTRAIT]:
        in_use = exists().where(links.c.role == _PORTRAIT, links.c.target == bindparam("old"))
        sql.execute(delete(portraits).where(portraits.c.digest == bindparam("old"), ~in_use), dropped)


def already_given(sql: Transaction) -> set[tuple[str, str]]:
    return {(kind, id) for kind, id in sql.execute(select(given))}


def note_given(sql: Transaction, keys: Iterable[tuple[str, str]]) -> None:
    for kind, id in keys:
        sql.execute(insert(given).prefix_with("OR IGNORE"), {"kind": kind, "id": id})


def _entry(row: Any) -> Entry:
    id, name, ruleset, category, summary, tags, parties, *_ = row
    return Entry(id, name, ruleset, category, summary, tuple(tags), tuple(parties))


def _columns(kind: str, row: Row, digests: dict[bytes, str]) -> dict[str, Any]:
    entry = row.entry
    return {column.name: getattr(entry, column.name) for column in _LISTED} | {
        "kind": kind,
        "sort": sort_key(entry.name),
        "search": folded(" ".join((entry.name, entry.category, *entry.tags, *entry.parties, *row.keywords))),
        "portraits": [data and digests[data] for data in row.portraits],
        "body": row.body,
    }


def _links(kind: str, row: Row, digests: dict[bytes, str]) -> Iterator[_Link]:
    pictures = tuple(digests[data] for data in row.portraits if data)
    roles = {TAG: row.entry.tags, PARTY: row.entry.parties, GEAR: row.gear, _PORTRAIT: pictures}
    return (_Link(kind, row.entry.id, role, target) for role, some in roles.items() for target in some)


def _matching(kind: str, only: Filter) -> Iterator[ColumnElement[bool]]:
    yield documents.c.kind == kind
    # Pasting a page into the search box must not outgrow SQLite's limit on a query.
    for word in folded(only.search).split()[:100]:
        yield func.instr(documents.c.search, word) > 0
    for column, wanted in ((documents.c.ruleset, only.ruleset), (documents.c.category, only.category)):
        if wanted:
            yield column == wanted
    for role, target in ((TAG, only.tag), (PARTY, only.party), (GEAR, only.carrying)):
        if target:
            linked = select(links.c.id).where(links.c.role == role, links.c.target == target)
            yield documents.c.id.in_(linked)


def _order(only: Filter) -> tuple[ColumnElement[Any], ...]:
    """By name; but first the very name that is searched for, and then the names that hold it."""
    name = documents.c.sort
    if not (wanted := sort_key(only.search).strip()):
        return name, documents.c.id
    place = func.instr(name, wanted)
    return case((name == wanted, 0), (place == 1, 1), (place > 1, 2), else_=3), name, documents.c.id


def _batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """SQLite limits the parameters of one statement."""
    return (ids[start : start + 500] for start in range(0, len(ids), 500))
