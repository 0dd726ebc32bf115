"""Gear and rosters as spreadsheets: a header, and then a row for each."""

import csv
from collections.abc import Iterable, Sequence
from functools import cache
from io import StringIO

from desktop_app.core.checking import suggestion
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.errors import Faults
from desktop_app.library.files.reading import as_text
from desktop_app.library.library import Library
from desktop_app.library.spreadsheets import cell_text, workbooks
from desktop_app.library.spreadsheets.columns import FIGHTER, columns_of, headings_of, in_full, key_of_heading
from desktop_app.library.spreadsheets.row_reader import (
    CATEGORY,
    DETAILS,
    KINDS,
    RULESET,
    Armory,
    Cell,
    SheetRow,
)

_FIRST, _LAST = ("Name", "Ruleset", "Category"), ("Tags", "Parties", "Notes", "Origin", "Id", "Gear details")


def csv_bytes(records: Sequence[Fighter | Gear], separator: str = ",") -> bytes:
    """With a byte order mark, without which Excel garbles all but English."""
    rows = [_written(record) for record in records]
    found = dict.fromkeys(heading for row in rows for heading in row)
    header = [*_FIRST, *(h for h in found if h not in _FIRST + _LAST), *(h for h in _LAST if h in found)]
    workbooks.check_extent(len(rows) + 1, (len(rows) + 1) * len(header))
    text = StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(header)
    writer.writerows([cell_text.guarded(row.get(heading, "")) for heading in header] for row in rows)
    return text.getvalue().encode("utf-8-sig")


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


def read_spreadsheet(data: bytes, library: Library) -> tuple[list[Fighter | Gear], list[str]]:
    """Its records, and remarks on what was passed over. Raises `Faults`, with all that it can find."""
    sheets = (
        workbooks.sheets(data)
        if workbooks.is_workbook(data)
        else {"": workbooks.delimited(as_text(data), _fit)}
    )
    with_header = {name: rows for name, rows in sheets.items() if any(map(_fit, rows[: workbooks.HEAD]))}
    if not with_header:
        raise BadInput(
            "it has no header: a row of column names with “Name” among them, such as Name,Kg,Combat,Damage"
        )
    faults: list[BadInput] = []
    rows = [
        row
        for name, table in with_header.items()
        for row in _rows(table, f"sheet “{name}”, " if len(sheets) > 1 else "", faults)
    ]
    armory, records, failed = Armory(library), {}, {}
    # Gear comes first, so that a fighter can carry what the same file brings.
    for index, row in sorted(enumerate(rows), key=lambda each: each[1].may_be_fighter):
        try:
            records[index] = record = row.record(library, armory)
            if isinstance(record, Gear):
                armory.add(record)
        except Faults as found:
            failed[index] = found.faults
    if faults := faults + [fault for index in sorted(failed) for fault in failed[index]]:
        raise Faults(faults)
    remarks = [
        f"Sheet “{name}” has no “Name” column, and was left out."
        for name in sheets
        if name not in with_header
    ]
    return [records[index] for index in sorted(records)], remarks


@cache
def _known() -> frozenset[str]:
    return frozenset(
        (RULESET, CATEGORY, DETAILS, *(key for kind in KINDS.values() for key in headings_of(kind)))
    )


def _fit(row: Iterable[str]) -> int:
    """How much a row looks like the header."""
    keys = {key_of_heading(cell[:100]) for cell in row}
    return len(keys & _known()) if "name" in keys else 0


def _rows(table: workbooks.Rows, sheet: str, faults: list[BadInput]) -> list[SheetRow]:
    start = max(range(min(len(table), workbooks.HEAD)), key=lambda index: _fit(table[index]))
    # Above the best header there may be a lesser one, with a table of its own.
    start = next(index for index in range(start + 1) if _fit(table[index]) >= min(2, _fit(table[start])))
    header: list[str] = []
    found = []
    for number, row in enumerate(table[start:], start + 1):
        texts = [cell_text.unguarded(cell) for cell in row]
        place = f"{sheet}row {number}"
        if not header or (_fit(texts) >= 2 and _fit(texts) * 2 > sum(map(bool, texts))):
            header, keys = texts, _keys(texts, place, faults)
        elif any(texts):
            texts += [""] * (len(header) - len(texts))
            for index, text in enumerate(texts):
                if text and not (index < len(header) and header[index]):
                    cause = f"“{text}” is under no heading; is there a separator too many in this row?"
                    faults.append(BadInput(cause, f"{place}, column {workbooks.letters(index)}"))
                    break
            else:
                named = {
                    key: Cell(texts[i], f"{place}, column {_column(header, i)}") for key, i in keys.items()
                }
                found.append(SheetRow(named, place))
    return found


def _keys(header: list[str], place: str, faults: list[BadInput]) -> dict[str, int]:
    keys: dict[str, int] = {}
    for index, heading in enumerate(header):
        key, where = key_of_heading(heading), f"{place}, column {workbooks.letters(index)}"
        if key in keys:
            faults.append(BadInput(f"the column “{heading}” is there twice", where))
        elif key in _known():
            keys[key] = index
        elif heading:
            faults.append(BadInput(f"unknown column “{heading}”{suggestion(heading, _headings())}", where))
    return keys


def _column(header: list[str], index: int) -> str:
    return f"{workbooks.letters(index)} ({header[index]})"


def _headings() -> list[str]:
    columns = [column for kind in KINDS.values() for column in columns_of(kind)]
    return [RULESET, CATEGORY, *(name.lower() for each in columns for name in (each.heading, *each.parts))]
