import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QImage

from desktop_app.fight.map import Door, Ground, Map, Picture, Pillar
from desktop_app.ui.map.canvas import MapCanvas

BARE = Map(("." * 6,) * 4)
WALLS = [
    replace(BARE, walls=((5, 5, 50, 30),)),
    replace(BARE, low_walls=((5, 5, 50, 30),)),
    replace(BARE, pillars=(Pillar((20, 20)),)),
    BARE.painted([(2, 2)], Ground.WALL),
]
THE_REST = [
    *(replace(BARE, doors=(Door((10, 10, 15, 10), is_open),)) for is_open in (False, True)),
    *(BARE.painted([(2, 2)], each) for each in Ground if each not in (Ground.FLOOR, Ground.WALL)),
]


@pytest.fixture
def canvas(qtbot):
    made = MapCanvas()
    qtbot.addWidget(made)
    made.resize(600, 400)
    made.show()
    return made


def blue():
    image = QImage(60, 40, QImage.Format.Format_RGB32)
    image.fill(0x0000FF)
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return Picture(buffer.data().data(), 60)


def look(canvas, map):
    canvas.set_map(map)
    image = canvas.grab().toImage()
    return bytes(image.constBits())


def test_every_part_of_a_map_has_a_look_of_its_own(canvas):
    maps = [BARE, *WALLS, *THE_REST]
    assert len({look(canvas, each) for each in maps}) == len(maps)


@pytest.mark.parametrize("tracing", [False, True])
def test_over_a_picture_walls_show_only_for_tracing(canvas, tracing):
    canvas.tracing = tracing
    canvas.set_picture(blue())
    bare = look(canvas, BARE)
    assert canvas.grab().toImage().pixelColor(canvas.pixel_of((15, 15))).name() == "#0000ff"
    assert [look(canvas, each) != bare for each in WALLS] == [tracing] * len(WALLS)
    assert bare not in [look(canvas, each) for each in THE_REST]


def test_a_picture_that_cannot_be_read_leaves_the_walls_in_sight(canvas):
    plain = look(canvas, WALLS[0])
    canvas.set_picture(Picture(b"no picture", 60))
    assert look(canvas, WALLS[0]) == plain


def test_panning_away_and_back_changes_nothing(canvas):
    before = look(canvas, WALLS[0])
    for way in (1, -1):
        canvas.pan(QPoint(333, 217) * way)
        after = look(canvas, WALLS[0])
    assert after == before
