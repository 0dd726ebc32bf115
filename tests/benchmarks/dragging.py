"""Dragging a token among 200, beside a bare scene of 200 cached items in a view of the same size."""

import os

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QBrush, QMouseEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene, QGraphicsView

from desktop_app.fight.encounter import Facing
from desktop_app.fight.map import Map
from desktop_app.ui.map.likeness import Arms
from desktop_app.ui.map.token import Token
from desktop_app.ui.map.view import MapView
from tests.benchmarks.ratio import Ratio, best_of

PLACES = [(12 + n % 20 * 5, 12 + n // 20 * 6) for n in range(200)]
ROWS = ("#" * 12, *["#.o....b...#"] * 6, "#" * 12)
ARMED = {"shield": -1, "arms": Arms.SWORD, "length": 3}
STEPS = 60
LEFT = Qt.MouseButton.LeftButton


def _send(view: QGraphicsView, kind: QEvent.Type, pixel: QPointF) -> None:
    button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
    held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else LEFT
    on_screen = view.viewport().mapToGlobal(pixel)
    QApplication.sendEvent(
        view.viewport(), QMouseEvent(kind, pixel, on_screen, button, held, Qt.KeyboardModifier.NoModifier)
    )
    for _ in range(2):  # the scene finds what is dirty, and then the view paints it
        QApplication.processEvents()


def _drag(view: QGraphicsView, whole: bool) -> float:
    """Seconds for each step. Picking him up and putting him down are not steps: each is one whole repaint."""
    start = QPointF(view.mapFromScene(PLACES[0][0] + 0.5, PLACES[0][1] + 0.5))

    def move() -> None:
        for step in range(STEPS, 0, -1):
            if whole:
                view.viewport().update()
            _send(view, QEvent.Type.MouseMove, start + QPointF(10, 6) * min(step, STEPS - step + 1) * 2)

    _send(view, QEvent.Type.MouseButtonPress, start)
    _send(view, QEvent.Type.MouseMove, start + QPointF(10, 6))
    seconds = best_of(1, move)
    for kind in (QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease):
        _send(view, kind, start)
    return seconds / STEPS


def _race(ours: QGraphicsView, bare: QGraphicsView, whole: bool) -> tuple[float, float]:
    """By turns, so that a busy moment costs both alike."""
    runs = [[_drag(view, whole) for view in (ours, bare)] for _ in range(25)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


def measure() -> list[Ratio]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication.instance() or QApplication([])
    ours = MapView()
    ours.movable = True
    ours.set_map(Map(ROWS))
    ours.set_tokens(
        Token(name=f"Farmer {n}", side=n // 100, at=at, facing=Facing.E, health=0.7, **ARMED)
        for n, at in enumerate(PLACES)
    )
    scene = QGraphicsScene()
    for x, y in PLACES:
        item = scene.addEllipse(x - 1, y - 1, 3, 3, Qt.PenStyle.NoPen, QBrush(Qt.GlobalColor.blue))
        item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsMovable)
    bare = QGraphicsView(scene)
    for view in (ours, bare):
        view.resize(1000, 640)
        view.show()
    app.processEvents()
    ours.select(["Farmer 0"])
    bare.setTransform(ours.transform())
    ratios = [
        Ratio(
            "A step of dragging a token among 200, against a bare cached scene",
            *_race(ours, bare, False),
            "s",
            2,
        ),
        Ratio(
            "The same if the whole view, terrain too, is repainted",
            *_race(ours, bare, True),
            "s",
            2,
        ),
    ]
    ours.close()
    bare.close()
    return ratios
