from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.fight.events import Attack
from desktop_app.grid.events import Push
from desktop_app.ui.map.canvas import MapCanvas
from tests.ui.encounter.scenes import duel, entrant, pick, scene
from tests.ui.map.pointer import LEFT, drag, hover, point
from tests.ui.player import back_to, choose, click, dialog, fill, press, trigger, type_text


def snapshot(window):
    session = window.play.session
    return session.state.combatants, session.rolls(), window.log.toPlainText(), window.stage.view.tokens


def test_undo_has_no_gaps(fight):
    window = fight(duel(real_dice=True))
    view, seen = window.stage.view, []

    def step(*keys, typed=""):
        seen.append(snapshot(window))
        type_text(typed)
        press(*keys)

    press("M")
    seen.append(snapshot(window))
    drag(view, (22, 25), (23, 25))  # move
    step("]")  # turn
    step("Space")
    step("Return", typed="6")
    step("Return", typed="1")  # hit
    step("2")  # with impact
    while window.bar.panel is window.bar.rolls:
        step("Return", typed="1")
    assert any(isinstance(event, Push) for event in window.play.session.events)
    point(view, view.tokens["Frank"].at)
    step("Del")
    assert list(view.tokens) == ["Wulf"]
    seen.append(snapshot(window))
    for earlier in seen[-2::-1]:
        press("Ctrl+Z")
        assert snapshot(window) == earlier
    for later in seen[1:]:
        click(window, "Redo")
        assert snapshot(window) == later


def test_dragging_a_rider_moves_his_mount_and_a_wall_refuses(fight):
    window = fight(
        scene(
            entrant("Warhorse", "A", (15, 15)),
            entrant("Mounted knight", "A", (15, 15), rides="Warhorse"),
            entrant("Frank", "B", (35, 15), "W"),
            rows=("..#.", "....", "...."),
        )
    )
    click(window, "Move anybody")
    drag(window.stage.view, (15, 15), (25, 5))
    assert "inside a wall" in window.notice.words.text()
    assert window.notice.isVisible()
    drag(window.stage.view, (15, 15), (12, 24))
    assert [each.at for each in window.play.state.combatants.values()] == [(12, 24), (12, 24), (35, 15)]
    assert not window.notice.isVisible()


def test_wounds_conditions_and_modifiers_are_logged_and_count(fight):
    window = fight(duel())
    press("W")
    fill(dialog(), "Wounds", "4")
    click(dialog(), "Set")
    back_to(window)
    press("O")
    click(dialog(), "Add")
    assert dialog().reason.text()  # it has no label
    fill(dialog(), "Label", "Blessed")
    fill(dialog(), "Value", "3")
    click(dialog(), "Add")
    assert (
        "Game master: Wulf (wounds: 4).\nGame master: Wulf gets Blessed (+3 attack)."
        in window.log.toPlainText()
    )
    assert "+ Blessed 3" in window.bar.orders.sums.text()
    assert "− wounds 1" in window.bar.orders.sums.text()
    trigger(window.commands.lift, "Blessed")
    assert "Blessed" not in window.bar.orders.sums.text()


def test_neither_looking_about_nor_a_newcomer_disturbs_the_turn(fight):
    def blows(window):
        return [e for e in window.play.session.events if isinstance(e, Attack) and e.segment <= 2]

    plain = fight(duel())
    press("Shift+Space", "Shift+Space")
    window = fight(duel())
    press("Shift+Space", "Space")
    asked = window.bar.choice.heading.text()
    pick(window, "Frank")
    window.stage.view.zoom(0.3)
    press("F")
    assert window.cells.profile.sections[0].title == "Long scythe"
    point(window.stage.view, (70, 45), button=Qt.MouseButton.RightButton)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
    fill(dialog(), "Search the roster", "wolf")
    choose(dialog(), "Side", "Farm")
    fill(dialog(), "How many", "2")
    click(dialog(), "Bring in")
    back_to(window)
    everybody = window.play.state.combatants
    assert list(everybody) == ["Wulf", "Frank", "Wolf", "Wolf 2"]
    assert everybody["Wolf"].at == (70, 45) != everybody["Wolf 2"].at
    assert (window.play.state.segment, window.bar.choice.heading.text()) == (2, asked)
    press("Shift+Space")
    assert (blows(window), window.play.state.segment) == (blows(plain), 3)


