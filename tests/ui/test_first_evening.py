"""The main job, from a first start to the second."""

from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from desktop_app.library.fights import playing
from desktop_app.ui.shell.fights import FightWindows
from tests.cast import case
from tests.printing.paper import pages_of, text_of
from tests.ui.player import back_to, choose, click, dialog, fill, press, stored, trigger, type_text

WULF = {"Strength": 12, "Health": 11, "Close": 8, "Duel": 7, "Melee": 6, "Charge": 4, "Phalanx": 3}


def combat_table(roster):
    return [int(cell.text) for _, cell in roster.editor.profile_view.tables[0].cells]


def build_wulf(window, roster):
    roster.list.setFocus()
    press("Del")  # the one who is shipped
    trigger(roster.blank_menu, "Five Styles")
    type_text("Wulf")
    for name, value in WULF.items():
        fill(roster, name, str(value))
    fill(roster, "Armor", "6")
    click(roster, "Add weapon")
    type_text("hand axe")
    press("Return")
    back_to(window)
    choose(roster, "Armor", "Brigandine")
    choose(roster, "Shield", "Infantry shield")
    fill(roster, "Other equipment", "5")


def beat_frank(window):
    click(window, "Fight")
    type_text("frank")
    press("Return")
    (fight,) = window.findChild(FightWindows).windows.values()
    back_to(fight)
    for _ in range(100):
        if not fight.play.state.outcome:
            press("Space")
    return fight


def print_both_cards(qtbot, window, roster, path):
    frank = roster.list.entry_model.index([entry.title for entry in roster.listing].index("Frank"))
    roster.list.scrollTo(frank)
    at = roster.list.visualRect(frank).center()
    QTest.mouseClick(
        roster.list.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, at
    )
    click(window, "Print")
    printing = dialog()
    qtbot.waitUntil(lambda: printing.pdf is not None, timeout=60_000)
    qtbot.mouseClick(printing.save_button, Qt.MouseButton.LeftButton)
    chooser = printing.findChild(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    qtbot.waitUntil(lambda: printing.status.text().startswith("Saved"), timeout=60_000)
    printing.reject()
    return text_of(pages_of(path.read_bytes()))


def test_build_wulf_beat_frank_print_quit_and_come_back(qtbot, start, tmp_path, monkeypatch):
    monkeypatch.setattr(playing, "fresh_seed", lambda: 1)
    window = start()
    roster = window.current_page
    build_wulf(window, roster)
    expected = list(chain(*case("scores.json")[0]["tables"][0]["combat"].values()))
    assert combat_table(roster) == expected
    assert roster.editor.profile_view.gauge.cells[0].cell.text == "28.8 kg, light"

    fight = beat_frank(window)
    assert fight.bar.end.heading.text() == "Victory for Wulf"
    fight.log.in_full.trigger()
    log = fight.log.toPlainText()
    assert "12 = base 10 + duel attack 6 − duel defense 4" in log

    back_to(window)
    cards = print_both_cards(qtbot, window, roster, tmp_path / "cards.pdf")
    assert all(words in cards for words in ("Wulf", "Hand axe", "Brigandine", "Frank", "Long scythe"))

    wulf = stored(window.context.library, "Wulf")
    back_to(window)
    press("Ctrl+Q")
    assert not window.isVisible()
    window = start()
    window.current_page.show_record(wulf.id)
    assert window.current_page.editor.record == wulf
    assert combat_table(window.current_page) == expected
    assert window.context.library.tally(wulf.id) == (1, 0, 0)
    (fight,) = window.findChild(FightWindows).windows.values()
    fight.log.in_full.trigger()
    assert fight.log.toPlainText() == log
