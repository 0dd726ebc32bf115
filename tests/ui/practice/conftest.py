import pytest
from PySide6.QtWidgets import QApplication

from desktop_app.ui.practice.window import PracticeWindow
from tests.ui.player import back_to, click


@pytest.fixture
def page(window):
    click(window, "Practice")
    return window.current_page


@pytest.fixture
def opened(qtbot):
    """The window of the lesson, puzzle or bout, once there is one."""

    def shown():
        found = QApplication.topLevelWidgets()
        return [each for each in found if isinstance(each, PracticeWindow) and each.isVisible()]

    def the_one():
        qtbot.waitUntil(lambda: bool(shown()), timeout=120_000)
        (window,) = shown()
        window.resize(1366, 736)
        back_to(window)
        QApplication.processEvents()
        return window

    return the_one
