"""The rows of cells in a CSV, TSV, xlsx or ods file."""

import csv
import re
import zlib
from collections.abc import Callable, Iterator
from functools import reduce
from io import BytesIO, StringIO
from itertools import chain, islice
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.library.files.reading import check_size

Rows = list[list[str]]

HEAD = 100  # the header is looked for among so many rows
_TOO_LARGE = f"a sheet may have at most {limits.SHEET_ROWS:,} rows and {limits.SHEET_CELLS:,} cells"
_DAMAGED = "it is not a whole xlsx or ods workbook"


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def delimited(text: str, fit: Callable[[list[str]], int]) -> Rows:
    """Split at whichever separator gives the row that `fit` likes best as a header."""
    csv.field_size_limit(limits.FILE_BYTES)

    def best_fit(separator: str) -> int:
        reader = csv.reader(
            StringIO(text[:1_000_000], newline=""), delimiter=separator, skipinitialspace=True
        )
        return max(map(fit, islice(reader, HEAD)), default=0)

    separator = max(",;\t|", key=best_fit)
    rows: Rows = []
    cells = 0
    try:
        for row in csv.reader(
            StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        ):
            rows.append(row)
            cells += len(row)
            check_extent(len(rows), cells)
    except csv.Error:
        raise BadInput(
            "a cell that opens with a quotation mark must end with one", f"row {len(rows) + 1}"
        ) from None
    return rows


def sheets(data: bytes) -> dict[str, Rows]:
    """By name, leaving out those with nothing in them."""
    if not data.startswith(b"PK"):
        raise BadInput("it is an old xls workbook, or has a password; save it as plain xlsx, ods or CSV")
    _check_archive(data)
    try:
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            found = {}
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name)
                if sheet.end:
                    check_extent(sheet.end[0] + 1, (sheet.end[0] + 1) * (sheet.end[1] + 1))
                    found[name] = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            return found
    except PasswordError:
        raise BadInput("the workbook has a password; save a copy without one") from None
    except CalamineError:
        raise BadInput(_DAMAGED) from None


def letters(index: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # the digits that a spreadsheet shows, without a formula's rounding error
    return str(cell)


def check_extent(rows: int, cells: int) -> None:
    if rows > limits.SHEET_ROWS or cells > limits.SHEET_CELLS:
        raise BadInput(_TOO_LARGE)


def _check_archive(data: bytes) -> None:
    """The reader sets aside memory for every cell up to the farthest, so look before it does."""
    for xml in _members(data):
        height = width = 0
        for row, column in chain(_xlsx_cells(xml), _ods_cells(xml)):
            height, width = max(height, row), max(width, column)
            check_extent(height, height * width)


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    # A cell that is only formatted closes itself, and takes no memory.
    for found in re.finditer(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})([0-9]{1,18})"[^<>]*(?<!/)>', xml):
        yield int(found[2]), reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, found[1], 0)


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for found in re.finditer(rb"<table:(table|table-row|(?:covered-)?table-cell)([ />][^<>]*)", xml):
        repeated = re.search(rb'-repeated="([0-9]{1,18})"', found[2])
        times = int(repeated[1]) if repeated else 1
        if found[1] == b"table":
            row = 0
        elif found[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value-type" in found[2]:
                yield row, column


def _members(data: bytes) -> Iterator[bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            yield from (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput(_DAMAGED) from None
