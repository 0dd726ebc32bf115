"""The user's stored work. All that is stored goes through `Library.apply`."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple, Self

from platformdirs import user_data_path

from db import backups, documents, fights
from db.backups import Backup
from db.documents import Entry, Filter
from db.fights import FightEntry
from db.store import Store, Transaction
from db.text import sort_key
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.library import database_rows
from desktop_app.library.change import Change, Key, Kind, Notice, name_of
from desktop_app.library.database_rows import Unreadable
from desktop_app.library.errors import Stale, reported
from desktop_app.library.files.upgrades import FORMAT
from desktop_app.library.gear_copies import outfitted
from desktop_app.library.nodes.packing import DRAW, LOSS, WIN
from desktop_app.library.shipped import shipped

__all__ = ["Backup", "Entry", "FightEntry", "Filter", "Library", "Tally", "default_path", "restore_backup"]

EVERYTHING = Filter()
_UPGRADED = ("format", str(FORMAT))  # noted among what the library has been given


class Tally(NamedTuple):
    wins: int
    losses: int
    draws: int


def default_path() -> Path:
    named = os.environ.get("TILTYARD_LIBRARY")
    return Path(named).expanduser() if named else user_data_path("Tiltyard", appauthor=False) / "library.db"


def restore_backup(path: Path, backup: Path) -> Path | None:
    """For a library that will not open. Returns where the replaced file is kept."""
    with reported(path):
        return backups.restore(path, backup)


class Library:
    """Whatever fails raises `BadInput`, and changes nothing. Listeners run on the thread that wrote."""

    _store: Store
    _written: bool  # since it was opened

    def __init__(self, path: Path) -> None:
        self.path = path
        self.listeners: list[Callable[[Notice], object]] = []
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()
        if self._written:
            self._written = False
            self._try_to_back_up()

    # Listing, which decodes nothing

    def entries(
        self, kind: Kind, only: Filter = EVERYTHING, limit: int | None = None, offset: int = 0
    ) -> list[Entry]:
        """By name, the best matches first. A view of thousands asks for `count`, and a page at a time."""
        with self.transaction() as sql:
            return documents.entries(sql, kind, only, limit, offset)

    def count(self, kind: Kind, only: Filter = EVERYTHING) -> int:
        with self.transaction() as sql:
            return documents.count(sql, kind, only)

    def position(self, kind: Kind, id: str, only: Filter = EVERYTHING) -> int | None:
        with self.transaction() as sql:
            return documents.position(sql, kind, only, id)

    def tags(self) -> list[str]:
        with self.transaction() as sql:
            return documents.targets(sql, documents.TAG)

    def parties(self) -> list[str]:
        with self.transaction() as sql:
            joined = documents.targets(sql, documents.PARTY)
            with_purses = [entry.id for entry in documents.entries(sql, Kind.PARTY, EVERYTHING)]
        return sorted({*joined, *with_purses}, key=sort_key)

    def bearers(self, gear_id: str) -> list[Entry]:
        return self.entries(Kind.FIGHTER, Filter(carrying=gear_id)) if gear_id else []

    def fights(self) -> list[FightEntry]:
        with self.transaction() as sql:
            return fights.entries(sql, Kind.FIGHT)

    def tally(self, fighter_id: str) -> Tally:
        with self.transaction() as sql:
            found = fights.tally(sql, fighter_id)
        return Tally(*(found.get(result, 0) for result in (WIN, LOSS, DRAW)))

    # Reading

    def fighter(self, id: str) -> Fighter:
        fighter: Fighter = self.item(Kind.FIGHTER, id)
        return fighter

    def gear(self, id: str) -> Gear:
        gear: Gear = self.item(Kind.GEAR, id)
        return gear

    def setup(self, id: str) -> Setup[Any]:
        """With the sheets as they were when it was stored; `edits.with_current_sheets` has today's."""
        setup: Setup[Any] = self.item(Kind.ENCOUNTER, id)
        return setup

    def item(self, kind: Kind, id: str) -> Any:
        (found,) = self.stored([Key(kind, id)]).values()
        if found is None:
            what = "that set of house rules" if kind is Kind.HOUSE_RULES else f"that {kind}"
            raise BadInput(f"{what} is no longer in the library")
        if isinstance(found, Unreadable):
            raise found.fault()
        return found

    def items(self, kind: Kind, ids: Iterable[str]) -> dict[str, Any]:
        """Those of them that exist and can be read."""
        found = self.stored([Key(kind, id) for id in ids])
        return {key.id: item for key, item in found.items() if item and not isinstance(item, Unreadable)}

    def all(self, kind: Kind, only: Filter = EVERYTHING) -> list[Any]:
        """Those that can be read, in order of name."""
        return list(self.items(kind, [entry.id for entry in self.entries(kind, only)]).values())

    def stored(self, keys: Sequence[Key]) -> dict[Key, Any]:
        """The `before` of a change: for each key an item, an `Unreadable`, or None."""
        with self.transaction() as sql:
            return database_rows.load(sql, keys)

    def outfit(self, fighter: Fighter) -> Fighter:
        """A sheet from elsewhere, with its gear as this armory has it."""
        ids = {gear.id for gear in fighter.gear() if gear.id}
        return outfitted(fighter, dict.fromkeys(ids) | self.items(Kind.GEAR, ids))

    # Writing

    def apply(self, change: Change) -> None:
        """Store it in one transaction. Raises `Stale` unless the library still holds its `before`."""
        if not change:
            return
        with self.transaction(write=True) as sql:
            for key, stored in database_rows.load(sql, list(change.after)).items():
                if not database_rows.is_same(stored, change.before[key]):
                    raise Stale(name_of(change.before[key] or stored))
            database_rows.store(sql, change.after)
        self.notify(Notice(frozenset(change.after)))

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Transaction]:
        with reported(self.path), self._store.transaction(write) as sql:
            yield sql
        self._written |= write

    def notify(self, notice: Notice) -> None:
        for listener in list(self.listeners):
            listener(notice)

    def poll(self) -> bool:
        """Tell the listeners if another process has written. It is cheap enough for a timer."""
        with reported(self.path):
            changed = self._store.changed_elsewhere()
        if changed:
            self.notify(Notice(everything=True))
        return changed

    # Backups

    def backups(self) -> list[Backup]:
        """Newest first."""
        return backups.backups(self.path)

    def back_up(self) -> Backup:
        with reported(self.path):
            return backups.back_up(self.path)

    def restore(self, backup: Path) -> Path | None:
        """Returns where the replaced library is kept. Earlier changes can no longer be undone."""
        self._store.close()
        try:
            kept = restore_backup(self.path, backup)
        finally:
            self._open()
        self.notify(Notice(everything=True))
        return kept

    def _open(self) -> None:
        self._written = False
        with reported(self.path):
            self._store = Store(self.path)
        # Closing makes a backup; this one is for an app that is never closed properly.
        yesterday = datetime.now(UTC) - timedelta(days=1)
        if not self._store.is_new and all(backup.made < yesterday for backup in self.backups()):
            self._try_to_back_up()
        self._upgrade_rows()
        self._take_in_shipped()

    def _try_to_back_up(self) -> None:
        with suppress(BadInput):  # a disk with no room for a copy must not lock the user out
            self.back_up()

    def _upgrade_rows(self) -> None:
        """Once for each format, so that what shipped entries gain by it is theirs from then on."""
        with self.transaction() as sql:
            given = documents.already_given(sql)
        if _UPGRADED in given:
            return
        if given:
            with reported(self.path):
                backups.back_up(self.path, backups.Reason.UPGRADE)
        with self.transaction(write=True) as sql:
            database_rows.rewrite(sql)
            documents.note_given(sql, [_UPGRADED])

    def _take_in_shipped(self) -> None:
        with self.transaction() as sql:
            if documents.already_given(sql).issuperset(shipped()):
                return
        with self.transaction(write=True) as sql:
            given = documents.already_given(sql)
            new = [key for key in shipped() if key not in given]
            missing = [key for key, item in database_rows.load(sql, new).items() if item is None]
            database_rows.store(sql, {key: shipped()[key] for key in missing if key.kind is not Kind.FIGHTER})
            sheets = {key: sheet for key in missing if isinstance(sheet := shipped()[key], Fighter)}
            database_rows.store(sql, {key: self.outfit(sheet) for key, sheet in sheets.items()})
            documents.note_given(sql, new)
