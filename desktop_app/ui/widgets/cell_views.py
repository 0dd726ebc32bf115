"""The three ways in which cells are drawn: a table, a run of facts, and a load among its thresholds."""

from functools import lru_cache
from itertools import pairwise, product, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QFontMetricsF, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy

from desktop_app.core.profile import Cell, Fact, Gauge, Table
from desktop_app.core.units import Units
from desktop_app.ui import theme
from desktop_app.ui.widgets.cells import Cells, NamedCell

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SMALL, _LARGE = 0.87, 1.12
_PAD = 7
_scaled = lru_cache(maxsize=32)(theme.scaled)


def _pen(painter: QPainter, role: str, font: QFont) -> None:
    painter.setPen(theme.colour(role))
    painter.setFont(font)


class _Frame(NamedTuple):
    """All of a table but its cells. It seldom changes, so it is measured and drawn once."""

    title: str
    columns: tuple[str, ...]
    groups: tuple[str, ...]
    labels: tuple[str, ...]
    font: QFont

    def measures(self) -> tuple[float, int, int]:
        """The width of the labels, the height of the head, and that of a row."""
        line = QFontMetrics(self.font).height()
        # The least width lines up the columns of tables that stand one above the other.
        left = _widest(("0" * 7, self.title, *self.labels), _scaled(self.font, bold=True)) + _PAD
        return left, line * (2 if self.groups else 1) + 5, round(line * 1.7)


@lru_cache(maxsize=512)
def _widest(texts: tuple[str, ...], font: QFont) -> float:
    return max(map(QFontMetricsF(font).horizontalAdvance, texts), default=0)


@lru_cache(maxsize=16)
def _boxes(frame: _Frame, room: int) -> list[QRectF]:
    left, top, height = frame.measures()
    width = (room - left) / max(1, len(frame.columns))
    places = product(range(len(frame.labels)), range(len(frame.columns)))
    return [QRectF(left + x * width, top + y * height, width, height) for y, x in places]


@lru_cache(maxsize=8)
def _backdrop(frame: _Frame, room: int, ratio: float) -> QPixmap:
    font, line, (left, top, height) = frame.font, QFontMetrics(frame.font).height(), frame.measures()
    width, span = (room - left) / max(1, len(frame.columns)), (room - left) / max(1, len(frame.groups))
    bottom = top + height * len(frame.labels) + 1
    picture = QPixmap(QSize(room, bottom) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("raised"))
        for x in range(0, len(frame.groups), 2):
            painter.drawRoundedRect(QRectF(left + x * span, 0, span, bottom), 6, 6)
        painter.setPen(theme.colour("line"))
        painter.drawLine(QLineF(0, top - 0.5, room, top - 0.5))
        _pen(painter, "accent", _scaled(font, bold=True))
        painter.drawText(QRectF(0, 0, left, top), _LEFT, frame.title)
        _pen(painter, "text", font)
        for y, name in enumerate(frame.labels):
            painter.drawText(QRectF(0, top + y * height, left, height), _LEFT, name)
        _pen(painter, "text", _scaled(font, _SMALL, bold=True))
        for x, group in enumerate(frame.groups):
            painter.drawText(QRectF(left + x * span, 3, span, line), _CENTRE, group)
        _pen(painter, "muted", _scaled(font, _SMALL))
        for x, name in enumerate(frame.columns):
            painter.drawText(QRectF(left + x * width, top - line - 2, width, line), _CENTRE, name)
    return picture


theme.signals.changed.connect(_backdrop.cache_clear)


class TableView(Cells):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table("", (), ())
        self._hint = QSize()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_table(self, table: Table, mark: bool = False) -> None:
        self.table = table
        groups = table.groups or ("",)
        heads = [
            f"{groups[i * len(groups) // len(table.columns)]} {c}".strip()
            for i, c in enumerate(table.columns)
        ]
        cells = [
            NamedCell(f"{table.title}  ·  {row.label}  ·  {head}", cell)
            for row in table.rows
            for head, cell in zip_longest(heads, row.cells, fillvalue=Cell(""))
        ]
        self.setAccessibleName(f"{table.title} table")
        self.set_cells(cells, mark)
        if self._hint != (hint := self.sizeHint()):
            self._hint = hint
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        frame = self._frame()
        font, (left, top, height) = frame.font, frame.measures()
        texts = ("00", *(cell.text for _, cell in self.cells if len(cell.text) > 2))
        widest = max(
            _widest(texts, _scaled(font, _LARGE, bold=True)),
            _widest(frame.columns, _scaled(font, _SMALL)),
        )
        groups = _widest(frame.groups, _scaled(font, _SMALL, bold=True)) * len(frame.groups)
        width = left + max(groups, (widest + _PAD) * len(frame.columns))
        return QSize(round(width), top + height * len(frame.labels) + 1)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def boxes(self) -> list[QRectF]:
        return _boxes(self._frame(), self.width())

    def draw(self, painter: QPainter, boxes: list[QRectF]) -> None:
        painter.drawPixmap(0, 0, _backdrop(self._frame(), self.width(), self.devicePixelRatio()))
        self.highlight(painter, boxes)
        _pen(painter, "text", _scaled(self.font(), _LARGE, bold=True))
        for box, named in zip(boxes, self.cells, strict=True):
            painter.drawText(box, _CENTRE, named.cell.text)

    def _frame(self) -> _Frame:
        table = self.table
        return _Frame(
            table.title, table.columns, table.groups, tuple(row.label for row in table.rows), self.font()
        )


