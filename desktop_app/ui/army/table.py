"""The table of a battle: a block for each phase that has been fought, and the chances of the next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from desktop_app.core.profile import Cell, Row
from desktop_app.rulesets.army import tables
from desktop_app.rulesets.army.state import Battle, Fate, PhaseRecord, Result, Soldier
from desktop_app.ui import theme
from desktop_app.ui.widgets.text import tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
HEADS = ("Fighter", *tables.COLUMNS)
RESULT = HEADS.index("Result")
_INKS = {Result.DEATH: "danger", Result.SERIOUS: "danger", Result.LIGHT: "warning"}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass
class Line:
    """A heading, if it has no `soldier`; his chances, if it has no `record`. Worded only when seen."""

    write: Callable[[], tuple[Row, Result | None]]
    soldier: Soldier | None = None
    record: PhaseRecord | None = None
    is_last_save: bool = True

    @cached_property
    def _written(self) -> tuple[Row, Result | None]:
        return self.write()

    def cell(self, column: int) -> Cell:
        row, _ = self._written
        return Cell(row.label) if not column else row.cells[column - 1] if row.cells else Cell("")

    def ink(self, column: int) -> str:
        """The role of its colour, if it is to stand out: the limit that caught him, and what came of it."""
        _, result = self._written
        if not self.record or not result:
            return ""
        if column == RESULT and self.is_last_save and self.record.fate:
            light = self.record.fate in (Fate.LIGHT, Fate.BREAKS_OUT, Fate.LET_GO, Fate.PRISONER)
            return "" if self.record.fate is Fate.UNHURT else "warning" if light else "danger"
        caught = column == RESULT or HEADS[column] == result.label
        return _INKS.get(result, "warning") if caught and result is not Result.NONE else ""


def lines_of(state: Battle, side: str = "") -> list[Line]:
    """Of one side, or of all."""

    def heading(text: str) -> Line:
        return Line(lambda: (Row(text, ()), None))

    def save(soldier: Soldier, record: PhaseRecord, index: int) -> tuple[Row, Result]:
        return tables.saves_of(soldier, record, state.rules)[index]

    def outlook(soldier: Soldier) -> tuple[Row, None]:
        return tables.outlook(state, soldier), None

    soldiers = [each for each in state.combatants.values() if side in ("", each.side)]
    phases, lines = tables.by_phase(soldiers), []
    for phase, records in phases.items():
        lines.append(heading(tables.heading(phase, records, state.rules)))
        for soldier, record in records:
            saves = 1 if record.second_save is None else 2
            lines += [
                Line(partial(save, soldier, record, n), soldier, record, n == saves - 1) for n in range(saves)
            ]
    fighting = [each for each in soldiers if each.fighting]
    if fighting and not state.outcome and state.segment not in phases:
        lines.append(
            heading(f"{tables.title(state.segment, state.rules)} · the chances, before anybody rolls")
        )
        lines += [Line(partial(outlook, each), each) for each in fighting]
    return lines


class _Model(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view
        self.lines: list[Line] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(HEADS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.ToolTipRole and HEADS[section] in (each.label for each in tables.LIMITS):
            return tip("The highest save that brings this; before the roll, the chance of it")
        if role == Role.TextAlignmentRole:
            return _LEFT if section in (0, RESULT) else Qt.AlignmentFlag.AlignCenter
        return HEADS[section] if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and self.lines[index.row()].soldier:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, column = self.lines[index.row()], index.column()
        match role:
            case Role.DisplayRole:
                return line.cell(column).text
            case Role.ToolTipRole:
                return tip(line.cell(column).why or line.cell(column).text)
            case Role.AccessibleDescriptionRole:
                return line.cell(column).why
            case Role.TextAlignmentRole:
                return self.headerData(column, Qt.Orientation.Horizontal, role)
            case Role.FontRole:
                return self._font(line, column)
            case Role.ForegroundRole:
                is_limit = line.record and HEADS.index("Save") < column < RESULT
                usual = "accent" if not line.soldier else "muted" if is_limit else "text"
                return theme.colour(line.ink(column) or usual)
            case Role.BackgroundRole if not line.soldier:
                return theme.colour("raised")
        return None

    def _font(self, line: Line, column: int) -> QFont:
        font = theme.scaled(self._view.font(), bold=not line.soldier or bool(line.ink(column)))
        font.setItalic(bool(line.soldier and not line.record and column))
        return font


class BattleTable(QTableView):
    pointed = Signal()  # the current cell is another

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("The battle, phase by phase")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().currentChanged.connect(self.pointed)

    @property
    def lines(self) -> list[Line]:
        return self._model.lines

    @property
    def line(self) -> Line | None:
        return self.lines[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_lines(self, lines: list[Line]) -> None:
        """It goes to the end when the battle has moved on, and otherwise stays where it is."""
        row, column = self.currentIndex().row(), self.currentIndex().column()
        moved_on, scroll = len(lines) != len(self.lines), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        self.clearSpans()
        for index, line in enumerate(lines):
            if not line.soldier:
                self.setSpan(index, 0, 1, len(HEADS))
        self._share_width()
        self.updateGeometries()
        if moved_on:
            self.scrollToBottom()
        else:
            self.setCurrentIndex(self._model.index(row, column))
            self.verticalScrollBar().setValue(scroll)

    def explanation(self) -> str:
        if not (line := self.line) or not line.soldier or not (column := self.currentIndex().column()):
            return ""
        return f"{line.soldier.name}  ·  {HEADS[column]}\n{line.cell(column).why}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(round(metrics.height() * 1.55))
        samples = {"Fighter": "Man-at-arms 12", "Result": "Serious −10, dead *", "Danger": "d100+20"}
        least = [max(map(metrics.horizontalAdvance, (h, samples.get(h, "100.0")))) + 12 for h in HEADS]
        spare = max(0, self.viewport().width() - sum(least))
        for column, width in enumerate(least):
            self.setColumnWidth(column, width + spare * (1 if column else 3) // (len(HEADS) + 2))
