"""Words on the map, each put where it covers no figure and no other label."""

from collections.abc import Iterable, Iterator
from math import cos, radians, sin

from msgspec import Struct
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QTransform

from desktop_app.fight.encounter import Point
from desktop_app.ui import theme
from desktop_app.ui.map.items import middle
from desktop_app.ui.map.marks import Note
from desktop_app.ui.map.token import Token

_GAP = 3  # pixels
_STEP, _STEPS = 12, 24  # pixels further out at each try, and how many tries
_WAYS = [(sin(a), -cos(a)) for a in map(radians, (0, 180, 90, 270, 45, 315, 135, 225))]
_PADDING = QSizeF(14, 3)


class Label(Struct, frozen=True):
    """A note that has found room. It is in pixels."""

    note: Note
    box: QRectF
    anchor: QPointF

    def draw_leader(self, painter: QPainter) -> None:
        """It belongs under the figures."""
        for role, weight in (("field", 3.5), (self.note.role, 1.5)):
            painter.setPen(QPen(theme.colour(role), weight))
            painter.drawLine(QLineF(self.box.center(), self.anchor))

    def draw(self, painter: QPainter) -> None:
        painter.setPen(QPen(theme.colour("field"), 1.5))
        painter.setBrush(theme.colour(self.note.role))
        painter.drawRoundedRect(self.box, 6, 6)
        painter.setPen(theme.colour("on_accent"))
        painter.drawText(self.box, Qt.AlignmentFlag.AlignCenter, self.note.text)


def body_box(token: Token, lens: QTransform) -> QRectF:
    far = max(token.radius, token.width / 2) * 1.08
    return lens.mapRect(QRectF(-far, -far, 2 * far, 2 * far).translated(middle(token.at)))


def lay_out(
    notes: Iterable[Note], figures: Iterable[Token], lens: QTransform, font: QFont, seen: QRectF
) -> list[Label]:
    """The earlier get the better places. One for which there is no room is left out."""
    bodies: dict[Point, QRectF] = {}
    for each in figures:
        bodies[each.at] = bodies.get(each.at, QRectF()) | body_box(each, lens)
    taken, metrics, labels = list(bodies.values()), QFontMetricsF(font), []
    for note in notes:
        anchor = lens.map(middle(note.at))
        if not seen.contains(anchor):
            continue
        size = QSizeF(metrics.horizontalAdvance(note.text), metrics.height()) + _PADDING
        own = bodies[note.at].width() / 2 if note.at in bodies else _STEP
        for box in _places(anchor, own, size):
            room = box + QMarginsF(1, 1, 1, 1)
            if seen.contains(room) and not any(map(room.intersects, taken)):
                taken.insert(0, box)
                labels.append(Label(note, box, anchor))
                break
    return labels


def _places(anchor: QPointF, clear: float, size: QSizeF) -> Iterator[QRectF]:
    for step in range(_STEPS):
        out = clear + _GAP + step * _STEP
        for x, y in _WAYS:
            box = QRectF(QPointF(), size)
            box.moveCenter(anchor + QPointF(x * (out + size.width() / 2), y * (out + size.height() / 2)))
            yield box
