"""Taking things out of the library, as a Tiltyard file or a spreadsheet."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.library.change import Item, Key, Kind, document_of
from desktop_app.library.database_rows import Unreadable
from desktop_app.library.edits import with_current_sheets
from desktop_app.library.files.document import document_bytes
from desktop_app.library.library import Library
from desktop_app.library.spreadsheets.writing import csv_bytes, xlsx_bytes

SPREADSHEETS: dict[str, Callable[[Sequence[Fighter | Gear]], bytes]] = {
    ".csv": csv_bytes,
    ".tsv": partial(csv_bytes, separator="\t"),
    ".xlsx": xlsx_bytes,
}
_IN_PARTS = "export it in parts, by selecting them or with --only"


class Export(Struct, frozen=True):
    data: bytes
    items: tuple[Item, ...]
    left_out: tuple[str, ...]  # why each unreadable record is not in it


def everything(library: Library, kinds: Iterable[Kind] = Kind) -> list[Key]:
    return [Key(kind, entry.id) for kind in kinds for entry in library.entries(kind)]


def export(library: Library, keys: Sequence[Key], suffix: str = ".json") -> Export:
    """`suffix` is that of the file's name. A spreadsheet holds only gear and fighters, without portraits.

    What an import would refuse as too large is refused here.
    """
    stored = library.stored(keys).values()
    items = tuple(item for item in stored if item and not isinstance(item, Unreadable))
    left_out = tuple(str(item.fault()) for item in stored if isinstance(item, Unreadable))
    items = tuple(with_current_sheets(library, each) if isinstance(each, Setup) else each for each in items)
    suffix = suffix.lower()
    if suffix in (".xls", ".ods"):
        raise BadInput("spreadsheets are written as .xlsx or .csv, which Excel and LibreOffice open")
    data = _table(items, suffix) if suffix in SPREADSHEETS else document_bytes(document_of(items))
    if len(data) > limits.FILE_BYTES:
        size = f"{len(data) // 10**6} MB, and an import takes at most {limits.FILE_BYTES // 10**6} MB"
        raise BadInput(f"the file would have {size}; {_IN_PARTS}")
    return Export(data, items, left_out)


def _table(items: Sequence[Item], suffix: str) -> bytes:
    records = [item for item in items if isinstance(item, Fighter | Gear)]
    if len(records) < len(items):
        raise BadInput("a spreadsheet holds only gear and fighters; write anything else as .json")
    try:
        return SPREADSHEETS[suffix](records)
    except BadInput as fault:
        if ";" in fault.cause:  # it has advice of its own
            raise
        raise BadInput(f"{fault.cause}; {_IN_PARTS}") from None
