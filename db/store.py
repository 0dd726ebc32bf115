"""An open library file, and its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

import msgspec
from sqlalchemy import Connection, StaticPool, create_engine

from db import backups, files, tables
from db.errors import Corrupt, StorageError, explained

Transaction = Connection


class Store:
    """Any thread may use it, one at a time."""

    def __init__(self, path: Path) -> None:
        with explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self.is_new = not path.exists()
            if self.is_new or files.examine(path) < tables.REVISION:
                _upgrade(path, self.is_new)
            self._engine = create_engine(
                "sqlite://",
                creator=lambda: files.connect(path),
                poolclass=StaticPool,
                json_deserializer=_list_in,
            )
            self._connection = self._engine.connect()
            # With a write-ahead log a commit survives a crash, yet no keystroke waits for the disk.
            self._connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            self._connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
            self._connection.commit()
        self._lock = RLock()
        self._seen = self._data_version()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Transaction]:
        """All or nothing. One begun inside another is a part of it."""
        with self._lock, explained():
            if self._connection.in_transaction():
                yield self._connection
                return
            with self._connection.begin():
                self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield self._connection

    def changed_elsewhere(self) -> bool:
        """Whether another process has written since this was last asked."""
        seen, self._seen = self._seen, self._data_version()
        return seen != self._seen

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._engine.dispose()

    def _data_version(self) -> int:
        with self.transaction() as sql:
            return int(sql.exec_driver_sql("PRAGMA data_version").scalar_one())


def _list_in(text: str) -> list[str | None]:
    """Every JSON column holds a list. One that is spoilt must not stop a whole listing."""
    try:
        return msgspec.json.decode(text, type=list[str | None])
    except (ValueError, TypeError):
        return []


def _upgrade(path: Path, is_new: bool) -> None:
    """Migrate a copy and swap it in, since a failed migration can leave half of its tables behind."""
    from db.migrate import migrate

    with files.draft(backups.folder_of(path)) as draft:
        revision = files.examine(path)  # again, now that no other process can be doing this
        if revision == tables.REVISION:
            return
        if revision:
            backups.keep_copy(path, backups.Reason.UPGRADE, draft)
            files.copy(path, draft)
        elif not is_new and backups.backups(path):
            raise Corrupt("the file is empty")
        try:
            with explained():
                migrate(draft)
        except Exception as error:
            raise StorageError(f"the library could not be upgraded, and is unchanged: {error}") from error
        files.copy(draft, path)
