"""Reading tables into fighters and gear, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.library.errors import Faults
from desktop_app.library.library import Library
from desktop_app.library.spreadsheets import workbooks
from desktop_app.library.spreadsheets.armory import Armory
from desktop_app.library.spreadsheets.finding import NO_HEADER, tables_in
from desktop_app.library.spreadsheets.guessing import Layout, kept_as_notes, layout_of
from desktop_app.library.spreadsheets.headings import REMARK, SKIP
from desktop_app.library.spreadsheets.row_reader import Sheet, SheetRow
from desktop_app.library.spreadsheets.table import Choices, Doubt, Question, Table


@dataclass
class Outcome:
    """Of one table. Its rows are told by their positions."""

    layout: Layout
    sheets: dict[int, Sheet] = field(default_factory=dict)
    faults: dict[int, list[BadInput]] = field(default_factory=dict)
    doubts: dict[str, BadInput] = field(default_factory=dict)  # by `Question`: what holds up the whole table


@dataclass
class Reading:
    outcomes: list[Outcome]
    remarks: list[str]

    @property
    def sheets(self) -> list[Sheet]:
        return [each.sheets[row] for each in self.outcomes for row in sorted(each.sheets)]

    @property
    def records(self) -> list[Fighter | Gear]:
        return [sheet.record for sheet in self.sheets]

    @property
    def faults(self) -> list[BadInput]:
        return [fault for each in self.outcomes for row in sorted(each.faults) for fault in each.faults[row]]

    @property
    def doubts(self) -> list[BadInput]:
        return [doubt for each in self.outcomes for doubt in each.doubts.values()]


def read_spreadsheet(
    data: bytes, library: Library, choices: Choices | None = None, skip_faults: bool = False
) -> Reading:
    """Raises `Faults`, with all that it can find. A doubt is never skipped, since it is about every row."""
    tables, remarks = tables_in(data)
    reading = read_tables(tables, [choices or Choices()] * len(tables), library)
    if reading.doubts or (reading.faults and not (skip_faults and reading.sheets)):
        raise Faults(reading.doubts + ([] if skip_faults and reading.doubts else reading.faults))
    reading.remarks[:0] = remarks
    return reading


def read_tables(
    tables: Sequence[Table], choices: Sequence[Choices], library: Library, is_metric: bool = True
) -> Reading:
    reading = Reading([], [])
    rows = []
    for table, chosen in zip(tables, choices, strict=True):
        reading.outcomes.append(outcome := Outcome(layout_of(table, chosen, is_metric)))
        outcome.doubts = _doubts(table, outcome.layout)
        if not outcome.doubts:
            rows += [(outcome, index, SheetRow(row, outcome.layout)) for index, row in enumerate(table.rows)]
        if kept := kept_as_notes(table, outcome.layout):
            reading.remarks.append(f"Kept as notes: {', '.join(kept)}.")
    armory = Armory(library)
    # Gear comes first, so that a fighter can carry what the same file brings.
    for outcome, index, row in sorted(rows, key=lambda each: each[2].may_be_fighter):
        try:
            outcome.sheets[index] = sheet = row.sheet(library, armory)
            if isinstance(sheet.record, Gear):
                armory.add(sheet.record)
        except Faults as found:
            for fault in found.faults:
                if isinstance(fault, Doubt):
                    outcome.doubts.setdefault(fault.question, fault)
                else:
                    outcome.faults.setdefault(index, []).append(fault)
    reading.remarks += _marks(reading.sheets)
    return reading


def _doubts(table: Table, layout: Layout) -> dict[str, BadInput]:
    if "name" not in layout.meanings:
        return {Question.NAME: BadInput(NO_HEADER)}
    for index, meaning in enumerate(layout.meanings):
        if meaning not in (REMARK, SKIP) and meaning in layout.meanings[:index]:
            place = f"{table.place}, column {workbooks.letters(index)}"
            return {meaning: BadInput(f"the column “{table.headings[index]}” is there twice", place)}
    if layout.may_be_armor_or_monsters and table.rows:
        how = "say which with --as fighters or --as armor"
        return {Question.KIND: Doubt(Question.KIND, "these could be monsters or armor", how, table.place)}
    return {}


def _marks(sheets: list[Sheet]) -> list[str]:
    names: dict[str, list[str]] = {}
    for sheet in sheets:
        for mark in sheet.marks.values():
            names.setdefault(mark, []).append(sheet.record.name)
    return [
        f"{mark}: {'; '.join(each[:3])}" + (f"; and {len(each) - 3:,} more." if each[3:] else ".")
        for mark, each in names.items()
    ]
