"""Panning over a large picture, many walls and many cells, each beside the same over plain ground."""

import os
from random import Random

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from desktop_app.fight.map import Map, Picture
from desktop_app.ui.map.canvas import MapCanvas
from tests.benchmarks.ratio import Ratio, best_of

PLAIN = Map(("." * 200,) * 200)
STEPS, STEP = 120, QPoint(-12, -6)
SCALE = 8  # pixels to a foot. Any nearer, and plain ground has a pattern of its own to draw


def _picture() -> Picture:
    noise = QImage(Random(1).randbytes(600 * 400 * 4), 600, 400, QImage.Format.Format_RGB32)
    buffer = QBuffer()
    noise.scaled(6000, 4000).save(buffer, "JPEG")
    return Picture(buffer.data().data(), 400)


def _walls() -> Map:
    """2,000, all in the part that is panned over."""
    random = Random(1)
    starts = [(random.uniform(10, 400), random.uniform(10, 260)) for _ in range(2000)]
    walls = tuple((x, y, x + random.uniform(-9, 9), y + random.uniform(-9, 9)) for x, y in starts)
    return Map(PLAIN.rows, walls=walls)


def _cells() -> Map:
    random = Random(1)
    return Map(tuple("".join(random.choices("....##ob~xv", k=400)) for _ in range(400)), 5)


def _canvas(map: Map, picture: Picture | None = None) -> MapCanvas:
    canvas = MapCanvas()
    canvas.resize(1000, 640)
    canvas.show()
    canvas.set_map(map)
    canvas.set_picture(picture)
    return canvas


def _pan(canvas: MapCanvas, scale: float) -> float:
    """Seconds for each step, over ground that has not yet been drawn at this scale."""
    canvas.zoom(scale / canvas.scale_now)
    canvas.centerOn(60, 40)
    QApplication.processEvents()

    def pan() -> None:
        for _ in range(STEPS):
            canvas.pan(STEP)
            QApplication.processEvents()

    return best_of(1, pan) / STEPS


def measure() -> list[Ratio]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication.instance() or QApplication([])
    canvases = [_canvas(PLAIN), _canvas(PLAIN, _picture()), _canvas(_walls()), _canvas(_cells())]
    app.processEvents()
    # By turns, so that a busy moment costs all alike.
    runs = [[_pan(each, SCALE + turn / 100) for each in canvases] for turn in range(9)]
    plain, picture, walls, cells = map(min, zip(*runs, strict=True))
    for each in canvases:
        each.close()
    return [
        Ratio(
            "A step of panning over a picture 6,000 pixels wide, against plain ground", picture, plain, "s", 2
        ),
        Ratio("The same over 2,000 walls", walls, plain, "s", 3),
        Ratio("The same over 400 by 400 cells of every kind", cells, plain, "s", 3),
    ]
