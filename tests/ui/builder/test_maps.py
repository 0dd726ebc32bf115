"""Drawing a map, laying it over a picture, and storing it."""

import json
import os
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage, QImageReader
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from desktop_app.core.errors import BadInput
from desktop_app.fight.map import Door, Pillar
from desktop_app.library import maps
from desktop_app.library.change import Kind
from desktop_app.library.transfer import exporting, importing
from desktop_app.ui.map import backdrop
from tests.ui.builder.hands import (
    LEFT,
    PLAIN,
    cast_of,
    drag,
    kept,
    pick_map,
    point_at_map,
    said,
    take_ground,
    tap,
)
from tests.ui.player import back_to, click, control, dialog, fill, names, press, stored, trigger

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def picture(tmp_path):
    """Of 20 by 10 squares."""

    def make(name="Old mill.png", colour=0x3060A0, size=(400, 200)):
        image = QImage(*size, QImage.Format.Format_RGB32)
        image.fill(colour)
        assert image.save(str(tmp_path / name))
        return tmp_path / name

    return make


def drop_file(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPointF(50, 50), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QApplication.processEvents()


def test_each_tool_has_a_hint_and_each_stroke_is_one_step_of_undo(empty):
    history, hints = [kept(empty).map], set()
    for tool, stroke in (
        ("Room", lambda: drag(empty, (9, 11), (20, 20), (41, 39))),
        ("Corridor", lambda: drag(empty, (25, 25), (60, 25), (85, 25))),
        ("Wall", lambda: drag(empty, (50, 50), (71, 64))),
        ("Low wall", lambda: drag(empty, (70, 65), (100, 50))),
        ("Door", lambda: tap(empty, (22, 10))),
        ("Door", lambda: tap(empty, (22, 10))),
        ("Pillar", lambda: tap(empty, (20, 30))),
        ("Ground", lambda: drag(empty, (102, 2), (107, 2), (107, 7))),
        ("Erase", lambda: tap(empty, (10, 22))),
    ):
        click(empty, tool)
        hints.add(empty.editor.stage.tool_bar.hint.text())
        stroke()
        assert kept(empty).map != history[-1]
        history.append(kept(empty).map)
    map = history[-1]
    assert len(hints) == 8
    assert (map.doors, map.pillars) == ((Door((20, 10, 25, 10), open=True),), (Pillar((20, 30)),))
    assert (map.low_walls, map.rows[0][20:], map.rows[1][20:]) == (((70, 65, 100, 50),), "##..", ".#..")
    assert [each.cell_ft for each in history] == [10] * 8 + [5] * 2
    assert empty.editor.stage.map.board.clear((2, 22), (88, 22))
    for state in history[-2::-1]:
        press("Ctrl+Z")
        assert kept(empty).map == empty.editor.stage.map.board.map == state


def test_a_trace_goes_on_until_it_closes_or_is_stopped(empty):
    click(empty, "Wall")
    for corner in ((10, 10), (40, 10), (25, 30), (10, 10), (60, 10), (70, 20), (70, 20), (90, 10), (95, 30)):
        tap(empty, corner)
    press("Esc")
    tap(empty, (100, 60))
    triangle = (10, 10, 40, 10), (40, 10, 25, 30), (25, 30, 10, 10)
    assert kept(empty).map.walls == (*triangle, (60, 10, 70, 20), (90, 10, 95, 30))


def test_ctrl_draws_off_the_grid_and_a_later_wall_snaps_to_that_end(empty):
    click(empty, "Wall")
    drag(empty, (12, 12), (32, 17), keys=CTRL)
    drag(empty, (32, 18), (51, 41))
    free, snapped = kept(empty).map.walls
    assert free == pytest.approx((12.5, 12.5, 32.5, 17.5), abs=0.3)
    assert snapped == (*free[2:], 50, 40)


def test_a_room_is_drawn_by_the_keyboard(empty):
    click(empty, "Room")
    empty.editor.stage.map.put_cursor((10, 10))
    press("Return", *["Shift+Right"] * 4, *["Shift+Down"] * 2, "Return")
    assert {each[:2] for each in kept(empty).map.walls} == {(10, 10), (30, 10), (30, 20), (10, 20)}


def test_whoever_is_in_the_way_of_a_pillar_steps_aside(corridor):
    click(corridor, "Pillar")
    tap(corridor, (15, 27))
    assert cast_of(corridor)["Frank"].at != (15, 28)
    assert "against" in said(corridor)


def test_a_door_goes_in_solid_wall_and_the_ground_stays_in_squares(corridor):
    click(corridor, "Door")
    for mark in "+/+":
        tap(corridor, (5, 5))
        assert kept(corridor).map.rows == (f"{mark}.#", "#.#", "#.#", "#v#")


@pytest.mark.parametrize("name", ["mill.png", "mill.JPG", "mill.webp"])
def test_a_picture_is_dropped_lined_up_and_traced(corridor, picture, name):
    view, before = corridor.editor.stage.map, kept(corridor)
    drop_file(view.viewport(), picture(name))
    assert view.board.size == (100, 50)
    drag(corridor, (10, 10), (30, 15))
    fill(corridor, "Squares across", "4")
    fill(corridor, "Each square is", "10")
    press("Return")
    map = kept(corridor).map
    assert (view.board.size, map.picture.feet, set("".join(map.rows))) == ((200, 100), 200, {"."})
    assert view.picture == map.picture
    assert view.pen.tool is None
    press("Ctrl+Z", "Ctrl+Z")
    assert (kept(corridor), view.picture) == (before, None)


def test_a_picture_is_decoded_once_and_another_of_its_shape_keeps_the_walls(empty, picture, monkeypatch):
    drop_file(empty.editor.stage.map.viewport(), picture())
    with monkeypatch.context() as patched:
        read = []
        patched.setattr(backdrop, "QImageReader", lambda device: read.append(device) or QImageReader(device))
        click(empty, "Room")
        drag(empty, (10, 10), (40, 40))
        press("Ctrl+Z", "Ctrl+Shift+Z")
        empty.editor.stage.map.grab()
        assert not read
    by_day = kept(empty).map
    drop_file(empty.editor.stage.map.viewport(), night := picture("night.png", 0x101020, (800, 400)))
    assert (kept(empty).map.for_play(), kept(empty).map.picture.image) == (
        by_day.for_play(),
        night.read_bytes(),
    )
    click(empty, "Remove the picture")
    assert kept(empty).map == by_day.for_play()


def test_a_broken_picture_is_refused(corridor, picture):
    path, before = picture(), kept(corridor)
    path.write_bytes(path.read_bytes()[:60])
    drop_file(corridor.editor.stage.map.viewport(), path)
    assert "must be a whole PNG, JPEG or WebP" in said(corridor)
    assert kept(corridor) == before


def test_a_picture_dropped_elsewhere_is_offered_as_a_map_or_a_portrait(window, picture):
    library = window.context.library
    drop_file(window, picture())
    click(dialog(), "Use it as this fighter's portrait")
    assert stored(library, "Wulf").portrait
    back_to(window)
    drop_file(window, picture())
    click(dialog(), "Use it as a map")
    page = window.current_page
    assert (kept(page).name, kept(page).map.picture.image) == ("Old mill", picture().read_bytes())
    assert page.editor.stage.map.pen.tool.name == "Line up"


def test_a_picture_is_not_taken_for_a_table(window, picture):
    with pytest.raises(BadInput, match="it is a picture"):
        importing.plan_file(window.context.library, picture())


@pytest.mark.parametrize("seed", range(1 + int(os.environ.get("TILTYARD_MONKEY", "0")) // 250))
def test_scribbling_with_every_tool_leaves_a_map_that_can_be_fought_on_and_undone(corridor, picture, seed):
    """The monkey has the whole window to roam, and seldom stays long enough to draw."""
    luck, stage, before = Random(seed), corridor.editor.stage, kept(corridor)
    view = stage.map.viewport()
    if seed % 2:
        click(corridor, "Maps…")
        pick_map("Tavern")
    else:
        drop_file(view, picture())

    def anywhere():
        return QPoint(luck.randint(1, view.width() + 20), luck.randint(1, view.height() + 20))

    for _ in range(60):
        choices = (
            *stage.toolbox.findChildren(QAbstractButton),
            *stage.tool_bar.findChildren(QAbstractButton),
        )
        QTest.mouseClick(luck.choice([each for each in choices if each.isVisible()]), LEFT)
        for _ in range(luck.randint(1, 3)):
            button = luck.choice((LEFT, LEFT, LEFT, Qt.MouseButton.MiddleButton))
            keys = luck.choice((PLAIN, PLAIN, CTRL, Qt.KeyboardModifier.ShiftModifier))
            way = [anywhere() for _ in range(luck.choice((1, 1, 2, 4)))]
            QTest.mousePress(view, button, keys, way[0])
            for pixel in way[1:]:
                QTest.mouseMove(view, pixel)
            if luck.random() < 0.15:
                stage.map.setFocus()
                press(luck.choice(("Esc", "Ctrl+Z", "+", "Down", "Return")))
            QTest.mouseRelease(view, button, keys, way[-1])
            QApplication.processEvents()
        assert corridor.editor.ready()
    while corridor.context.undo_stack.canUndo():
        corridor.context.undo_stack.undo()
    assert kept(corridor) == before


def store(page, name):
    click(page, "Store…")
    fill(dialog(), "Name of the map", name)
    press("Return")


def test_a_stored_map_serves_several_encounters_and_is_renamed_replaced_and_deleted(empty, window):
    library = window.context.library
    take_ground(empty, "water", 5)
    tap(empty, (2, 2))
    pond = kept(empty).map
    store(empty, "tavern")
    assert "called “Tavern” already" in dialog().reason.text()
    fill(dialog(), "Name of the map", "Pond")
    press("Return")
    back_to(window)
    trigger(empty.new_menu, "On a map")
    pick_map("Pond")
    assert (kept(empty).name, kept(empty).map) == ("Pond", pond)
    empty.show_record("styles-encounter-three-abreast")
    click(empty, "Maps…")
    gallery = dialog()
    point_at_map("Tavern")
    assert not control(gallery, "Delete").isEnabled()
    point_at_map("Pond")
    click(gallery, "Rename…")
    fill(dialog(), "Name of the map", "Passage")
    press("Return")
    click(gallery, "Replace")
    assert (maps.offered(library)[0].name, maps.offered(library)[0].map) == ("Passage", kept(empty).map)
    click(gallery, "Delete")
    assert not names(library, Kind.MAP)
    QTest.keyClick(gallery, Qt.Key.Key_Escape)
    back_to(window)
    press("Ctrl+Z", "Ctrl+Z")
    assert stored(library, "Passage", Kind.MAP).map == pond


def test_stored_maps_go_through_a_file_with_their_picture_once(empty, window, picture):
    library = window.context.library
    drop_file(empty.editor.stage.map.viewport(), picture())
    for name in ("Mill", "Mill again"):
        store(empty, name)
        back_to(window)
    both = library.all(Kind.MAP)
    data = exporting.export(library, exporting.everything(library, [Kind.MAP])).data
    assert ["image" in each["map"]["picture"] for each in json.loads(data)["maps"]] == [True, False]
    press("Ctrl+Z", "Ctrl+Z")
    assert not library.all(Kind.MAP)
    library.apply(importing.plan_bytes(library, data).change)
    assert library.all(Kind.MAP) == both
    with pytest.raises(BadInput, match=r"Bad.*row 2"):
        importing.plan_bytes(library, b'{"format": 2, "maps": [{"name": "Bad", "map": ["..", "."]}]}')
