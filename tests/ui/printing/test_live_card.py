import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QLineEdit

from desktop_app.ui.printing.live_card import LiveCard
from tests.ui.player import choose, click, fill


@pytest.fixture
def live(qtbot, roster):
    qtbot.waitUntil(lambda: roster.findChild(LiveCard) is not None, timeout=60_000)
    card = roster.findChild(LiveCard)
    assert not card.faces.pages.pageCount()
    roster.editor.cards.tabs.setCurrentIndex(2)
    shown(qtbot, card)
    return card


def shown(qtbot, card):
    qtbot.waitUntil(card.copy_button.isEnabled, timeout=60_000)
    return card.faces.pages.getAllText(0).text()


def test_the_card_follows_the_sheet(qtbot, roster, live):
    assert "strength 12" in shown(qtbot, live)
    roster.editor.cards.tabs.setCurrentIndex(0)
    qtbot.keyClick(fill(roster, "Strength", "15"), Qt.Key.Key_Tab)
    roster.editor.cards.tabs.setCurrentIndex(2)
    assert "strength 15" in shown(qtbot, live)


def test_the_card_is_copied_and_saved_as_a_picture(qtbot, live, tmp_path):
    click(live, "Copy the card as a picture")
    assert QGuiApplication.clipboard().image().size() == QSize(2 * 1500, 900)
    QGuiApplication.clipboard().clear()
    choose(live, "Card size", "Poker, 2½ × 3½ inches")
    shown(qtbot, live)
    click(live, "Save the card as a picture")
    chooser = live.findChild(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "wulf"))
    chooser.accept()
    picture = QImage(str(tmp_path / "wulf.png"))
    assert picture.size() == QSize(2 * 750, 1050)
    assert picture.pixelColor(2, 2).name() == "#ffffff" != picture.pixelColor(400, 45).name()
