"""Trouble with the library itself, rather than with what was put into it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from db.backups import Backup, newest_good
from db.errors import Corrupt, StorageError
from desktop_app.core.errors import BadInput


class Faults(BadInput):
    """All that is wrong with a file, so that it can be mended in one go."""

    SHOWN = 20

    def __init__(self, faults: Sequence[BadInput], place: str = "") -> None:
        self.faults = faults
        lines = [str(fault) for fault in faults[: self.SHOWN]]
        lines += [f"and {len(faults) - self.SHOWN} more"] if len(faults) > self.SHOWN else []
        super().__init__("\n  ".join([f"{len(faults)} faults:", *lines]) if lines[1:] else lines[0], place)

    def within(self, outer: str) -> "Faults":
        return Faults(self.faults, f"{outer}: {self.place}" if self.place else outer)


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
