"""The fight window: the sides, the stage and the log, over the question bar and the timeline."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QGridLayout,
    QMainWindow,
    QMenu,
    QPushButton,
    QSplitter,
    QTabWidget,
    QWidget,
)

from desktop_app.ui import theme
from desktop_app.ui.context import Context
from desktop_app.ui.encounter.commands import Commands
from desktop_app.ui.encounter.countdown import Countdown
from desktop_app.ui.encounter.ending import Tally
from desktop_app.ui.encounter.log import LogView
from desktop_app.ui.encounter.notice import Notice
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.question_bar import QuestionBar
from desktop_app.ui.encounter.sides import SidesList
from desktop_app.ui.encounter.stages import STAGES
from desktop_app.ui.encounter.transport import Transport
from desktop_app.ui.odds.fight import FightOdds
from desktop_app.ui.widgets.controls import button, column, frame, icon_button, row, scrolled
from desktop_app.ui.widgets.profile_view import ProfileView
from desktop_app.ui.widgets.tab_order import order_tabs
from desktop_app.ui.widgets.text import label, shortened, tip

_WORDY = 66  # the width, in lines of text, below which the tools show only their icons


class FightWindow(QMainWindow):
    """Raises `BadInput` if the fight cannot be opened."""

    def __init__(self, context: Context, fight_id: str) -> None:
        play = Play(context, fight_id)
        super().__init__()
        play.setParent(self)
        self.play, self.ordering = play, Ordering(play)
        stage = next(stage for kind, stage in STAGES.items() if isinstance(play.state, kind))
        self.stage, self.sides = stage(play, self.ordering), SidesList(play, self.ordering)
        self.bar, self.transport = QuestionBar(play, self.ordering), Transport(play)
        self.log, self.tally, self.notice = LogView(play), Tally(play), Notice()
        self.cells, self._whose = ProfileView(), label(role="heading", wrap=True)
        self.countdown = Countdown(play)
        self.players: QWidget | None = None
        self.manual_page = self.stage.manual_page
        self.title = label(role="title")
        self.title.setMinimumWidth(1)
        self.odds = FightOdds(self, play, self.transport.timeline)
        self.commands = Commands(self, self.stage, self.bar, self.transport)
        self.commands.menus["View"].addSeparator()
        self.commands.menus["View"].addActions(list(self.odds.switches.values()))
        self._tools: dict[QPushButton, str] = {}
        self._lay_out()
        self.setMinimumSize(680, 420)
        context.preferences.restore_geometry(self, "fight")

        play.changed.connect(self._show_fight)
        play.selection_changed.connect(self._show_selection)
        play.renamed.connect(self._show_name)
        play.refused.connect(self.notice.warn)
        play.forked.connect(self._tell_of_copy)
        play.succeeded.connect(self.close)
        self.stage.menu_wanted.connect(self.commands.pop_up)
        self.stage.pause_wanted.connect(self.transport.pause)
        self.stage.print_wanted.connect(self.commands.print_out)
        self.commands.figures_wanted.connect(self.toggle_figures)
        self.commands.players_view_wanted.connect(self.show_players)
        self.commands.announced.connect(self.notice.say)
        self.odds.tab_wanted.connect(self._show_odds)
        self.sides.customContextMenuRequested.connect(self._pop_up_in_list)
        self.tabs.currentChanged.connect(self._show_figures)
        context.preferences.units_changed.connect(self._show_figures)
        context.preferences.advice_changed.connect(self._show_advice)
        theme.signals.changed.connect(self._restyle)
        self._show_name()
        self._show_fight()

    def toggle_figures(self) -> None:
        self.tabs.setCurrentIndex(int(self.tabs.currentIndex() != 1))

    def show_players(self, side: str) -> None:
        """On another screen, if there is one."""
        if self.players:
            self.players.close()
            self.players.deleteLater()
        self.players = shown = QWidget(self, Qt.WindowType.Window)
        shown.setWindowTitle(f"Players' view: {shortened(side)}")
        shown.setLayout(column(self.stage.for_players(side)))
        other = next((each for each in self.screen().virtualSiblings() if each is not self.screen()), None)
        shown.resize(900, 640)
        if other:
            shown.setGeometry(other.availableGeometry())
        shown.show()

    # Laying out

    def _lay_out(self) -> None:
        commands = self.commands
        top = row(
            self.title,
            self.odds.beside_title,
            None,
            self._tool("Undo", "undo-2", commands.undo),
            self._tool("Redo", "redo-2", commands.redo),
            self._tool("Correct a roll", "dices", commands.correct),
            self._tool("Move anybody", "move", commands.free_hand),
            self._tool("Who plays", "users", commands.controllers),
            self._tool("Players' view", "monitor", commands.players_view),
            spacing=4,
        )
        centre = QGridLayout()
        centre.setContentsMargins(0, 0, 0, 0)
        centre.addWidget(self.stage, 0, 0)
        centre.addLayout(column(self.notice, None, margin=10), 0, 0)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Log, figures or odds")
        self.tabs.addTab(frame(column(self.log, self.tally, spacing=6)), "Log")
        self.tabs.addTab(scrolled(column(self._whose, self.cells, None, margin=4)), "Figures")
        self.tabs.addTab(self.odds.tab, "Odds")
        names = {"copy": "Copy the log", "save": "Save the log as text", "printer": "Print"}
        tools = (
            icon_button(*named, each.trigger) for named, each in zip(names.items(), commands.log, strict=True)
        )
        self.tabs.setCornerWidget(frame(row(*tools, spacing=0)))
        panes = self._panes = QSplitter()
        panes.setHandleWidth(10)
        for pane in (self.sides, frame(column(self.countdown, centre, spacing=2)), self.tabs):
            panes.addWidget(pane)
        line = self.fontMetrics().height()
        panes.setSizes([line * 13, line * 42, line * 23])
        panes.setStretchFactor(1, 1)
        panes.setCollapsible(1, False)
        rule = frame(row(), "rule")
        body = column(top, panes, frame(column(self.bar, rule, self.transport, spacing=6, margin=10), "card"))
        body.setContentsMargins(10, 4, 10, 10)
        body.setStretch(1, 1)
        self.setCentralWidget(frame(body))

    def _tool(self, name: str, icon_name: str, does: QAction | QMenu) -> QPushButton:
        tool = button(name, icon_name=icon_name, role="flat")
        self._tools[tool] = name
        if isinstance(does, QMenu):
            tool.setMenu(does)
            tool.setToolTip(tip(name))
            return tool

        def follow() -> None:
            tool.setEnabled(does.isEnabled())
            if not does.isVisible():
                tool.hide()
            tool.setChecked(does.isChecked())
            tool.setToolTip(tip(f"{does.iconText()} ({does.shortcut().toString()})"))

        tool.setCheckable(does.isCheckable())
        tool.clicked.connect(does.trigger)
        does.changed.connect(follow)
        follow()
        return tool

    # Showing

    def _show_fight(self) -> None:
        self.notice.drop_warning()
        self.countdown.show_fight()
        for part in (self.stage, self.sides, self.log, self.tally, self.transport, self.commands):
            part.show_fight()
        self.odds.show_fight()
        stays = self.focusWidget() in (
            self.sides,
            self.transport.timeline,
            self.transport.auto,
            self.transport.speed,
        )
        self.bar.show_question()
        self._show_figures()
        if not self.transport.timeline.hasFocus() and not self.bar.panel.take_focus() and not stays:
            self.stage.setFocus()

    def _show_selection(self) -> None:
        self.sides.show_selection()
        self.commands.show_fight()
        if self.bar.panel is self.bar.orders:
            self.bar.show_question()
        self._show_figures()

    def _show_figures(self) -> None:
        play = self.play
        self._whose.setText(play.selected or "Select a fighter to see the figures.")
        self.cells.setVisible(bool(play.selected))
        if play.selected and self.tabs.currentIndex() == 1:
            units = play.context.preferences.units
            self.cells.show_profile(play.ruleset.current_profile(play.state, play.selected, units), units)
            left, centre, right = self._panes.sizes()
            lacking = min(self.cells.minimumSizeHint().width() + 24 - right, centre // 3)
            if lacking > 0:
                self._panes.setSizes([left, centre - lacking, right + lacking])

    def _show_odds(self) -> None:
        self.tabs.setCurrentWidget(self.odds.tab)

    def _show_advice(self) -> None:
        if self.bar.panel is self.bar.choice:
            self.bar.show_question()

    def _show_name(self) -> None:
        self.setWindowTitle(f"{self.play.name} – Tiltyard")
        self.title.setText(shortened(self.play.name, 44))

    def _restyle(self) -> None:
        self.log.rewrite()
        self.countdown.show_fight()
        self.tally.show_fight()
        self.bar.show_question()

    def _tell_of_copy(self, copy_id: str) -> None:
        words = "The fight takes a new course from here. The line that you left is kept as a copy."
        self.notice.say(words, partial(self.play.context.open_fight, copy_id))

    def _pop_up_in_list(self, pixel: QPoint) -> None:
        self.commands.pop_up(None, self.play.selected, self.sides.viewport().mapToGlobal(pixel))

    # Qt's events

    def event(self, event: QEvent) -> bool:
        # Space plays on, except that it still presses a button that has been tabbed to.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            focused = self.focusWidget()
            if (
                event.key() == Qt.Key.Key_Space
                and not event.modifiers()
                and isinstance(focused, QAbstractButton)
            ):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.transport.pause()
            self.ordering.put_down()
            self.notice.hide()

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self.centralWidget())
        return super().focusNextPrevChild(forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wordy = self.width() >= _WORDY * self.fontMetrics().height()
        for tool, name in self._tools.items():
            tool.setText(name if wordy else "")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.transport.pause()
        if self.players:
            self.players.close()
        self.play.context.preferences.save_geometry(self, "fight")
