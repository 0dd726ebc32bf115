"""Beasts from above, heading north, on a base 3 across. Each wears a collar or a cloth of its side."""

from PySide6.QtGui import QColor, QPainter

from desktop_app.ui.map.likeness import Form
from desktop_app.ui.map.shapes import (
    EDGE,
    LINEN,
    Ink,
    Spot,
    angular,
    both_sides,
    fill,
    mixed,
    oval,
    pair,
    rod,
    rounded,
)

_LINE = 0.05


def draw_beast(painter: QPainter, form: Form, ink: QColor) -> None:
    _DRAWN[form](painter, ink)


def _horse(painter: QPainter, ink: QColor) -> None:
    coat, hair = "#b07a48", "#3a2718"
    _legs(painter, coat, 0.13, ((0.26, -0.45), (0.33, -0.92)), ((0.32, 0.8), (0.42, 1.22)))
    _part(painter, hair, (0, 1), (0.1, 1.22), (0.14, 1.48), (0, 1.75))
    _part(
        painter,
        coat,
        (0, -0.75),
        (0.3, -0.62),
        (0.4, -0.3),
        (0.39, 0.15),
        (0.46, 0.68),
        (0.33, 1.06),
        (0, 1.15),
    )
    _part(painter, coat, (0, -1.3), (0.13, -1.18), (0.23, -0.62), (0, -0.42))
    _part(painter, coat, (0, -1.92), (0.1, -1.87), (0.12, -1.62), (0.19, -1.35), (0.13, -1.16), (0, -1.12))
    fill(painter, hair, pair(angular((0.06, -1.24), (0.27, -1.06), (0.19, -1.32))), 0.03)
    _part(painter, hair, (0, -1.34), (0.055, -1.1), (0.07, -0.7), (0, -0.42), edge=0)
    rod(painter, LINEN, 0.055, (0, -1.45), (0, -1.78), edge=0)
    _eyes(painter, 0.14, -1.44, 0.035)
    fill(painter, ink, angular(*both_sides((0, -0.34), (0.48, -0.34), (0.5, 0.46), (0, 0.46))), _LINE)
    _part(painter, "#5b3a20", (0, -0.27), (0.2, -0.15), (0.24, 0.25), (0, 0.37))


def _wolf(painter: QPainter, ink: QColor) -> None:
    coat = "#83868c"
    _legs(painter, coat, 0.17, ((0.3, -0.35), (0.52, -0.85)), ((0.26, 0.6), (0.52, 0.98)))
    _part(painter, coat, (0, 0.75), (0.15, 1.1), (0.14, 1.4), (0, 1.72))
    _part(painter, coat, (0, -0.8), (0.34, -0.62), (0.43, -0.22), (0.31, 0.3), (0.36, 0.66), (0, 0.95))
    _part(painter, "#4b4d53", (0, -0.5), (0.17, -0.2), (0.1, 0.4), (0, 0.85), edge=0)
    _collar(painter, ink, 0.3, -0.56)
    fill(painter, "#4b4d53", pair(angular((0.1, -0.8), (0.44, -0.62), (0.3, -1.02))), _LINE)
    _part(
        painter, "#b4b6ba", (0, -1.62), (0.1, -1.54), (0.15, -1.26), (0.31, -0.98), (0.2, -0.72), (0, -0.66)
    )
    _face(painter, 0.14, -1.12, -1.58)


