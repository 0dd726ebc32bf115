"""What the user has said about a set of headings, for the next table that has them."""

import hashlib

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QSettings

from desktop_app.library.spreadsheets.headings import KINDS
from desktop_app.library.spreadsheets.table import Choices, Table


def recall(settings: QSettings, table: Table) -> Choices:
    try:
        kept = msgspec.json.decode(str(settings.value(_key(table), "{}")), type=Choices)
    except msgspec.DecodeError:
        return Choices()
    if kept.category and (kept.ruleset, kept.category) not in KINDS:
        return Choices()
    order = dict(enumerate(_order(table)))
    return replace(kept, columns={order[at]: each for at, each in kept.columns.items() if at in order})


def remember(settings: QSettings, table: Table, choices: Choices) -> None:
    order = _order(table)
    kept = replace(choices, columns={order.index(at): each for at, each in choices.columns.items()})
    if kept == Choices():
        settings.remove(_key(table))
    else:
        settings.setValue(_key(table), msgspec.json.encode(kept).decode())


def _order(table: Table) -> list[int]:
    """Its columns by heading, so that the same ones in another order are the same set."""
    return sorted(range(len(table.headings)), key=lambda at: table.headings[at].casefold())


def _key(table: Table) -> str:
    headings = "\n".join(table.headings[at].casefold() for at in _order(table))
    return f"tables/{hashlib.sha256(headings.encode()).hexdigest()[:16]}"
