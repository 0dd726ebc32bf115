"""Trouble with the library itself, rather than with what was put into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from db.backups import Backup, newest_good
from db.errors import Corrupt, StorageError
from desktop_app.core.errors import BadInput


class Stale(BadInput):
    """A write was refused, because it would have overwritten a newer one."""

    def __init__(self, name: str) -> None:
        super().__init__(f"“{name}” has been changed elsewhere in the meantime, so this was not stored")


class DamagedLibrary(BadInput):
    """`backup` is the newest good one, for `restore_backup`."""

    def __init__(self, path: Path, detail: str) -> None:
        self.path = path
        self.backup: Backup | None = newest_good(path)
        offer = "There is no good backup."
        if self.backup:
            when = f"{self.backup.made.astimezone():%Y-%m-%d %H:%M}"
            offer = f"The newest good backup, of {when}, is {self.backup.path}"
        super().__init__(f"the library is damaged ({detail}), and has been left as it is. {offer}", str(path))


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except Corrupt as error:
        raise DamagedLibrary(path, str(error)) from error
    except StorageError as error:
        raise BadInput(str(error), str(path)) from error
