import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QScrollArea, QWidget

from desktop_app.fight.map import Map
from desktop_app.library import edits
from desktop_app.library.fights import playing
from desktop_app.rulesets.army.sheet import ArmyFighter
from desktop_app.rulesets.staging import cast, draft
from tests.ui.builder.hands import (
    LEFT,
    add,
    cast_of,
    drag,
    drop,
    kept,
    pick,
    pick_map,
    said,
    take_ground,
    tap,
    turn_to,
)
from tests.ui.player import back_to, click, control, dialog, fill, press, reason, trigger, type_text

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def test_a_knight_is_mounted_against_fifteen_farmers_and_all_is_there_after_a_restart(empty, start):
    type_text("The tithe")
    add(empty, "mounted")
    assert "one side" in said(empty)
    pick(empty, "To the side", "Mounted knight")
    add(empty, "warhorse")
    tap(empty, "Mounted knight")
    pick(empty, "Rides", "Warhorse")
    pick(empty, "To the side", "A new side")
    fill(empty, "Search the roster", "15 farmers")
    view = empty.editor.stage.map
    assert len(drop(view, view.pixel_of((90, 30)))["tool"]) == 15
    assert said(empty) == "Five Styles  ·  Mounted knight (2, you) against Farmer (15)"
    everybody, before = cast_of(empty), kept(empty)
    assert everybody["Mounted knight"].rides == "Warhorse"
    assert {e.facing for e in everybody.values() if e.side == "Farmer"} == {"W"}
    assert abs(everybody["Farmer 1"].at[0] - 90) <= 3
    page = start().show_page("Encounters")
    page.show_record(before.id)
    assert (page.editor.name.edit.text(), len(page.editor.stage.map.tokens)) == ("The tithe", 17)
    assert kept(page) == before


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("2 wolves", ["Wolf 1", "Wolf 2"]),
        ("2x Spearmen", ["Spearman 1", "Spearman 2"]),
        ("6 bandit", [f"Bandit {n}" for n in range(1, 7)]),
        ("2 bandits", ["Bandit 1", "Bandit 2"]),
        ("bandits", ["Knife fighter", "Poacher", "Wulf"]),
    ],
)
def test_adding_by_typing(empty, words, names):
    add(empty, words)
    assert list(cast_of(empty)) == names


@pytest.mark.parametrize(("words", "cause"), [("9999 farmers", "at most 500"), ("qqq", "choose somebody")])
def test_what_cannot_be_added_says_why(empty, words, cause):
    add(empty, words)
    assert cause in said(empty)
    assert not cast_of(empty)


def test_the_menu_on_the_map_adds_there_and_removes(empty):
    fill(empty, "Search the roster", "wulf")
    view = empty.editor.stage.map
    for item, expected in (("Add", [(41, 22)]), ("Remove", [])):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=view.pixel_of((41, 22)))
        menu = QApplication.activePopupWidget()
        trigger(menu, item)
        menu.close()
        assert [each.at for each in cast_of(empty).values()] == expected


def test_every_edit_is_one_step_of_undo(corridor):
    page, history = corridor, [kept(corridor)]
    for edit in (
        lambda: drag(page, (15, 28), (15, 20), (15, 12)),
        lambda: press("]"),
        lambda: fill(page, "Combatant", "Old Frank"),
        lambda: pick(page, "Facing", "South"),
        lambda: pick(page, "Computer's level", "Hold"),
        lambda: click(page, "Hidden"),
        lambda: (take_ground(page, "rubble"), drag(page, (5, 5), (25, 5), (25, 15))),
        lambda: (click(page, "Select and move"), tap(page, "Bandit 2"), press("Delete")),
    ):
        edit()
        assert kept(page) != history[-1]
        history.append(kept(page))
    frank = cast_of(page)["Old Frank"]
    assert (frank.at, frank.facing, frank.tactics, frank.hidden) == ((15, 12), "S", "hold", True)
    assert kept(page).map.rows == ("ooo", "#.o", "#.#", "#v#")
    for key, states in (("Ctrl+Z", history[-2::-1]), ("Ctrl+Shift+Z", history[1:])):
        for state in states:
            press(key)
            assert kept(page) == state
            assert {n: t.at for n, t in page.editor.stage.map.tokens.items()} == {
                each.name: each.at for each in state.combatants
            }


def test_a_group_is_selected_by_a_drag_and_moves_together(corridor):
    drag(corridor, (8, 20), (22, 26))
    tap(corridor, "Bandit 3", CTRL)
    drag(corridor, (12, 24), (12, 14))
    assert [each.at for each in cast_of(corridor).values()] == [(12, 14), (15, 14), (18, 24), (15, 28)]