class FactsView(Cells):
    """Each fact under its label, in as many lines as the width needs."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._widths: list[float] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme.signals.changed.connect(self._measure)

    def show_facts(self, facts: tuple[Fact, ...], mark: bool = False) -> None:
        self.set_cells([NamedCell(fact.label, fact.cell) for fact in facts], mark)
        self.setVisible(bool(facts))
        self._measure()

    def heightForWidth(self, width: int) -> int:
        return round(max((box.bottom() for box in self._flowed(width)), default=0))

    def boxes(self) -> list[QRectF]:
        return self._flowed(self.width())

    def draw(self, painter: QPainter, boxes: list[QRectF]) -> None:
        self.highlight(painter, boxes)
        half = boxes[0].height() / 2
        _pen(painter, "muted", _scaled(self.font(), _SMALL))
        for box, named in zip(boxes, self.cells, strict=True):
            painter.drawText(box.adjusted(_PAD, 3, 0, -half), _LEFT, named.name)
        _pen(painter, "text", _scaled(self.font(), _LARGE, bold=True))
        for box, named in zip(boxes, self.cells, strict=True):
            painter.drawText(box.adjusted(_PAD, half - 2, 0, -2), _LEFT, named.cell.text)

    def _measure(self) -> None:
        small, large = _scaled(self.font(), _SMALL), _scaled(self.font(), _LARGE, bold=True)
        height = self.heightForWidth(self.width())
        self._widths = [
            max(_widest((name,), small), _widest((cell.text,), large)) + 3 * _PAD for name, cell in self.cells
        ]
        if height != self.heightForWidth(self.width()) or not self.isVisible():
            self.updateGeometry()

    def _flowed(self, room: int) -> list[QRectF]:
        boxes, x, y, height = [], 0.0, 0.0, round(self.fontMetrics().height() * 2.6)
        for width in self._widths:
            if x and x + width > room:
                x, y = 0, y + height
            boxes.append(QRectF(x, y, width, height))
            x += width
        return boxes


class GaugeView(Cells):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Load")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_gauge(self, gauge: Gauge, units: Units, mark: bool = False) -> None:
        self.gauge, self._units = gauge, units
        load = NamedCell("Load", Cell(f"{units.weight(gauge.load.value)}, {gauge.level}", gauge.why))
        bands = [NamedCell(b.label.capitalize(), Cell(units.amount(b.limit), b.why)) for b in gauge.bands]
        self.set_cells([load, *bands], mark)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() * 4 + 12)

    def boxes(self) -> list[QRectF]:
        line = self.fontMetrics().height()
        edges = [0, *(self._x(band.limit) for band in self.gauge.bands)]
        bands = [QRectF(a, line + 8, b - a, line * 3 + 4) for a, b in pairwise(edges)]
        return [QRectF(0, 0, self.width(), line + 8), *bands]

    def draw(self, painter: QPainter, boxes: list[QRectF]) -> None:
        self.highlight(painter, boxes)
        gauge, (head, *bands), line = self.gauge, boxes, self.fontMetrics().height()
        passed = sum(gauge.load.value > band.limit for band in gauge.bands)
        ink = "danger" if passed == len(bands) else "warning" if passed > 1 else "accent"
        _pen(painter, "accent", _scaled(self.font(), bold=True))
        painter.drawText(head.adjusted(_PAD, 0, 0, 0), _LEFT, "Load")
        _pen(painter, "text" if ink == "accent" else ink, _scaled(self.font(), _LARGE, bold=True))
        painter.drawText(head.adjusted(0, 0, -_PAD, 0), _RIGHT, self.cells[0].cell.text)
        bar = QRectF(0, head.bottom() + line + 5, self.width(), line * 0.65)
        painter.setPen(Qt.PenStyle.NoPen)
        for role, width in (("line", bar.width()), (ink, self._x(gauge.load.value))):
            painter.setBrush(theme.colour(role))
            painter.drawRoundedRect(QRectF(bar.topLeft(), QPointF(width, bar.bottom())), 4, 4)
        for index, (box, band) in enumerate(zip(bands, gauge.bands, strict=True)):
            painter.setPen(QPen(theme.colour("surface"), 2))
            painter.drawLine(QLineF(box.right(), bar.top(), box.right(), bar.bottom()))
            here = index == passed
            _pen(painter, "text" if here else "muted", _scaled(self.font(), _SMALL, bold=here))
            name = painter.fontMetrics().elidedText(band.label, Qt.TextElideMode.ElideRight, int(box.width()))
            painter.drawText(QRectF(box.left(), box.top() + 2, box.width(), line), _CENTRE, name)
            under = QRectF(box.left(), bar.bottom() + 2, box.width() - 3, line)
            painter.drawText(under, _RIGHT, self.cells[index + 1].cell.text)

    def _x(self, weight: int) -> float:
        most = self.gauge.bands[-1].limit if self.gauge.bands else weight
        return self.width() * min(1, weight / max(1, most))