def test_the_players_see_no_hidden_foe_and_no_foes_numbers(fight):
    setup = duel(player=False)
    lurker = entrant("Wolf", "Farm", (70, 45), tactics="hold", hidden=True)
    window = fight(scene(*setup.encounter.combatants, lurker))
    trigger(window.commands.players_view, "The players are Bandits")
    seen = window.players.findChild(MapCanvas)
    back_to(window)
    while not window.play.state.combatants["Frank"].wounds:
        press("Space")
    window.play.select("Frank")
    assert set(window.stage.view.tokens) - set(seen.tokens) == {"Wolf"}
    assert (seen.tokens["Wulf"].health, seen.tokens["Frank"].health) == (1, None)
    wounds = [[each for each in v.labels() if "−" in each.note.text] for v in (window.stage.view, seen)]
    assert wounds[0]
    assert not wounds[1]


def three(fight):
    return fight(
        scene(
            entrant("Wulf", "Us", (22, 25), player=True),
            entrant("Frank", "Farm", (42, 25), "W"),
            entrant("Farmer", "Farm", (42, 35), "W"),
        )
    )


def test_the_cursor_forgets_a_fighter_who_is_taken_out(fight):
    window = three(fight)
    view = window.stage.view
    press("M", "PgDown", "Return", "Del")
    assert list(view.tokens) == ["Wulf", "Farmer"]
    press("Return")
    assert window.play.selected == ""


def test_a_fighter_who_is_taken_out_while_he_is_dragged_is_let_go(fight):
    window = three(fight)
    view = window.stage.view
    point(view, (22, 25))
    QTest.mousePress(view.viewport(), LEFT, pos=view.pixel_of((22, 25)))
    hover(view, (30, 25), LEFT)
    press("Del")
    head = window.play.session.history.head
    QTest.mouseRelease(view.viewport(), LEFT, pos=view.pixel_of((30, 25)))
    assert "Wulf" not in view.tokens
    assert window.play.session.history.head is head


def test_a_free_roll_and_a_note_are_logged_kept_and_undone(fight, reopen):
    window = fight(duel())
    dice = window.play.session.dice
    press("Ctrl+D")
    fill(dialog(), "Dice", "2d6+x")
    click(dialog(), "Roll")
    assert "not a roll of dice" in dialog().reason.text()
    fill(dialog(), "Dice", "2d1 + D1 - 5")
    fill(dialog(), "What for", "Reaction")
    click(dialog(), "Roll")
    back_to(window)
    press("T")
    type_text("<b>Who goes there?")
    press("Return")
    window = reopen(window.play.id)
    rolled = "Game master: Reaction: 2d1+d1−5 gives −2 (1 + 1 + 1 − 5)."
    assert window.log.toPlainText().splitlines()[1:] == [rolled, "Game master: <b>Who goes there?"]
    assert window.play.session.dice == dice
    press("Ctrl+Z")
    assert window.log.toPlainText().endswith(rolled)


def test_a_modifier_lasts_so_many_segments(fight, reopen):
    window = fight(duel(50, tactics="hold", rows=("...#....",) * 3))
    press("O")
    fill(dialog(), "Label", "Blessed")
    fill(dialog(), "Segments", "0")
    click(dialog(), "Add")
    assert "1 to 999 segments" in dialog().reason.text()
    fill(dialog(), "Segments", "2")
    click(dialog(), "Add")
    window = reopen(window.play.id)
    press("Shift+Space")
    assert "Blessed until segment 2" in window.sides.item(1).text()
    assert window.play.state.combatants["Wulf"].modifier_terms("attack") == [("Blessed", 1)]
    press("Shift+Space")
    assert not window.play.state.combatants["Wulf"].modifiers
    assert "Wulf is no longer under Blessed." in window.log.toPlainText()
