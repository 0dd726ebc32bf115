"""What a drawing tool shows at the pointer."""

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from desktop_app.fight.map import Line, Pillar
from desktop_app.rulesets.staging.lines import Spot
from desktop_app.ui import theme
from desktop_app.ui.map.marks import Mark


class Sketch(Mark, frozen=True):
    """Each line has a pale edge, so that it shows on any picture."""

    lines: tuple[Line, ...] = ()
    dots: tuple[Spot, ...] = ()
    rings: tuple[Pillar, ...] = ()
    words: str = ""  # beside the last dot
    role: str = "accent"
    weight: float = 2

    def draw(self, painter: QPainter, lens: QTransform, grown: float) -> None:
        dots = [lens.map(QPointF(*each)) for each in self.dots]
        for role, wider in (("field", 2.5), (self.role, 0)):
            painter.setPen(QPen(theme.colour(role), self.weight + wider, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines([lens.map(QLineF(*each)) for each in self.lines])
            for ring in self.rings:
                radius = ring.width / 2 * lens.m11()
                painter.drawEllipse(lens.map(QPointF(*ring.at)), radius, radius)
            painter.setPen(QPen(theme.colour(role), 8 + wider, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(dots)
        if self.words and dots:
            painter.setFont(theme.scaled(painter.font(), 0.9, bold=True))
            box = QRectF(painter.fontMetrics().boundingRect(self.words)) + QMarginsF(7, 2, 7, 2)
            box.moveBottomLeft(dots[-1] + QPointF(10, -10))
            box.moveRight(min(box.right(), painter.window().right() - 2))
            box.moveTop(max(box.top(), 2))
            painter.setPen(QPen(theme.colour("field"), 1))
            painter.setBrush(theme.colour(self.role))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(theme.colour("on_accent"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.words)
