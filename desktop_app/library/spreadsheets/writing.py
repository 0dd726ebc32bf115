"""Gear and rosters written as spreadsheets: a header, and then a row for each."""

import csv
import re
from collections.abc import Sequence
from io import BytesIO, StringIO

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.spreadsheets import cell_text, workbooks
from desktop_app.library.spreadsheets.columns import FIGHTER, columns_of, in_full

_CELL_LENGTH = 32_767
_FIRST, _LAST = ("Name", "Ruleset", "Category"), ("Tags", "Parties", "Notes", "Origin", "Id", "Gear details")


def csv_bytes(records: Sequence[Fighter | Gear], separator: str = ",") -> bytes:
    """With a byte order mark, without which Excel garbles all but English."""
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(map(cell_text.guarded, row) for row in _rows(records))
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(records: Sequence[Fighter | Gear]) -> bytes:
    """Each cell has its type, so no text is taken for a formula, an error or a date."""
    from openpyxl import Workbook  # slow to load
    from openpyxl.cell import WriteOnlyCell

    header, *rows = _rows(records)
    for row in rows:
        if any(len(_escaped(text)) > _CELL_LENGTH for text in row):
            raise BadInput(f"“{row[0]}” has more than a cell of a workbook holds; write it as .csv or .json")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Tiltyard")
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 28

    def cell(heading: str, text: str) -> object:
        is_number = re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", text) and f"{float(text):.15g}" == text
        if not text or (is_number and heading not in _FIRST + _LAST):
            return float(text) if text else None
        made = WriteOnlyCell(sheet, _escaped(text))
        made.data_type, made.number_format = "s", "@"
        return made

    for row in (header, *rows):
        sheet.append(list(map(cell, header, row)))
    book.save(out := BytesIO())
    return out.getvalue()


def _escaped(text: str) -> str:
    """Guarded only where an import would trim it, and with what XML cannot hold written as Excel does."""
    text = text if cell_text.unguarded(text) == text else cell_text.guarded(text)
    return re.sub(
        r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)", lambda odd: f"_x{ord(odd[0]):04X}_", text
    )


def _rows(records: Sequence[Fighter | Gear]) -> list[list[str]]:
    rows = [_written(record) for record in records]
    found = dict.fromkeys(heading for row in rows for heading in row)
    header = [*_FIRST, *(h for h in found if h not in _FIRST + _LAST), *(h for h in _LAST if h in found)]
    workbooks.check_extent(len(rows) + 1, (len(rows) + 1) * len(header))
    return [header, *([row.get(heading, "") for heading in header] for row in rows)]


def _written(record: Fighter | Gear) -> dict[str, str]:
    row = {"Ruleset": record.ruleset, "Category": record.category if isinstance(record, Gear) else FIGHTER}
    plain = in_full(record)
    details: dict[str, tuple[Gear, ...]] = {}
    for column in columns_of(type(record)):
        value = column.value_in(plain)
        if column.holds and value:
            # The names are for people. The details let the row stand alone, in any library.
            held = getattr(record, column.path[0])
            details[column.path[0]] = held = held if isinstance(held, tuple) else (held,)
            row[column.heading] = cell_text.written_names(tuple(gear.name for gear in held))
        else:
            row[column.heading] = cell_text.written(value, column.shape)
    return row | ({"Gear details": cell_text.as_json(details)} if details else {})
