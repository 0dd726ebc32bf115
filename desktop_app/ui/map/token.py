"""A token: the little that the map knows of a fighter, and how it is drawn."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.state import Status
from desktop_app.grid.bearing import EIGHTHS
from desktop_app.grid.figure import Figure
from desktop_app.grid.situation import rank
from desktop_app.grid.state import GridState
from desktop_app.ui import theme

EXTENT = 1.5  # in radii: nothing of a token is drawn further out
_LEAST_RADIUS_FT = 0.9
_RIDER_SHARE = 0.56  # of his mount's radius
# The corners of each side's shape, the turn of the first, and how far in the points between them lie.
_SHAPES = ((48, 0, 1), (4, 0.5, 1), (4, 0, 1), (6, 0, 1), (5, 0, 1), (16, 0, 0.75), (3, 0, 1), (12, 0, 0.66))


class Token(Struct, frozen=True, kw_only=True):
    name: str
    side: int  # picks its colour and its shape
    at: Point
    facing: Facing
    width: int = 3
    shield: int = 0  # LEFT or RIGHT
    health: float | None = 1  # the share that is left; None is not shown
    status: Status = Status.FIGHTING
    prone: bool = False
    held: bool = False
    hidden: bool = False
    rides: str = ""
    rider: str = ""
    horsed: bool = False  # mounted on what is no combatant
    badge: str = ""  # a few characters, such as the penalty of a crowded rank

    @property
    def radius(self) -> float:
        """As drawn. A rider is smaller than his mount, so that either can be pointed at."""
        return max(_LEAST_RADIUS_FT, self.width / 2 * (_RIDER_SHARE if self.rides else 1))

    @property
    def layer(self) -> int:
        return 0 if self.status is not Status.FIGHTING else 1 if self.prone else 3 if self.rides else 2


def token_of(state: GridState[Any], figure: Figure[Any], side: int) -> Token:
    own = rank(state, figure) if figure.standing and not figure.rider else None
    return Token(
        name=figure.name,
        side=side,
        at=figure.at,
        facing=figure.facing,
        width=figure.width,
        shield=figure.body.shield,
        health=max(0, 1 - figure.wounds / figure.health),
        status=figure.status,
        prone=figure.prone,
        held=figure.held,
        hidden=figure.hidden,
        rides=figure.rides,
        rider=figure.rider,
        horsed=figure.mounted and not figure.rides,
        badge=f"−{own.penalty}" if own and own.penalty else f"+{own.defense}" if own and own.defense else "",
    )


def tokens_of(state: GridState[Any], sides: Sequence[str]) -> list[Token]:
    """Everybody who has not fled. `sides` gives each side its place, and so its colour."""
    present = (each for each in state.combatants.values() if each.status is not Status.FLED)
    return [token_of(state, each, sides.index(each.side)) for each in present]


def monogram(name: str) -> str:
    """`Wu` for Wulf, `MK` for Mailed knight, `F12` for Farmer 12."""
    words = name.split() or [""]
    if len(words) > 1 and words[-1].isdigit():
        return words[0][0] + words[-1][-3:]
    return words[0][:2] if len(words) == 1 else (words[0][0] + words[-1][0]).upper()


def side_shape(side: int) -> QPolygonF:
    """About the size of a circle of radius 1."""
    count, turn, dent = _SHAPES[side % len(_SHAPES)]
    size = 1 + 0.7 / count + (1 - dent) / 3
    corners = (((corner + turn) * tau / count, size * (dent if corner % 2 else 1)) for corner in range(count))
    return QPolygonF([QPointF(sin(angle) * far, -cos(angle) * far) for angle, far in corners])


def health_colour(share: float) -> QColor:
    return theme.colour("good" if share > 0.6 else "warning" if share > 0.3 else "danger")


def draw_token(painter: QPainter, token: Token, selected: bool = False) -> None:
    """About the origin, with the painter scaled to feet."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(token.radius, token.radius)
    if selected:
        glow = theme.colour("accent")
        painter.setPen(Qt.PenStyle.NoPen)
        glow.setAlpha(95)
        painter.setBrush(glow)
        painter.drawEllipse(QPointF(), 1.27, 1.27)
    if token.status is Status.FIGHTING:
        painter.setOpacity(painter.opacity() * (0.55 if token.hidden else 1))
        _draw_fighter(painter, token)
    else:
        _draw_fallen(painter, token)
    painter.restore()


