"""Where the fighter who is being ordered can go, as marks on the map, and the key to them."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_app.grid import footing
from desktop_app.grid.footing import Gain
from desktop_app.grid.march import allowance
from desktop_app.grid.order import GridOrder
from desktop_app.grid.state import GridState
from desktop_app.ui import theme
from desktop_app.ui.map.marks import Mark
from desktop_app.ui.map.shades import RUN_ALPHA, WALK_ALPHA, Shade, Spots, draw_glyph, shade
from desktop_app.ui.map.shapes import faint, pen
from desktop_app.ui.widgets.controls import frame, row
from desktop_app.ui.widgets.text import label

_GAINS = {Gain.SHIELD: "past a shield", Gain.RANK: "eases the rank", Gain.DROP: "pushes onto a drop"}
_SHADES = {WALK_ALPHA: "walk", RUN_ALPHA: "run"}


def footwork(state: GridState[Any], name: str, kind: type[GridOrder]) -> list[Mark]:
    """It is worked out from what his side knows, so as to give no hidden foe away."""
    seen = state.seen_by(state.combatants[name].side)
    figure = seen.combatants[name]
    walk, run = allowance(seen, figure), allowance(seen, figure, kind.may_run)
    if kind.flees:
        walk, run = 0, seen.pace(figure, running=True)
    if not run or figure.prone:
        return []
    marks: list[Mark] = []
    if run > walk:
        far = footing.footing(seen, figure, run)
        marks.append(shade([figure.at, *far.costs], far.step, RUN_ALPHA, edged=not walk))
    if walk:
        near = footing.footing(seen, figure, walk)
        marks.append(shade([figure.at, *near.costs], near.step, WALK_ALPHA))
        gains = footing.gains(seen, figure, near) if kind.strikes else {}
        for gain in Gain:
            # One mark to a place: the rarest gain there
            if places := tuple(at for at, there in gains.items() if gain is max(there)):
                marks.append(Spots(gain, places))
    return marks


class Key(QWidget):
    """It lists only what is on the map."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: dict[object, QWidget] = {}
        for alpha, words in _SHADES.items():
            self._add(alpha, words, partial(_draw_shade, alpha=alpha))
        for gain, words in _GAINS.items():
            self._add(gain, words, partial(draw_glyph, gain=gain, at=QPointF(7, 7), size=5))
        self.setLayout(row(*self._entries.values(), spacing=10))
        self.explain(())

    def explain(self, marks: Collection[Mark]) -> None:
        shown: list[object] = [each.alpha for each in marks if isinstance(each, Shade)]
        shown += [each.gain for each in marks if isinstance(each, Spots)]
        for what, entry in self._entries.items():
            entry.setVisible(what in shown)

    def _add(self, what: object, words: str, draw: Callable[[QPainter], None]) -> None:
        self._entries[what] = frame(row(_Swatch(draw), label(words, "small"), spacing=3))


class _Swatch(QWidget):
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw
        self.setFixedSize(14, 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw(painter)


def _draw_shade(painter: QPainter, alpha: int) -> None:
    ink = theme.colour("accent")
    painter.setPen(pen(ink, 1, Qt.PenStyle.SolidLine))
    painter.setBrush(faint(ink, alpha if alpha == RUN_ALPHA else alpha + RUN_ALPHA))
    painter.drawRoundedRect(QRectF(1.5, 1.5, 11, 11), 2, 2)
