"""The ground, drawn in feet. Each kind of square is a picture made once for each theme and size."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, cos, floor, log2, sin, tau
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from desktop_app.fight.map import SQUARE_FT, Ground
from desktop_app.grid.board import Board, middle_of
from desktop_app.ui import theme

GROUND_NAMES = {
    Ground.FLOOR: "floor",
    Ground.WALL: "wall",
    Ground.RUBBLE: "rubble",
    Ground.STAIRS: "stairs or a drop",
    Ground.BRUSH: "brush",
    Ground.DOOR: "closed door",
    Ground.OPEN_DOOR: "open door",
}
_VARIANTS = 5
_DOTS_FROM = 9  # pixels to a foot, from which every foot is marked
_WHOLE = QRectF(0, 0, SQUARE_FT, SQUARE_FT)


@dataclass(frozen=True)
class Paints:
    beyond: str
    floor: str
    rule: str
    wall: str
    mortar: str
    edge: str
    stone: str
    leaf: str
    wood: str


_PAINTS = {
    "light": Paints(
        "#e4dccb", "#f8f2e2", "#d9ccb0", "#a59a88", "#918674", "#4d4438", "#c7bca6", "#a9c08b", "#b07f48"
    ),
    "dark": Paints(
        "#141210", "#2d2923", "#484135", "#544c41", "#433c33", "#8f8370", "#564f44", "#3e5637", "#94683a"
    ),
}


def paints() -> Paints:
    return _PAINTS[theme.colours().name]


def draw_terrain(painter: QPainter, board: Board, seen: QRectF) -> None:
    """The part of the map that is `seen`, with the painter scaled to feet."""
    look, scale = paints(), painter.worldTransform().m11()
    painter.fillRect(seen, QColor(look.beyond))
    whole = QRectF(0, 0, board.width * SQUARE_FT, board.height * SQUARE_FT)
    painter.fillRect(whole, QColor(look.floor))
    columns = _span(seen.left(), seen.right(), board.width)
    rows = _span(seen.top(), seen.bottom(), board.height)
    pixels = min(1024, 2 ** ceil(log2(max(4, scale * SQUARE_FT * painter.device().devicePixelRatioF()))))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # so that tiles meet without a seam
    painter.setPen(_hairline(look.rule, 1))
    painter.drawLines([QLineF(x * SQUARE_FT, 0, x * SQUARE_FT, whole.bottom()) for x in columns])
    painter.drawLines([QLineF(0, y * SQUARE_FT, whole.right(), y * SQUARE_FT) for y in rows])
    edges = []
    for y in rows:
        for x in columns:
            ground = Ground(board.rows[y][x])
            if ground is Ground.FLOOR and scale < _DOTS_FROM:
                continue
            square = _WHOLE.translated(x * SQUARE_FT, y * SQUARE_FT)
            upright = _is_wall(board, x, y - 1) and _is_wall(board, x, y + 1)
            picture = tile(ground, pixels, look, (x * 7 + y * 3) % _VARIANTS, upright)
            painter.drawPixmap(square, picture, QRectF(picture.rect()))
            if ground is Ground.WALL:
                edges += _faces(board, x, y, square)
    painter.setPen(_hairline(look.mortar, 1))
    painter.drawRect(whole)
    painter.setPen(_hairline(look.edge, 2))
    painter.drawLines(edges)


def tile(ground: Ground, pixels: int, look: Paints, variant: int = 0, upright: bool = False) -> QPixmap:
    """One square, clear where the floor shows. `upright` is for a square in a wall that runs north."""
    scattered = ground in (Ground.RUBBLE, Ground.BRUSH)
    turns = ground in (Ground.DOOR, Ground.OPEN_DOOR, Ground.STAIRS)
    return _tile(ground, pixels, look, variant * scattered, upright and turns)


@lru_cache(maxsize=64)
def _tile(ground: Ground, pixels: int, look: Paints, variant: int, upright: bool) -> QPixmap:
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / SQUARE_FT, pixels / SQUARE_FT)
        if upright:
            painter.translate(SQUARE_FT, 0)
            painter.rotate(90)
        match ground:
            case Ground.FLOOR:
                _feet(painter, look)
            case Ground.WALL:
                _masonry(painter, look)
            case Ground.RUBBLE:
                _rubble(painter, look, Random(variant))
            case Ground.BRUSH:
                _brush(painter, look, Random(variant))
            case Ground.STAIRS:
                _stairs(painter, look)
            case _:
                _door(painter, look, ground is Ground.OPEN_DOOR)
    return picture


def _feet(painter: QPainter, look: Paints) -> None:
    painter.setPen(QPen(QColor(look.rule), 0.1, c=Qt.PenCapStyle.RoundCap))
    painter.drawPoints([QPointF(x + 0.5, y + 0.5) for x in range(SQUARE_FT) for y in range(SQUARE_FT)])


def _masonry(painter: QPainter, look: Paints) -> None:
    painter.fillRect(_WHOLE, QColor(look.wall))
    painter.setPen(QPen(QColor(look.mortar), 0.12))
    for course in range(4):
        top = course * 2.5
        painter.drawLine(QLineF(0, top + 1.25, SQUARE_FT, top + 1.25))
        for x in (1.25, 6.25):
            joint = x + course % 2 * 2.5
            for shift in (0, -SQUARE_FT):
                painter.drawLine(QLineF(joint, top + 1.25 + shift, joint, top + 3.75 + shift))


def _scatter(random: Random) -> list[QPointF]:
    """Nine places, spread unevenly over a square."""
    posts = (2, 5, 8)
    return [
        QPointF(x + random.uniform(-0.8, 0.8), y + random.uniform(-0.8, 0.8)) for x in posts for y in posts
    ]


def _rubble(painter: QPainter, look: Paints, random: Random) -> None:
    painter.setPen(QPen(QColor(look.mortar), 0.08))
    painter.setBrush(QColor(look.stone))
    for middle in _scatter(random) + _scatter(random):
        size, start = random.choice((0.25, 0.4, 0.7, 1.1)), random.random()
        angles = [start + tau * corner / 6 for corner in range(6)]
        corners = [QPointF(cos(a), sin(a)) * size * random.uniform(0.65, 1) for a in angles]
        painter.drawPolygon(QPolygonF(corners).translated(middle))


def _brush(painter: QPainter, look: Paints, random: Random) -> None:
    leaf = QColor(look.leaf)
    painter.fillRect(_WHOLE, QColor(leaf.red(), leaf.green(), leaf.blue(), 70))
    painter.setPen(Qt.PenStyle.NoPen)
    for middle in _scatter(random):
        size, start = random.uniform(0.4, 0.6), random.random()
        for shade, grown in ((leaf.darker(125), 0.08), (leaf, 0)):
            painter.setBrush(shade)
            painter.drawEllipse(middle, size, size)
            for lobe in range(5):
                angle = start + tau * lobe / 5
                painter.drawEllipse(
                    middle + QPointF(cos(angle), sin(angle)) * size, size + grown, size + grown
                )


def _stairs(painter: QPainter, look: Paints) -> None:
    painter.setPen(QPen(QColor(look.mortar), 0.1))
    for tread in range(8):
        painter.setBrush(QColor(look.stone).darker(92 + tread * 7))
        painter.drawRect(QRectF(0, tread * 1.25, SQUARE_FT, 1.25))


def _door(painter: QPainter, look: Paints, is_open: bool) -> None:
    painter.setPen(QPen(QColor(look.edge), 0.12))
    painter.setBrush(QColor(look.wood))
    if is_open:
        painter.drawRects([QRectF(0.5, 0.8, 0.7, 4.2), QRectF(8.8, 0.8, 0.7, 4.2)])
    else:
        painter.fillRect(_WHOLE, QColor(look.stone))  # the whole square bars the way
        painter.drawRects([QRectF(1, 4.1, 4, 1.8), QRectF(5, 4.1, 4, 1.8)])
    painter.setBrush(QColor(look.wall))
    painter.drawRects([QRectF(0, 3.7, 1, 2.6), QRectF(9, 3.7, 1, 2.6)])


def _span(low: float, high: float, count: int) -> range:
    return range(max(0, floor(low / SQUARE_FT) - 1), min(count, ceil(high / SQUARE_FT) + 1))


def _is_wall(board: Board, x: int, y: int) -> bool:
    return board.ground(middle_of((x, y))) is Ground.WALL


def _faces(board: Board, x: int, y: int, square: QRectF) -> list[QLineF]:
    """The sides of a wall that face open ground."""
    sides = {
        (x, y - 1): QLineF(square.topLeft(), square.topRight()),
        (x, y + 1): QLineF(square.bottomLeft(), square.bottomRight()),
        (x - 1, y): QLineF(square.topLeft(), square.bottomLeft()),
        (x + 1, y): QLineF(square.topRight(), square.bottomRight()),
    }
    return [line for beside, line in sides.items() if not _is_wall(board, *beside)]


def _hairline(colour: str, pixels: int) -> QPen:
    pen = QPen(QColor(colour), pixels)
    pen.setCosmetic(True)
    return pen