def _draw_fighter(painter: QPainter, token: Token) -> None:
    ink, degrees = theme.side_colour(token.side), EIGHTHS[token.facing] * 45
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    if not token.prone:
        wedge = QPolygonF([QPointF(-0.36, -0.84), QPointF(0, -1.34), QPointF(0.36, -0.84)])
        painter.drawPolygon(QTransform().rotate(degrees).map(wedge))
    painter.setPen(_pen(ink, 0.05, Qt.PenStyle.DashLine if token.hidden else Qt.PenStyle.SolidLine))
    painter.setBrush(theme.colour("field"))
    painter.drawEllipse(QPointF(), 0.93, 0.93)
    if token.health is not None:
        _arc(painter, _pen(theme.colour("line"), 0.13), 0.81, 0, 360)
        _arc(painter, _pen(health_colour(token.health), 0.13), 0.81, 0, 360 * token.health)
    if token.shield:
        pen = _pen(theme.colour("text"), 0.17)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        _arc(painter, pen, 1.06, degrees + token.shield * 35, token.shield * 72)
    # One who lies on the ground is hollow, and has no wedge.
    painter.setPen(_pen(ink, 0.07) if token.prone else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if token.prone else ink)
    if not token.rider:  # who sits there instead
        painter.drawPolygon(QTransform.fromScale(0.62, 0.62).map(side_shape(token.side)))
        _letter(
            painter, monogram(token.name), ink if token.prone else theme.colour("on_accent"), QPointF(), 0.62
        )
    if token.prone:
        _pip(painter, QPointF(-0.72, 0.72), "muted", "↓")
    if token.horsed:
        _pip(painter, QPointF(-0.72, 0.72), "muted", "♞")
    if token.held:
        _pip(painter, QPointF(-0.72, -0.72), "danger", "∞")
    if token.badge:
        _pip(painter, QPointF(0.72, 0.72), "good" if token.badge.startswith("+") else "warning", token.badge)


def _draw_fallen(painter: QPainter, token: Token) -> None:
    ink = theme.side_colour(token.side)
    painter.setOpacity(painter.opacity() * 0.6)
    painter.setPen(_pen(ink, 0.07))
    painter.setBrush(theme.colour("raised"))
    painter.drawPolygon(QTransform.fromScale(0.75, 0.75).map(side_shape(token.side)))
    painter.setPen(_pen(ink, 0.13))
    if token.status is Status.DOWN:
        painter.drawLines([QLineF(-0.35, -0.35, 0.35, 0.35), QLineF(-0.35, 0.35, 0.35, -0.35)])
    elif token.status is Status.YIELDED:
        painter.drawLine(QLineF(-0.25, -0.42, -0.25, 0.45))
        painter.drawPolygon(QPolygonF([QPointF(-0.25, -0.42), QPointF(0.38, -0.18), QPointF(-0.25, 0.06)]))
    else:
        _letter(painter, "∞", ink, QPointF(), 1)


def _pen(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def _arc(painter: QPainter, pen: QPen, radius: float, start: float, sweep: float) -> None:
    """In degrees, clockwise from north."""
    painter.setPen(pen)
    box = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    painter.drawArc(box, round((90 - start) * 16), round(-sweep * 16))


def _pip(painter: QPainter, at: QPointF, role: str, text: str) -> None:
    painter.setPen(_pen(theme.colour("field"), 0.05))
    painter.setBrush(theme.colour(role))
    painter.drawEllipse(at, 0.42, 0.42)
    _letter(painter, text, theme.colour("on_accent"), at, 0.54 if len(text) == 1 else 0.44)


def _letter(painter: QPainter, text: str, colour: QColor, at: QPointF, size: float) -> None:
    """As outlines, since a font cannot be a fraction of a unit high."""
    font = QFont()
    font.setPixelSize(100)
    font.setBold(True)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    box = path.boundingRect()
    scale = size / max(100, box.width() / 1.5)
    fitted = (
        QTransform()
        .translate(at.x(), at.y())
        .scale(scale, scale)
        .translate(-box.center().x(), -box.center().y())
    )
    painter.fillPath(fitted.map(path), colour)