def _bear(painter: QPainter, ink: QColor) -> None:
    coat = "#86593a"
    _legs(painter, coat, 0.34, ((0.5, -0.35), (0.72, -0.88)), ((0.52, 0.6), (0.7, 0.92)))
    for x in (-0.86, -0.74, -0.62, 0.62, 0.74, 0.86):
        rod(painter, LINEN, 0.04, (x, -1.02), (x * 1.05, -1.18), edge=0.025)
    _part(
        painter,
        coat,
        (0, -0.8),
        (0.48, -0.66),
        (0.68, -0.25),
        (0.65, 0.2),
        (0.68, 0.65),
        (0.42, 1.08),
        (0, 1.2),
    )
    _part(painter, "#6d462c", (0, -0.5), (0.33, -0.25), (0.2, 0.4), (0, 0.8), edge=0)
    _collar(painter, ink, 0.4, -0.58)
    fill(painter, "#6d462c", pair(oval(0.34, -0.8, 0.14)), _LINE)
    _part(painter, "#d2ac7c", (0, -1.55), (0.15, -1.46), (0.18, -1.15), (0, -1.1))
    _part(painter, "#9a6a46", (0, -1.3), (0.25, -1.22), (0.36, -0.95), (0.24, -0.7), (0, -0.64))
    _face(painter, 0.16, -1.12, -1.5)


def _boar(painter: QPainter, ink: QColor) -> None:
    coat = "#a08c7c"
    _legs(painter, coat, 0.16, ((0.4, -0.3), (0.62, -0.62)), ((0.35, 0.65), (0.55, 1.05)))
    rod(painter, coat, 0.05, (0, 1.1), (0.1, 1.3), (-0.04, 1.42), edge=_LINE)
    _part(painter, coat, (0, -0.8), (0.44, -0.6), (0.58, -0.15), (0.5, 0.5), (0.34, 1), (0, 1.15))
    _part(painter, "#40352e", (0, -0.6), (0.13, -0.2), (0.07, 0.5), (0, 0.95), edge=0)
    _collar(painter, ink, 0.42, -0.48)
    fill(
        painter,
        LINEN,
        pair(angular((0.14, -1.16), (0.4, -1.28), (0.42, -1.66), (0.28, -1.38), (0.12, -1.34))),
        0.04,
    )
    _part(painter, "#b5a294", (0, -1.5), (0.14, -1.45), (0.2, -1.15), (0.37, -0.8), (0, -0.56))
    fill(painter, "#40352e", pair(angular((0.18, -0.76), (0.56, -0.68), (0.34, -0.96))), _LINE)
    fill(painter, "#dba79a", oval(0, -1.48, 0.15, 0.08), 0.04)
    _eyes(painter, 0.16, -1.04, 0.045)


def _rat(painter: QPainter, ink: QColor) -> None:
    coat, pink = "#9b8c7e", "#e8b0a6"
    _legs(painter, pink, 0.1, ((0.3, -0.3), (0.56, -0.6)), ((0.4, 0.5), (0.72, 0.55)))
    rod(painter, pink, 0.08, (0, 0.8), (0.05, 1.2), (0.3, 1.45), (0.65, 1.45), (0.95, 1.2), edge=_LINE)
    _part(
        painter,
        coat,
        (0, -1.5),
        (0.16, -1.2),
        (0.33, -0.7),
        (0.4, -0.2),
        (0.52, 0.4),
        (0.33, 0.82),
        (0, 0.92),
    )
    _collar(painter, ink, 0.33, -0.36)
    fill(painter, pink, pair(oval(0.36, -0.72, 0.19)), _LINE)
    _face(painter, 0.13, -1.04, -1.48)


def _dragon(painter: QPainter, ink: QColor) -> None:
    hide = mixed(ink, EDGE, 0.25)
    bones = (1.5, -0.45), (1.42, 0.25), (0.95, 0.68)
    web = (0.2, -0.35), (0.75, -0.9), bones[0], (1.2, -0.15), bones[1], (0.98, 0.2), bones[2], (0.2, 0.3)
    fill(painter, mixed(ink, LINEN, 0.35), pair(angular(*web)), 0.04)
    for end in ((0.2, -0.35), *bones):
        _legs(painter, hide, 0.04, ((0.75, -0.9), end), edge=0.015)
    _legs(painter, hide, 0.12, ((0.2, 0.5), (0.45, 0.65), (0.42, 0.95)))
    spine = (
        (0, -1.3),
        (0.1, -1.1),
        (0.13, -0.7),
        (0.3, -0.3),
        (0.29, 0.4),
        (0.11, 0.95),
        (0.04, 1.5),
        (0, 1.6),
    )
    _part(painter, hide, *spine)
    fill(painter, hide, angular(*both_sides((0, 1.45), (0.16, 1.42), (0, 1.78))), 0.04)
    fill(painter, LINEN, pair(angular((0.06, -1.18), (0.3, -0.9), (0.19, -1.28))), 0.03)
    _part(painter, hide, (0, -1.76), (0.09, -1.7), (0.13, -1.45), (0.21, -1.25), (0, -1.06))
    fill(painter, "#ffd84a", pair(oval(0.11, -1.38, 0.04)), 0)
    for step in range(7):
        fill(painter, LINEN, oval(0, step * 0.26 - 0.75, 0.035, 0.08), 0)


