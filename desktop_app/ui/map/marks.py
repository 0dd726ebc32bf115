"""What is drawn under and over the tokens. Places are in feet, but lines and words keep their size."""

from typing import Any, ClassVar

from msgspec import Struct
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTransform

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.map import Line
from desktop_app.grid.bearing import EIGHTHS
from desktop_app.grid.figure import Figure
from desktop_app.grid.state import GridState
from desktop_app.grid.vista import Corner, vista
from desktop_app.ui import theme
from desktop_app.ui.map.items import middle
from desktop_app.ui.map.miniature import draw_token
from desktop_app.ui.map.shapes import angular, faint, pen
from desktop_app.ui.map.token import Token
from desktop_app.ui.widgets.text import shortened

_USUAL_FOE_FT = 3
_HEAD = 9  # pixels


class Mark(Struct, frozen=True):
    under: ClassVar[bool] = True  # the figures, as all is but the user's own tools
    lasting: ClassVar[bool] = False  # it stays while figures move, being about the ground

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        """`lens` turns feet into the painter's pixels. `grown` rises to 1 as the mark appears."""
        raise NotImplementedError


class Reach(Mark, frozen=True):
    """A foe whose body touches this fan can be struck. The front is darkest, and the rear is empty."""

    at: Point
    facing: Facing
    feet: float
    side: int
    sight: tuple[Corner, ...]  # no blow goes through a wall

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        far, ink = self.feet * lens.m11(), theme.side_colour(self.side)
        box = QRectF(-far, -far, 2 * far, 2 * far).translated(lens.map(middle(self.at)))
        painter.setClipPath(lens.map(angular(*self.sight)))
        ahead = 90 - EIGHTHS[self.facing] * 45
        painter.setPen(QPen(faint(ink, 110), 1))
        for start, sweep, alpha in ((-67.5, 135, 52), (67.5, 45, 24), (-112.5, 45, 24)):
            painter.setBrush(faint(ink, alpha))
            painter.drawPie(box, round((ahead + start) * 16), sweep * 16)
        painter.setPen(QPen(faint(ink, 110), 1, Qt.PenStyle.DotLine))
        painter.drawArc(box, round((ahead + 112.5) * 16), 135 * 16)


def reach_of(state: GridState[Any], figure: Figure[Any], side: int) -> Reach:
    feet = state.reach(figure, _USUAL_FOE_FT) - _USUAL_FOE_FT / 2
    return Reach(figure.at, figure.facing, feet, side, vista(state.board, figure.at))


class Arrow(Mark, frozen=True):
    """Along `path`, stopping so many feet short of each end. `aside` keeps it clear of one coming back."""

    path: tuple[Point, ...]
    role: str = "text"
    weight: float = 2
    style: Qt.PenStyle = Qt.PenStyle.SolidLine
    short: tuple[float, float] = (0, 0)
    aside: float = 0

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        corners = [lens.map(middle(at)) for at in dict.fromkeys(self.path)]
        if len(corners) < 2:
            return
        first, last = QLineF(corners[0], corners[1]), QLineF(corners[-1], corners[-2])
        corners[0] = first.pointAt(min(0.45, self.short[0] * lens.m11() / first.length()))
        corners[-1] = last.pointAt(min(0.45, self.short[1] * lens.m11() / last.length()))
        end = QLineF(corners[-2], corners[-1])
        along = QPointF(end.dx(), end.dy()) / end.length()
        across = QPointF(-along.y(), along.x())
        tip, head = end.pointAt(grown), _HEAD + self.weight
        painter.translate(across * self.aside * lens.m11())
        ink = theme.colour(self.role)
        shaft = [*corners[:-1], tip - along * head * 0.8]
        painter.setPen(pen(faint(theme.colour("field"), 190), self.weight + 2.5))  # to show on a busy picture
        painter.drawPolyline(shaft)
        painter.setPen(pen(ink, self.weight, self.style))
        painter.drawPolyline(shaft)
        painter.setPen(QPen(theme.colour("field"), 1))
        painter.setBrush(ink)
        base = tip - along * head
        painter.drawPolygon(QPolygonF([tip, base + across * head / 2, base - across * head / 2]))


class Ghost(Mark, frozen=True):
    """Where somebody would stand."""

    token: Token

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        painter.setOpacity(0.55)
        painter.translate(lens.map(middle(self.token.at)))
        painter.scale(lens.m11(), lens.m11())
        draw_token(painter, self.token)


class Note(Mark, frozen=True):
    """A few words about a place, or whoever is there. `labels.py` finds room for them, and draws them."""

    at: Point
    text: str
    role: str = "accent"

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        pass


def name_of(token: Token) -> Note:
    return Note(token.at, shortened(token.name, 28), "text")


class Litter(Mark, frozen=True):
    """Something that lies on the ground."""

    lasting = True

    at: Point

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        painter.translate(lens.map(middle(self.at)))
        painter.scale(lens.m11(), lens.m11())
        painter.setPen(QPen(theme.colour("muted"), 0.22, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(-1.6, 1.6, 1.6, -1.6), QLineF(-1.4, 0.6, -0.6, 1.4)])


class Area(Mark, frozen=True):
    """The outline of every foot from one corner to the other."""

    under = False

    corner: Point
    opposite: Point

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        box = QRectF(middle(self.corner), middle(self.opposite)).normalized() + QMarginsF(0.5, 0.5, 0.5, 0.5)
        painter.setPen(QPen(theme.colour("accent"), 1.5))
        painter.setBrush(faint(theme.colour("accent"), 40))
        painter.drawRect(lens.mapRect(box))


class Stroke(Mark, frozen=True):
    """A thin wall that is to be drawn, or taken away."""

    line: Line

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        for role, weight in (("field", 8), ("accent", 5)):
            painter.setPen(pen(theme.colour(role), weight))
            painter.drawLine(lens.map(QLineF(*self.line)))


class Cursor(Mark, frozen=True):
    under = False

    at: Point

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        painter.translate(lens.map(middle(self.at)))
        for role, weight in (("field", 4), ("accent", 2)):
            painter.setPen(QPen(theme.colour(role), weight))
            for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                painter.drawLine(QLineF(5 * x, 5 * y, 13 * x, 13 * y))


class Knob(Mark, frozen=True):
    """The handle by which a token is turned. It sits on the front of his base."""

    under = False

    token: Token

    def centre(self, lens: QTransform) -> QPointF:
        far = max(self.token.radius, self.token.width / 2) * 1.12 * lens.m11() + 3
        ahead = QTransform().rotate(EIGHTHS[self.token.facing] * 45).map(QPointF(0, -far))
        return lens.map(middle(self.token.at)) + ahead

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        painter.setPen(QPen(theme.colour("accent"), 2))
        painter.setBrush(theme.colour("field"))
        painter.drawEllipse(self.centre(lens), 4, 4)