def test_a_rectangle_is_painted_and_escape_abandons_a_stroke(empty):
    take_ground(empty, "wall")
    drag(empty, (5, 5), (25, 15), keys=SHIFT)
    painted = kept(empty).map.rows
    assert [row[:4] for row in painted[:3]] == ["###.", "###.", "...."]
    drag(empty, (55, 35), (85, 35), release=False)
    assert empty.editor.stage.map.board.rows != painted
    press("Esc")
    QTest.mouseRelease(empty.editor.stage.map.viewport(), LEFT)
    assert empty.editor.stage.map.board.rows == kept(empty).map.rows == painted


def test_a_wall_moves_people_aside_or_is_refused(corridor):
    take_ground(corridor, "wall")
    tap(corridor, "Frank")
    assert all(each.at[1] // 10 != 2 for each in cast_of(corridor).values())
    before = kept(corridor)
    drag(corridor, (15, 2), (15, 38))
    assert "nowhere to stand" in said(corridor)
    assert (kept(corridor), corridor.editor.stage.map.board.rows) == (before, before.map.rows)


def test_the_map_is_resized_and_replaced(corridor, window):
    click(corridor, "Size of the map")
    fill(dialog(), "West to east", "900")
    press("Return")
    assert "1 to 200" in dialog().reason.text()
    fill(dialog(), "West to east", "5")
    press("Return")
    assert kept(corridor).map.rows[0] == "#.#.."
    back_to(window)
    click(corridor, "Maps…")
    pick_map("Room with stairs")
    assert len(kept(corridor).map.rows) == 7
    assert "against" in said(corridor)


def test_the_ticks_fit_when_only_some_of_a_side_have_them(corridor):
    panel = corridor.editor.panels
    turn_to(panel, "Sides")
    pick(panel, "Played by", "Computer")
    tap(corridor, next(iter(cast_of(corridor))))
    for name in ("Real dice", "Hidden", "Unaware"):
        click(corridor.editor.stage, name)
    corridor.editor.opened.select(list(cast_of(corridor)))
    QApplication.processEvents()
    assert corridor.window().width() == 1366
    assert control(panel, "Hidden").checkState() == Qt.CheckState.PartiallyChecked
    area = next(each for each in panel.findChildren(QScrollArea) if each.isVisible())
    assert area.horizontalScrollBar().maximum() == 0
    for box in corridor.editor.findChildren(QCheckBox):
        assert not box.isVisible() or box.width() >= box.sizeHint().width(), box.text()
    for hidden in (True, False, True):
        click(panel, "Hidden")
        assert [each.hidden for each in cast_of(corridor).values()] == [hidden] * 3 + [False]


def test_only_the_computers_fighters_can_be_unaware_and_newcomers_are_as_their_side(corridor):
    panel = corridor.editor.panels
    turn_to(panel, "Sides")
    pick(panel, "Played by", "Computer")
    click(panel, "Unaware")
    assert [each.unaware for each in cast_of(corridor).values()] == [True, True, True, False]
    setup = corridor.editor.opened.setup
    more = cast.add(setup, setup.fighters[:1], setup.encounter.combatants[0].side)
    assert more.encounter.combatants[-1].unaware
    pick(panel, "Played by", "You")
    tap(corridor, next(iter(cast_of(corridor))))
    with pytest.raises(IndexError):
        control(corridor.editor.stage, "Unaware")


def test_a_side_is_set_as_a_whole(corridor):
    turn_to(corridor.editor.panels, "Sides")
    panel = corridor.editor.panels
    pick(panel, "Played by", "Computer")
    for name in ("Real dice", "Hidden", "Surprised"):
        click(panel, name)
    fill(panel, "Name of the side", "Outlaws")
    press("Tab")
    *bandits, frank = cast_of(corridor).values()
    assert {(e.side, e.player, e.real_dice, e.hidden) for e in bandits} == {("Outlaws", False, True, True)}
    assert (frank.hidden, kept(corridor).surprised) == (False, ("Outlaws",))
    fill(panel, "Name of the side", "Farm")
    assert "Another side" in reason(panel, "Name of the side")
    assert cast_of(corridor)["Bandit 1"].side == "Outlaws"
    tap(corridor, "Bandit 1")
    pick(corridor.editor.stage, "Played by", "You")
    assert control(panel, "Played by").currentText() == "Mixed"


def test_a_name_that_is_taken_is_refused_and_markup_stays_text(corridor):
    tap(corridor, "Frank")
    fill(corridor, "Combatant", "Bandit 1")
    assert "Somebody else" in reason(corridor, "Combatant")
    assert "Frank" in cast_of(corridor)
    fill(corridor, "Combatant", "<b>Frank & co")
    assert "<b>Frank & co" in cast_of(corridor)


def test_house_rules_are_marked_stored_and_reset(corridor):
    click(corridor, "House rules")
    assert {"ours", "Arduin's"} <= {each.text() for each in dialog().findChildren(QLabel)}
    click(dialog(), "Only two fight side by side in 10' at full effect")
    fill(dialog(), "Feet that an engaged fighter may move", "10")
    assert kept(corridor).rules == {"frontage": False, "engaged_step": 10}
    assert control(corridor, "House rules").text() == "House rules (2 changed)"
    click(dialog(), "Standard")
    assert kept(corridor).rules == {}
    assert control(dialog(), "Feet that an engaged fighter may move").text() == "5"


def test_notes_are_stored(corridor):
    turn_to(corridor.editor.panels, "Notes")
    fill(corridor, "Notes", "At dusk")
    assert kept(corridor).notes == "At dusk"


def test_a_draft_from_a_file_says_what_is_wrong_and_is_mended(corridor, opened):
    library, setup = corridor.context.library, corridor.editor.record
    walled = draft.recast(setup, [replace(e, at=(5, 5)) for e in setup.encounter.combatants])
    library.apply(edits.save(library, walled))
    corridor.fight()
    assert not opened
    assert "inside a wall" in said(corridor)
    click(corridor, "Move them to free ground")
    corridor.fight()
    assert len(opened) == 1


def test_a_damaged_map_can_be_replaced(corridor):
    library = corridor.context.library
    library.apply(edits.save(library, draft.amend(corridor.editor.record, map=Map(("..", "?")))))
    assert "map row 2" in said(corridor)
    click(corridor, "List the combatants")
    corridor.editor.stage.lineup.select_rows([3])
    assert control(corridor, "Combatant").text() == "Frank"
    click(corridor, "Maps…")
    pick_map("Open field")
    assert "against" in said(corridor)


def test_a_fight_starts_with_the_sheets_of_today(corridor, opened, window):
    library = corridor.context.library
    library.apply(edits.save(library, replace(library.fighter("styles-frank"), name="Hob", health=30)))
    assert "Hob" in corridor.editor.stage.map.tokens
    click(window, "Fight")
    assert playing.open_fight(library, opened[0])[1].state.combatants["Hob"].health == 30


def test_an_encounter_is_built_with_no_mouse(empty, opened):
    def tab_to(name):
        for _ in range(60):
            if QApplication.focusWidget().accessibleName() == name:
                return
            press("Tab")
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Search the roster")
    for words in ("wulf", "2 wolves"):
        type_text(words)
        press("Return")
    x, y = cast_of(empty)["Wulf"].at
    empty.editor.stage.map.setFocus()
    press("PgDown", "Return", "Ctrl+Right")
    tab_to("Real dice")
    press("Space", "Ctrl+Return")
    assert (cast_of(empty)["Wulf"].at, cast_of(empty)["Wulf"].real_dice) == ((x + 1, y), True)
    assert len(opened) == 1


def test_a_ruleset_without_a_map_gets_a_plain_list(page):
    opened, stage = page.editor.opened, page.editor.stage
    page.add(cast.add(draft.blank("Battle", "army"), [ArmyFighter(name="Edric")], "Host", 3))
    assert (stage.lineup.isVisible(), stage.map.isVisible()) == (True, False)
    assert said(page) == "Army Combat  ·  Host (3, you)"
    stage.lineup.setFocus()
    press("Down", "Shift+Down")
    assert not stage.bar.facing.isVisible()
    press("Delete")
    assert len(stage.lineup.entry_model.entries) == len(opened.setup.encounter.combatants) == 1


def test_changing_to_a_ruleset_with_other_sheets_is_refused(corridor):
    pick(corridor, "Played under", "Army Combat")
    assert "cannot mix rulesets" in said(corridor)
    assert control(corridor, "Played under").currentText() == "Five Styles"


@pytest.mark.parametrize("panel", ["Roster", "Sides", "Notes"])
def test_it_fits_a_small_laptop_and_every_control_is_named(corridor, window, panel):
    fill(corridor, "Name", "W" * 120)
    tap(corridor, "Frank")
    fill(corridor, "Combatant", "W" * 120)
    turn_to(corridor.editor.panels, panel)
    assert window.size().toTuple() == (1366, 736)
    bars = [
        bar
        for a in corridor.findChildren(QScrollArea)
        for bar in (a.horizontalScrollBar(), a.verticalScrollBar())
    ]
    assert not [bar for bar in bars if bar.isVisible()]
    stops = [
        w
        for w in corridor.findChildren(QWidget)
        if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert [w for w in stops if not (w.focusProxy() or w).accessibleName()] == []


def test_in_a_narrow_window_the_map_and_the_panels_take_turns(corridor, window):
    stage, roster = corridor.editor.stage, corridor.editor.roster
    window.resize(900, 500)
    turn_to(corridor.editor.panels, "Roster")
    assert (stage.isVisible(), roster.isVisible()) == (False, True)
    window.resize(1366, 736)
    QApplication.processEvents()
    assert (stage.isVisible(), roster.isVisible()) == (True, True)