def _spider(painter: QPainter, ink: QColor) -> None:
    coat = "#5d5148"
    legs = [
        ((0.2, -0.55), (0.6, -1), (0.55, -1.45)),
        ((0.25, -0.4), (0.9, -0.7), (1.25, -0.6)),
        ((0.25, -0.3), (0.95, -0.1), (1.3, 0.35)),
        ((0.2, -0.2), (0.78, 0.4), (0.88, 1.05)),
    ]
    _legs(painter, coat, 0.08, *legs, ((0.1, -0.8), (0.12, -1.05)))
    fill(painter, coat, oval(0, 0.42, 0.52, 0.66), _LINE)
    fill(painter, coat, oval(0, -0.48, 0.34, 0.4), _LINE)
    fill(painter, ink, angular(*both_sides((0, 0), (0.26, 0.38), (0, 0.82))), 0.03)
    fill(painter, LINEN, pair(oval(0.12, -0.7, 0.06)), 0)


def _snake(painter: QPainter, ink: QColor) -> None:
    coat = "#8ba055"
    coil = (
        (0, -0.9),
        (0.05, -0.55),
        (0.55, -0.35),
        (0.65, 0),
        (0.2, 0.15),
        (-0.5, 0.1),
        (-0.75, 0.45),
        (-0.4, 0.72),
    )
    rod(painter, coat, 0.14, (-0.4, 0.72), (0.3, 0.72), (0.75, 0.6), edge=_LINE)
    rod(painter, coat, 0.3, *coil, edge=_LINE)
    rod(painter, ink, 0.08, *coil, edge=0)
    rod(painter, "#d8362a", 0.05, (0, -1.35), (0, -1.62), edge=0)
    _part(painter, coat, (0, -1.42), (0.17, -1.3), (0.28, -0.95), (0, -0.74))
    _eyes(painter, 0.12, -1.16, 0.05)


def _part(painter: QPainter, ink: Ink, *half: Spot, edge: float = _LINE) -> None:
    fill(painter, ink, rounded(*both_sides(*half)), edge)


def _legs(painter: QPainter, ink: Ink, width: float, *legs: tuple[Spot, ...], edge: float = _LINE) -> None:
    for leg in legs:
        rod(painter, ink, width, *leg, edge=edge)
        rod(painter, ink, width, *((-x, y) for x, y in leg), edge=edge)


def _collar(painter: QPainter, ink: QColor, half: float, y: float) -> None:
    rod(painter, ink, 0.17, (-half, y), (0, y + 0.08), (half, y), edge=0.03)


def _eyes(painter: QPainter, x: float, y: float, size: float) -> None:
    fill(painter, EDGE, pair(oval(x, y, size)), 0)


def _face(painter: QPainter, x: float, eyes: float, nose: float) -> None:
    _eyes(painter, x, eyes, 0.05)
    fill(painter, EDGE, oval(0, nose, 0.08), 0)


_DRAWN = {
    Form.HORSE: _horse,
    Form.WOLF: _wolf,
    Form.BEAR: _bear,
    Form.BOAR: _boar,
    Form.RAT: _rat,
    Form.DRAGON: _dragon,
    Form.SPIDER: _spider,
    Form.SNAKE: _snake,
}
