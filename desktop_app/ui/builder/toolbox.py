"""The drawing tools beside the map, and the bar under it with the chosen one's hint and options."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QFrame, QSizePolicy, QToolButton

from desktop_app.fight.map import Ground, Map
from desktop_app.rulesets.staging import maps, pictures
from desktop_app.ui import theme
from desktop_app.ui.builder import tools
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.builder.pen import Pen
from desktop_app.ui.builder.tools import GroundTool, Ruler, Tool
from desktop_app.ui.icons import icon
from desktop_app.ui.map.backdrop import backdrop_of
from desktop_app.ui.map.terrain import GROUND_NAMES, thumbnail
from desktop_app.ui.widgets.controls import Slot, button, column, frame, icon_button, row
from desktop_app.ui.widgets.fields import NumberField
from desktop_app.ui.widgets.text import label, tip


class Toolbox(QFrame):
    def __init__(self, pen: Pen, opened: OpenEncounter) -> None:
        super().__init__()
        self._pen = pen
        self._opened = opened
        self.ruler = Ruler()
        drawing = (
            tools.RoomTool(),
            tools.CorridorTool(),
            tools.WallTool(),
            tools.LowWallTool(),
            tools.DoorTool(),
            tools.PillarTool(),
            GroundTool(),
            tools.Eraser(),
            self.ruler,
        )
        self._buttons: dict[Tool | None, QToolButton] = {
            None: _choice("Select", "Select and move", partial(pen.take, None), "mouse-pointer-2")
        }
        for tool in drawing:
            self._buttons[tool] = _choice(tool.name, tool.name, partial(pen.take, tool), tool.icon_name)
        for each in self._buttons.values():
            each.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        _exclusive(self, *self._buttons.values())
        self.setLayout(column(*self._buttons.values(), None, spacing=1, margin=4))
        pen.changed.connect(self._refresh)
        opened.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self._buttons[self._pen.tool].setChecked(True)
        self._buttons[self.ruler].setVisible(self._opened.setup.encounter.map.picture is not None)


class ToolBar(QFrame):
    def __init__(self, pen: Pen, opened: OpenEncounter) -> None:
        super().__init__()
        self._pen = pen
        self._opened = opened
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._grounds = {
            ground: _choice(name, f"Paint {GROUND_NAMES[ground]}", partial(self._choose_ground, ground))
            for ground, name, _ in GroundTool.GROUNDS
        }
        self._sizes = {
            feet: _choice(f"{feet}'", f"{feet} feet", partial(self._choose_size, feet)) for feet in (5, 10)
        }
        _exclusive(self, *self._grounds.values())
        _exclusive(self, *self._sizes.values())
        self._size_name = label(role="muted")
        self._ground_row = frame(row(*self._grounds.values(), spacing=1))
        self._size_row = frame(row(self._size_name, *self._sizes.values(), spacing=3))
        self._squares = NumberField("Squares across", whole=False)
        self._square = NumberField("Each square is", whole=False, unit="ft")
        self._squares.show_value(Ruler.squares)
        self._square.show_value(5)
        self._squares.on_edit = self._count_squares
        done = button("Line it up", self._line_up, "check", "primary")
        for each in (self._squares, self._square):
            each.setMaximumWidth(self.fontMetrics().height() * 7)
            each.edit.returnPressed.connect(self._line_up)
        self._scale_row = frame(row(self._squares, self._square, done))
        line = row(margin=0, spacing=14)
        line.addWidget(self.hint, 1)
        line.addWidget(self._size_row)
        line.addWidget(self._scale_row, 0, Qt.AlignmentFlag.AlignVCenter)
        body = column(row(None, self._ground_row, None, spacing=0), spacing=2)
        body.addLayout(line, 1)
        body.setContentsMargins(14, 4, 14, 4)
        self.setLayout(body)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        pen.changed.connect(self._refresh)
        theme.signals.changed.connect(self._draw_grounds)
        self._draw_grounds()

    def name_grounds(self, named: bool) -> None:
        style = Qt.ToolButtonStyle
        for each in self._grounds.values():
            each.setToolButtonStyle(style.ToolButtonTextBesideIcon if named else style.ToolButtonIconOnly)

    def _refresh(self) -> None:
        if not (tool := self._pen.tool):
            return
        self.hint.setText(tool.hint)
        self._ground_row.setVisible(isinstance(tool, GroundTool))
        if isinstance(tool, GroundTool):
            self._grounds[tool.ground].setChecked(True)
        self._size_row.setVisible(bool(tool.size_name))
        self._size_name.setText(tool.size_name)
        self._sizes[tool.size].setChecked(True)
        self._scale_row.setVisible(self._pen.measured is not None)
        if self._pen.measured:
            self.hint.setText("Count the squares the longer way, until the lines match the picture's.")
            self._squares.setFocus()
            self._squares.edit.selectAll()

    def _choose_ground(self, ground: Ground) -> None:
        if isinstance(self._pen.tool, GroundTool):
            self._pen.tool.choose(ground)
            self._pen.take(self._pen.tool)

    def _choose_size(self, feet: int) -> None:
        if self._pen.tool:
            self._pen.tool.size = feet
            self._pen.take(self._pen.tool)

    def _count_squares(self, count: float) -> None:
        if isinstance(self._pen.tool, Ruler):
            self._pen.tool.squares = count
            self._pen.rest()

    def _line_up(self) -> None:
        opened, stroke = self._opened, self._pen.measured
        picture = opened.setup.encounter.map.picture
        if not (stroke and picture) or self._squares.reason or self._square.reason:
            return
        with opened.attempt():
            pixels = backdrop_of(picture.image).pixels
            map = pictures.lined_up(
                maps.map_of(opened.setup), pixels, stroke.line, self._squares.value, self._square.value
            )
            opened.store(maps.use_map(opened.setup, map), "Line up the picture")
            self._pen.take(None)

    def _draw_grounds(self) -> None:
        side = self.fontMetrics().height() * 5 // 4
        for ground, choice in self._grounds.items():
            picture = thumbnail(Map((ground,)), QSize(side * 3, side * 3), margin=0)
            with QPainter(picture) as painter:
                painter.setPen(QPen(theme.colour("muted"), side / 5))
                painter.drawRect(picture.rect())
            choice.setIcon(QIcon(picture))
            choice.setIconSize(QSize(side, side))


def _choice(text: str, name: str, slot: Slot, icon_name: str = "") -> QToolButton:
    made = icon_button("check", name, slot)
    made.setIcon(icon(icon_name, "muted") if icon_name else QIcon())
    made.setToolTip("" if name == text else tip(name))
    made.setText(text)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setCheckable(True)
    return made


def _exclusive(parent: QFrame, *buttons: QAbstractButton) -> None:
    group = QButtonGroup(parent)
    for each in buttons:
        group.addButton(each)
