"""Words on the map, each put where it covers no figure and no other label."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QTransform

from desktop_app.fight.encounter import Point
from desktop_app.grid.bearing import EIGHTHS, FACINGS, unit
from desktop_app.ui import theme
from desktop_app.ui.map.items import middle
from desktop_app.ui.map.marks import Note
from desktop_app.ui.map.token import Token

_GAP = 3  # pixels
_STEP, _STEPS = 12, 24  # pixels further out at each try, and how many tries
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
    backs: dict[Point, int] = {}
    ties: list[QRectF] = []
    for each in figures:
        backs.setdefault(each.at, EIGHTHS[each.facing] + 4)
        ties += _tie_boxes(each, lens)
        bodies[each.at] = bodies.get(each.at, QRectF()) | body_box(each, lens)
    taken, metrics, labels = [*bodies.values(), *ties], QFontMetricsF(font), []
    for note in notes:
        anchor = lens.map(middle(note.at))
        if not seen.contains(anchor):
            continue
        size = QSizeF(metrics.horizontalAdvance(note.text), metrics.height()) + _PADDING
        own = bodies[note.at].width() / 2 if note.at in bodies else _STEP
        for box in _places(anchor, own, size, backs.get(note.at, 0)):
            room = box + QMarginsF(1, 1, 1, 1)
            if seen.contains(room) and not any(map(room.intersects, taken)):
                taken.insert(0, box)
                labels.append(Label(note, box, anchor))
                break
    return labels


def _tie_boxes(token: Token, lens: QTransform) -> Iterator[QRectF]:
    if token.tie:
        for share in (0.35, 0.5, 0.65):
            spot = middle(token.at) + QPointF(*token.tie.at(share))
            yield lens.mapRect(QRectF(-0.5, -0.5, 1, 1).translated(spot))


def _places(anchor: QPointF, clear: float, size: QSizeF, back: int) -> Iterator[QRectF]:
    """Nearest first, and behind a figure before in front of it. `back` is in eighths."""
    ways = [unit(FACINGS[(back + turn) % 8]) for turn in (0, 1, -1, 2, -2, 3, -3, 4)]
    for step in range(_STEPS):
        out = clear + _GAP + step * _STEP
        for x, y in ways:
            box = QRectF(QPointF(), size)
            box.moveCenter(anchor + QPointF(x * (out + size.width() / 2), y * (out + size.height() / 2)))
            yield box
