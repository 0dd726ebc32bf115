"""Weapons and shields from above. Each weapon is drawn from the hand that holds it, and points north."""

from PySide6.QtGui import QColor, QPainter, QPainterPath

from desktop_app.ui.map.likeness import Arms
from desktop_app.ui.map.shapes import (
    EDGE,
    IRON,
    LINEN,
    STEEL,
    WOOD,
    angular,
    both_sides,
    fill,
    oval,
    pen,
    rod,
)

_BRASS = "#e2b94e"


def butt(length: float) -> float:
    """How much of a weapon is behind the hand."""
    return min(1.3, length * 0.17)


def draw_weapon(painter: QPainter, arms: Arms, length: float) -> None:
    end = butt(length)
    tip = end - length
    match arms:
        case Arms.SWORD:
            guard = min(0.36, length / 4)
            rod(painter, WOOD, 0.12, (0, end), (0, -0.2))
            fill(painter, STEEL, angular(*both_sides((0, tip), (0.13, tip + 0.35), (0.15, -0.2), (0, -0.2))))
            rod(painter, _BRASS, 0.1, (-guard, -0.24), (guard, -0.24))
        case Arms.CLUB:
            half = (0, tip), (0.2, tip + 0.08), (0.27, tip + 0.4), (0.08, end), (0, end)
            fill(painter, WOOD, angular(*both_sides(*half)))
        case Arms.BOW:
            _bow(painter, 1.35, -0.25, 0.6)
        case Arms.CROSSBOW:
            rod(painter, WOOD, 0.2, (0, 0.5), (0, -1.1))
            _bow(painter, 0.8, -1, 0.35)
        case Arms.SLING:
            rod(painter, WOOD, 0.05, (0, 0), (0.1, -1.1), (0.4, -1), (0, 0), edge=0.04)
            fill(painter, IRON, oval(0.26, -1.1, 0.2))
        case Arms.NONE:
            pass
        case _:
            rod(painter, WOOD, 0.13, (0, end), (0, tip + (0.1 if arms in (Arms.STAFF, Arms.AXE) else 0.5)))
            painter.save()
            painter.translate(0, tip)
            _head(painter, arms)
            painter.restore()


def draw_shield(painter: QPainter, ink: QColor) -> None:
    """About its middle. It is tipped toward the eye, since its edge alone would not say what it is."""
    face = QPainterPath()
    face.moveTo(-0.52, -0.55)
    face.quadTo(0, -0.7, 0.52, -0.55)
    face.cubicTo(0.56, 0.15, 0.34, 0.5, 0, 0.74)
    face.cubicTo(-0.34, 0.5, -0.56, 0.15, -0.52, -0.55)
    fill(painter, LINEN, face, edge=0.1)
    chevron = (0, -0.42), (0.46, -0.02), (0.36, 0.26), (0, -0.06)
    fill(painter, ink.darker(150) if ink.lightness() > 150 else ink, angular(*both_sides(*chevron)), edge=0)


def _head(painter: QPainter, arms: Arms) -> None:
    """With the tip of the weapon at the origin."""
    point = angular(*both_sides((0, 0), (0.22, 0.62), (0, 0.95)))
    blade = angular(
        (-0.16, 0.3), (0.15, 0.28), (0.58, 0), (0.7, 0.45), (0.58, 0.92), (0.15, 0.6), (-0.16, 0.58)
    )
    match arms:
        case Arms.SPEAR:
            fill(painter, STEEL, point)
        case Arms.AXE:
            fill(painter, STEEL, blade)
        case Arms.HALBERD:
            fill(painter, STEEL, blade.translated(0, 0.65))
            fill(painter, STEEL, point)
        case Arms.MACE:
            half = (0, 0), (0.12, 0.18), (0.33, 0.17), (0.26, 0.38), (0.33, 0.6), (0.12, 0.58), (0, 0.74)
            fill(painter, IRON, angular(*both_sides(*half)))
        case Arms.FORK:
            rod(painter, STEEL, 0.07, (0, 0), (0, 0.8))
            rod(painter, STEEL, 0.07, (-0.32, 0), (-0.3, 0.6), (0, 0.8), (0.3, 0.6), (0.32, 0))
        case Arms.SCYTHE:
            fill(painter, STEEL, angular((0.1, 0.1), (-0.7, 0), (-1.6, 0.55), (-0.7, 0.38), (0.1, 0.55)))


def _bow(painter: QPainter, half: float, grip: float, bend: float) -> None:
    rod(painter, LINEN, 0.03, (-half, grip + bend), (0, grip + bend + 0.3), (half, grip + bend), edge=0.025)
    limb = QPainterPath()
    limb.moveTo(-half, grip + bend)
    limb.quadTo(0, grip - bend, half, grip + bend)
    painter.strokePath(limb, pen(EDGE, 0.27))
    painter.strokePath(limb, pen(WOOD, 0.14))
    rod(painter, LINEN, 0.05, (0, grip + bend + 0.3), (0, grip - 0.5), edge=0.04)
    fill(painter, STEEL, angular((0, grip - 0.85), (0.14, grip - 0.45), (-0.14, grip - 0.45)), edge=0.05)
