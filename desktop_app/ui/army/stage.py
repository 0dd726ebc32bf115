"""The centre of a battle's window: its table, under the game master's tools."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from desktop_app.core.words import counted
from desktop_app.rulesets.army.state import Battle, PhaseRecord, Soldier
from desktop_app.ui import theme
from desktop_app.ui.army import rulings
from desktop_app.ui.army.table import BattleTable, lines_of
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.stage import Stage
from desktop_app.ui.widgets.controls import action, button, column, row
from desktop_app.ui.widgets.text import label, tip

_INVITATION = "Pick any figure to see how it comes about. Double-click a result to overrule it."


class BattleStage(Stage):
    state_type = Battle
    manual_page = "army"

    def __init__(self, play: Play, ordering: Ordering) -> None:
        super().__init__(play, ordering)
        self.table, self.why = BattleTable(), label(_INVITATION, "notice", wrap=True)
        self.why.setMinimumHeight(self.fontMetrics().lineSpacing() * 3 + 16)
        self._danger = self._tool("Danger…", "D", "triangle-alert", rulings.danger_dialog)
        defeat = self._tool("Defeat…", "E", "flag", rulings.defeat_dialog)
        self._overrule = self._tool("Overrule…", "R", "scale", self._overruling)
        self._length = self._tool("Length…", "L", "history", rulings.length_dialog)
        report = button("Battle report…", self.print_wanted.emit, "printer")
        tools = row(self._danger, defeat, self._overrule, self._length, None, report, spacing=4)
        self.setLayout(column(tools, self.table, self.why, spacing=6))
        self.setFocusProxy(self.table)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._pop_up)
        self.table.pointed.connect(self._pointed)
        self.table.activated.connect(self._overrule.click)
        play.selection_changed.connect(self._explain)
        theme.signals.changed.connect(self.show_fight)

    def show_fight(self) -> None:
        state = rulings.battle(self.play)
        self.table.show_lines(lines_of(state))
        self._danger.setEnabled(bool(state.fighting()) and not state.outcome)
        self._length.setText(f"{counted(state.phases, 'phase')}…")
        self._explain()

    def for_players(self, side: str) -> QWidget:
        return PlayersTable(self.play, side)

    def _tool(
        self, text: str, key: str, icon_name: str, dialog: Callable[[QWidget, Play], QDialog]
    ) -> QPushButton:
        def ask() -> None:
            self.pause_wanted.emit()
            dialog(self.window(), self.play).open()

        tool = button(text, ask, icon_name)
        tool.setToolTip(tip(f"{text.removesuffix('…')} ({key})"))
        self.addAction(action(self, text, tool.click, key))
        return tool

    def _target(self) -> tuple[Soldier, PhaseRecord] | None:
        """The phase that is picked in the table; failing that, the latest of the selected fighter."""
        line, soldier = self.table.line, rulings.battle(self.play).combatants.get(self.play.selected)
        if line and line.record and line.soldier is soldier and soldier:
            return soldier, line.record
        return (soldier, soldier.records[-1]) if soldier and soldier.records else None

    def _overruling(self, parent: QWidget, play: Play) -> QDialog:
        target = self._target()
        assert target, "the tool is enabled only with one"
        return rulings.overrule_dialog(parent, play, *target)

    def _pointed(self) -> None:
        if (line := self.table.line) and line.soldier:
            self.play.select(line.soldier.name)
        self._explain()

    def _explain(self) -> None:
        self.why.setText(self.table.explanation() or _INVITATION)
        self._overrule.setEnabled(self._target() is not None)

    def _pop_up(self, pixel: QPoint) -> None:
        row = self.table.rowAt(pixel.y())
        soldier = self.table.lines[row].soldier if row >= 0 else None
        self.menu_wanted.emit(None, soldier.name if soldier else "", self.table.viewport().mapToGlobal(pixel))


class PlayersTable(BattleTable):
    def __init__(self, play: Play, side: str) -> None:
        super().__init__()
        self._play = play
        self._side = side
        play.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.show_lines(lines_of(rulings.battle(self._play), self._side))
