import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QWidget

from desktop_app.core.errors import BadInput
from desktop_app.fight.answers import Answer
from desktop_app.fight.questions import Purpose
from desktop_app.grid.orders import Hold
from desktop_app.library import database_rows
from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.ui.widgets.settings_form import SettingsForm
from tests.ui.encounter.scenes import duel, entrant, scene
from tests.ui.player import back_to, choose, click, control, focused, names, press, trigger, type_text


def play_out(window):
    for _ in range(200):
        if window.play.state.outcome:
            return
        press("Shift+Space")
    raise AssertionError("it does not end")


def next_fight(context, begin):
    wanted = []
    context.fight_wanted.connect(wanted.append)
    begin()
    return playing.open_fight(context.library, wanted[0])[1].state


def test_a_whole_duel_with_no_mouse(fight):
    window = fight(duel(20, real_dice=True))
    asked = set()
    for _ in range(300):
        asked.add(window.bar.panel)
        stops = [
            w
            for w in window.centralWidget().findChildren(QWidget)
            if w.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        assert not [w for w in stops if w.isVisible() and not (w.focusProxy() or w).accessibleName()]
        if window.bar.panel is window.bar.end:
            break
        if window.bar.panel is window.bar.rolls:
            type_text("3" if window.play.session.prompt.rolls[0].sides > 2 else "1")
        press({window.bar.rolls: "Return", window.bar.choice: "1"}.get(window.bar.panel, "Space"))
    assert asked >= {window.bar.orders, window.bar.rolls, window.bar.choice, window.bar.end}
    assert window.bar.end.heading.text() == "Victory for Bandits"
    wulf, first = window.play.state.combatants["Wulf"], window.tally.topLevelItem(0)
    assert [first.text(n) for n in range(3)] == ["Wulf", f"{wulf.hits} of {wulf.attacks}", str(wulf.dealt)]


def test_space_presses_a_button_that_was_tabbed_to(fight):
    window = fight(duel())
    for _ in range(40):
        press("Tab")
        if focused().accessibleName() == "Hold":
            break
    press("Space")
    assert (window.play.state.segment, type(window.play.awaited.orders["Wulf"])) == (1, Hold)


@pytest.mark.parametrize("presses", range(5))
def test_it_resumes_at_the_same_question(fight, reopen, presses):
    def showing(window):
        labels = [each.text() for each in window.bar.panel.findChildren(QLabel) if each.isVisible()]
        return labels, window.log.toPlainText(), window.stage.view.tokens

    window = fight(duel(real_dice=True))
    press(*["Space"] * presses)
    before, fight_id = showing(window), window.play.id
    window.deleteLater()  # with no chance to save anything
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert showing(reopen(fight_id)) == before


def test_fighters_who_cannot_meet_draw_promptly(fight, qtbot):
    window = fight(duel(20, rows=("...#....",) * 3, player=False))
    choose(window, "Speed of auto-play", "Headlong")
    back_to(window)
    click(window, "Auto-play")
    qtbot.waitUntil(lambda: window.bar.panel is window.bar.end)
    assert window.bar.end.heading.text() == "A draw"
    assert window.play.state.segment < 10
    assert not window.transport.auto.isChecked()


@pytest.mark.parametrize("stop", [lambda window: press("P"), lambda window: window.close()])
def test_auto_play_stops_when_told(fight, qtbot, stop):
    window = fight(duel(50, tactics="hold", rows=("...#....",) * 3))
    choose(window, "Speed of auto-play", "Headlong")
    back_to(window)
    press("P")
    qtbot.waitUntil(lambda: window.play.state.segment > 2)
    stop(window)
    segment = window.play.state.segment
    qtbot.wait(80)
    assert window.play.state.segment == segment
    assert not window.play.state.outcome


def test_rewinding_looks_back_and_playing_on_keeps_a_copy(fight, context):
    window = fight(duel())
    press("Shift+Space")
    early = window.log.toPlainText()
    press("Shift+Space", "Shift+Space")
    late, timeline = window.log.toPlainText(), window.transport.timeline
    QTest.mouseClick(timeline, Qt.MouseButton.LeftButton, pos=QPoint(round(timeline.x_of(2)), 9))
    assert (window.log.toPlainText(), window.transport.place.text()) == (early, "Segment 2 of 4")
    press("Ctrl+End")
    assert window.log.toPlainText() == late
    assert not window.notice.isVisible()
    press(",", ",")
    click(window, "Wait")
    assert "kept as a copy" in window.notice.words.text()
    assert names(context.library, Kind.FIGHT) == ["Skirmish", "Skirmish (copy)"]
    assert next_fight(context, lambda: click(window, "Open the copy")).segment == 4


def test_a_storage_failure_says_so_and_loses_nothing(fight, reopen, monkeypatch, qtbot):
    def full(*_):
        raise BadInput("the disk is full")

    window = fight(duel())
    press("Shift+Space")
    before = window.log.toPlainText()
    with monkeypatch.context() as patch:
        patch.setattr(database_rows, "advance", full)
        press("P")
        qtbot.waitUntil(window.notice.isVisible)
    assert window.notice.words.text() == "The disk is full."
    assert window.log.toPlainText() == before
    assert not window.transport.auto.isChecked()
    press("Shift+Space")
    assert reopen(window.play.id).play.state.segment == 3


def test_a_fight_played_on_elsewhere_is_shown_as_it_stands(fight, context):
    window = fight(duel())
    playing.open_fight(context.library, window.play.id)[1].finish_segment()
    press("Space")
    assert "elsewhere" in window.notice.words.text()
    assert window.transport.place.text() == "Segment 2"


def test_names_are_never_markup(fight, context, tmp_path):
    name = "<b>Sword&Board</b> <img src=x>"
    window = fight(
        scene(
            entrant(name, name, (22, 25), fighter="Wulf", player=True), entrant("Frank", "B", (27, 25), "W")
        )
    )
    play_out(window)
    assert f"{name} hits Frank" in window.log.toPlainText()
    assert window.bar.end.heading.text() == f"Victory for {name}"
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in window.centralWidget().findChildren(QLabel)
    )
    window.commands.controllers.aboutToShow.emit()
    assert window.commands.controllers.actions()[0].text() == name.replace("&", "&&")


def test_the_log_is_copied_and_saved(fight, tmp_path):
    window = fight(
        duel(), script=[Answer(1, "Wulf", Purpose("initiative", ""), 6, 6, remark="The source slips here.")]
    )
    press("Shift+Space", "Ctrl+Shift+C")
    text = QApplication.clipboard().text()
    assert "Segment 1\n  Wulf rolls 6 for initiative: 15.\n      15 = roll 6" in text
    assert "The source slips here." in text
    assert "Note  The source slips here." in window.log.toPlainText()
    trigger(control(window, "Copy, save or print the log").menu(), "Save")
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "log.txt"))
    assert (tmp_path / "log.txt").read_text(encoding="utf-8") == text


def test_house_rules_can_be_seen(fight):
    setup = duel()
    window = fight(replace(setup, encounter=replace(setup.encounter, rules={"pushback": False})))
    trigger(window.commands.menus["Fight"], "House rules")
    assert window.findChild(QDialog).findChild(SettingsForm).changes() == {"pushback": False}


@pytest.mark.parametrize(("offer", "players"), [("Rematch", ["Wulf"]), ("Rematch, sides swapped", ["Frank"])])
def test_a_rematch(fight, context, offer, players):
    window = fight(duel())
    play_out(window)
    state = next_fight(context, lambda: click(window, offer))
    assert [each.name for each in state.fighting() if each.player] == players
    assert state.segment == 1
    assert not window.isVisible()
