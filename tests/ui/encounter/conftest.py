import pytest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from desktop_app.library.fights import playing
from desktop_app.ui.encounter.window import FightWindow


@pytest.fixture
def reopen(context, qtbot):
    windows = []

    def opened(fight_id):
        window = FightWindow(context, fight_id)
        windows.append(window)
        window.resize(1366, 736)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        QApplication.processEvents()
        return window

    yield opened
    for window in filter(
        isValid, windows
    ):  # or a later change of theme would reach it, after its library has closed
        window.close()
        window.deleteLater()


@pytest.fixture
def fight(context, reopen):
    return lambda setup, seed=4, script=(): reopen(playing.start_fight(context.library, setup, seed, script))
