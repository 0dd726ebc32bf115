"""One window for each open fight. Those that were open at the end open again at the next start."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from desktop_app.library.change import Kind
from desktop_app.ui.context import Context
from desktop_app.ui.shell.window import MainWindow

if TYPE_CHECKING:
    from desktop_app.ui.practice.guide import Guide

# A shutdown closes the windows one by one, in any order. So a fight counts as closed by the user
# only if the main window is still open this long after.
GRACE_MS = 250
_SETTING = "open_fights"
EXERCISE = ""  # in place of an id: a lesson or a puzzle is not stored, and only one is open at a time


class FightWindows(QObject):
    def __init__(self, window: MainWindow, context: Context) -> None:
        super().__init__(window)
        self._context = context
        self.windows: dict[str, QWidget] = {}
        self._grace = QTimer(self, singleShot=True, interval=GRACE_MS)
        self._grace.timeout.connect(self._remember)
        context.fight_wanted.connect(self.open)
        context.exercise_wanted.connect(self._open_exercise)
        window.closing.connect(self._close_all)

    def open(self, fight_id: str) -> None:
        with self._context.reporting("The fight could not be opened."):
            if fight_id not in self.windows:
                self.windows[fight_id] = self._window_for(fight_id)
                self.windows[fight_id].installEventFilter(self)
                self._remember()
            _bring_up(self.windows[fight_id])

    def reopen(self) -> None:
        wanted = str(self._context.preferences.settings.value(_SETTING, "")).splitlines()
        if wanted:
            self._remember()  # a fight that will not open is not tried at every start
            stored = {entry.id for entry in self._context.library.entries(Kind.FIGHT)}
            for fight_id in wanted:
                if fight_id in stored:
                    self.open(fight_id)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched in self.windows.values():
            self.windows = {id: window for id, window in self.windows.items() if window is not watched}
            self._grace.start()
            watched.deleteLater()
        return False

    def _window_for(self, fight_id: str) -> QWidget:
        from desktop_app.practice import tourney
        from desktop_app.ui.encounter.window import FightWindow
        from desktop_app.ui.practice.bout import BoutGuide
        from desktop_app.ui.practice.window import PracticeWindow

        if tourney.of_fight(self._context.library, fight_id):
            return PracticeWindow(BoutGuide(self._context, fight_id))
        return FightWindow(self._context, fight_id)

    def _open_exercise(self, guide: "Guide") -> None:
        from desktop_app.ui.practice.window import PracticeWindow

        if EXERCISE in self.windows:
            self.windows[EXERCISE].close()
        self.windows[EXERCISE] = PracticeWindow(guide)
        self.windows[EXERCISE].installEventFilter(self)
        _bring_up(self.windows[EXERCISE])

    def _remember(self) -> None:
        settings = self._context.preferences.settings
        settings.setValue(_SETTING, "\n".join(id for id in self.windows if id != EXERCISE))
        settings.sync()

    def _close_all(self) -> None:
        self._grace.stop()
        windows = self.windows
        self.windows = {}
        for window in windows.values():
            window.close()
            window.deleteLater()


def _bring_up(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
