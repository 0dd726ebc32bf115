import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsPixmapItem

from desktop_app.fight.encounter import Facing
from desktop_app.fight.map import Map
from desktop_app.fight.state import Status
from desktop_app.grid.body import LEFT, RIGHT
from desktop_app.ui import theme
from desktop_app.ui.map.marks import Knob
from desktop_app.ui.map.token import Token, draw_token, monogram
from desktop_app.ui.map.view import MapView
from tests.ui.map.pointer import drag, point


def token(name="Wulf", at=(15, 15), side=0, facing=Facing.N, **more):
    return Token(name=name, side=side, at=at, facing=facing, **more)


@pytest.fixture
def view(qtbot):
    made = MapView()
    qtbot.addWidget(made)
    made.resize(800, 500)
    made.set_map(Map((".....", ".#o+.", ".bv/.")))
    made.set_tokens(
        [
            token(),
            token("Horse", (35, 5), width=5, rider="Knight"),
            token("Knight", (35, 5), width=5, rides="Horse"),
        ]
    )
    made.show()
    qtbot.waitExposed(made)
    return made


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values))
    return calls


def picture(drawn):
    image = QImage(120, 120, QImage.Format.Format_RGB32)
    image.fill(theme.colour("surface"))
    with QPainter(image) as painter:
        painter.translate(60, 60)
        painter.scale(40 / drawn.radius, 40 / drawn.radius)
        draw_token(painter, drawn)
    return image


def test_a_click_lands_on_the_right_foot(view):
    clicks, places = heard(view.clicked), [(20, 12), (21, 12), (24, 15), (29, 19), (30, 20)]
    for factor in (1, 1.7, 0.3):
        view.zoom(factor)
        view.pan(QPoint(7, -3))
        for at in places:
            point(view, at)
    assert [at for at, _ in clicks] == places * 3
    view.fit(whole=True)
    corner = view.viewportTransform().map(QPointF(20, 10)).toPoint()  # where the lines of the grid cross
    assert (view.place_at(corner + QPoint(2, 2)), view.place_at(corner - QPoint(2, 2))) == ((20, 10), (19, 9))


@pytest.mark.parametrize("factor", ["1.5", "2"])
def test_and_on_a_scaled_screen(factor):
    test = f"{__file__}::test_a_click_lands_on_the_right_foot"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    done = subprocess.run(
        command, env=os.environ | {"QT_SCALE_FACTOR": factor}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_zooming_keeps_the_place_under_the_pointer(view):
    pixel = view.pixel_of((41, 22))
    view.zoom(2.5, QPointF(pixel))
    assert view.place_at(pixel) == (41, 22)


def test_fit_frames_the_fighters_on_a_large_map(view):
    view.set_map(Map(("." * 100,) * 100))
    view.set_tokens([token(at=(800, 700)), token("Frank", (820, 705))])
    assert view.scale_now > 12
    assert all(view.rect().contains(view.pixel_of(each.at)) for each in view.tokens.values())
    view.fit(whole=True)
    assert view.rect().contains(view.pixel_of((0, 0)))
    assert view.rect().contains(view.pixel_of((999, 999)))


def test_rider_and_mount_can_each_be_picked_but_move_as_one(view):
    clicks, moves = heard(view.clicked), heard(view.moved)
    view.movable = True
    point(view, (35, 5))
    point(view, (33, 5))
    drag(view, (35, 5), (41, 8))
    assert [name for _, name in clicks] == ["Knight", "Horse"]
    assert moves == [("Horse", (41, 8))]


def test_dragging_pans_unless_tokens_are_movable_or_the_ground_is_painted(view):
    moves, strokes, before = heard(view.moved), heard(view.stroke_ended), view.pixel_of((15, 15))
    drag(view, before, before + QPoint(40, 10))
    assert (view.pixel_of((15, 15)), moves) == (before + QPoint(40, 10), [])
    view.strokes = True
    drag(view, (5, 5), (25, 8))
    assert strokes == [((5, 5), (25, 8))]


def test_turning_by_knob_and_by_key(view):
    turns = heard(view.turned)
    view.movable = True
    view.select(["Wulf"])
    drag(view, Knob(view.tokens["Wulf"]).centre(view.viewportTransform()).toPoint(), (10, 20))
    QTest.keyClicks(view, "[]")
    assert [facing for _, facing in turns] == ["SW", "NW", "NE"]


def test_the_keyboard_cursor_walks_jumps_and_clicks(view):
    clicks = heard(view.clicked)
    view.select(["Wulf"])
    QTest.keyClick(view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_PageDown, Qt.Key.Key_Return):
        QTest.keyClick(view, key)
    assert clicks == [((20, 16), ""), ((35, 5), "Horse")]


def test_names_never_cover_each_other(view):
    view.set_tokens([token(f"Farmer {n}", (10 + n % 5 * 3, 10 + n // 5 * 3)) for n in range(15)])
    tags = [each for each in view.items() if isinstance(each, QGraphicsPixmapItem) and each.isVisible()]
    boxes = [tag.deviceTransform(view.viewportTransform()).mapRect(tag.boundingRect()) for tag in tags]
    assert len(boxes) >= 4
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("facing", "shield", "pixel"), [("N", LEFT, (18, 60)), ("N", RIGHT, (102, 60)), ("E", LEFT, (60, 18))]
)
def test_the_shield_is_on_its_true_side(qapp, facing, shield, pixel):
    image = picture(token(facing=Facing(facing), shield=shield))
    assert image.pixelColor(*pixel) == theme.colour("text")
    assert image.pixelColor(120 - pixel[0], 120 - pixel[1]) == theme.colour("surface")


def test_every_state_looks_different(qapp):
    looks = [{}, {"prone": True}, {"held": True}, {"hidden": True}, {"health": 0.5}, {"badge": "−2"}]
    looks += [{"status": each} for each in (Status.DOWN, Status.YIELDED, Status.PINNED)]
    assert not any(picture(token(**a)) == picture(token(**b)) for a, b in combinations(looks, 2))


def test_monograms():
    assert [monogram(name) for name in ("Wulf", "Mailed knight", "Farmer 12", "武蔵")] == [
        "Wu",
        "MK",
        "F12",
        "武蔵",
    ]
