import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.player import trigger


@pytest.fixture
def page(window):
    made = window.show_page("Encounters")
    QApplication.processEvents()
    return made


@pytest.fixture
def empty(page):
    """The page, showing a new open field."""
    trigger(page.new_menu, "Open field")
    return page


@pytest.fixture
def corridor(page):
    """The page, showing three bandits against Frank."""
    page.show_record("styles-encounter-three-abreast")
    QApplication.processEvents()
    return page


@pytest.fixture
def opened(page):
    """The ids of the fights that the page asks for, in place of their windows."""
    wanted = []
    page.context.fight_wanted.disconnect()
    page.context.fight_wanted.connect(wanted.append)
    return wanted
