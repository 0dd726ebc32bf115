"""Taking things out of the library, as a Tiltyard file or a spreadsheet."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.encounter import Setup
from desktop_app.library.change import Item, Key, Kind, document_of
from desktop_app.library.database_rows import Unreadable
from desktop_app.library.edits import with_current_sheets
from desktop_app.library.files.document import document_bytes
from desktop_app.library.library import Library
from desktop_app.library.spreadsheets.spreadsheet import csv_bytes

SEPARATORS = {".csv": ",", ".tsv": "\t"}


class Export(Struct, frozen=True):
    data: bytes
    items: tuple[Item, ...]
    left_out: tuple[str, ...]  # why each unreadable record is not in it


def everything(library: Library, kinds: Iterable[Kind] = Kind) -> list[Key]:
    return [Key(kind, entry.id) for kind in kinds for entry in library.entries(kind)]


def export(library: Library, keys: Sequence[Key], suffix: str = ".json") -> Export:
    """`suffix` is that of the file's name. A spreadsheet holds only gear and fighters, without portraits."""
    stored = library.stored(keys).values()
    items = tuple(item for item in stored if item and not isinstance(item, Unreadable))
    left_out = tuple(str(item.fault()) for item in stored if isinstance(item, Unreadable))
    if not any(key.kind is Kind.FIGHTER for key in keys):
        # With no roster beside it to follow, an encounter must take today's sheets along.
        items = tuple(
            with_current_sheets(library, each) if isinstance(each, Setup) else each for each in items
        )
    suffix = suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise BadInput("spreadsheets are written as .csv, which Excel and LibreOffice open")
    if suffix not in SEPARATORS:
        return Export(document_bytes(document_of(items)), items, left_out)
    records = [item for item in items if isinstance(item, Fighter | Gear)]
    if len(records) < len(items):
        raise BadInput("a spreadsheet holds only gear and fighters; write encounters and fights as .json")
    return Export(csv_bytes(records, SEPARATORS[suffix]), items, left_out)
