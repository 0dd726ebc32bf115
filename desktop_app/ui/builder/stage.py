"""The middle of the editor: the tools, the map or the list, and the bar for whoever is selected."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen
from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu, QSizePolicy, QStackedWidget, QToolButton

from desktop_app.fight.encounter import Point
from desktop_app.fight.map import SQUARE_FT, Ground, Map
from desktop_app.rulesets.staging import maps
from desktop_app.ui import theme
from desktop_app.ui.builder.lineup import Lineup
from desktop_app.ui.builder.map_editor import MapEditor
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.builder.roster import RosterPanel
from desktop_app.ui.builder.selection import SelectionBar
from desktop_app.ui.map.terrain import GROUND_NAMES, thumbnail
from desktop_app.ui.widgets.controls import Slot, action, button, column, frame, icon_button, row
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.fields import NumberField
from desktop_app.ui.widgets.text import label, literal

_BRUSHES = (
    Ground.WALL,
    Ground.DOOR,
    Ground.OPEN_DOOR,
    Ground.RUBBLE,
    Ground.STAIRS,
    Ground.BRUSH,
    Ground.FLOOR,
)


class Stage(QFrame):
    def __init__(self, opened: OpenEncounter, roster: RosterPanel) -> None:
        super().__init__()
        theme.set_role(self, "card")
        self._opened, self._roster = opened, roster
        self.map, self.lineup, self.bar = (
            MapEditor(opened, roster),
            Lineup(opened, roster),
            SelectionBar(opened),
        )
        self._views = QStackedWidget()
        self._views.addWidget(self.map)
        self._views.addWidget(self.lineup)
        self._views.setMinimumHeight(self.fontMetrics().height() * 9)
        self._views.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._brushes = {None: icon_button("mouse-pointer-2", "Select and move")} | {
            ground: icon_button("brush", f"Paint {GROUND_NAMES[ground]}") for ground in _BRUSHES
        }
        self._group = QButtonGroup(self)
        for ground, tool in self._brushes.items():
            tool.setCheckable(True)
            tool.clicked.connect(partial(self._take_brush, ground))
            self._group.addButton(tool)
        self._size = button("Map", role="flat", icon_name="chevron-down")
        self._size.setMenu(self._map_menu())
        self._as_list = icon_button("list", "List the combatants", self._refresh)
        self._as_list.setCheckable(True)
        tools = row(
            *self._brushes.values(), self._size, None, self._as_list, self.map.zoom_buttons(), spacing=1
        )
        tools.setContentsMargins(6, 4, 6, 4)
        self._tools = frame(tools)
        body = column(self._tools, spacing=0, margin=1)
        body.addWidget(self._views, 1)
        body.addWidget(self.bar)
        self.setLayout(body)
        self.map.menu_wanted.connect(self._pop_up)
        self.map.brush_changed.connect(self._refresh)
        opened.changed.connect(self._refresh)
        theme.signals.changed.connect(self._draw_brushes)
        self._draw_brushes()

    def _refresh(self) -> None:
        has_map, brush, board = self._opened.has_map, self.map.brush, self.map.board
        on_map = has_map and not self._as_list.isChecked()
        self._tools.setVisible(has_map)
        self._views.setCurrentWidget(self.map if on_map else self.lineup)
        self._brushes[brush].setChecked(True)
        self._size.setText(f"Map: {board.width * SQUARE_FT}' × {board.height * SQUARE_FT}'")
        if brush and on_map:
            hint = f"Click or drag to paint {GROUND_NAMES[brush]}, with Shift for a rectangle. Esc stops."
        elif not self._opened.setup.encounter.combatants:
            hint = "Drag a fighter or a party here from the roster, or choose one there and press Enter."
        elif on_map:
            hint = (
                "Click somebody to turn them, mount them or say who plays them, and drag to move them.\n"
                "Drag round several to select them. The wheel zooms, and the right button pans."
            )
        else:
            hint = "Click somebody to rename them or say who plays them. Hold Ctrl or Shift for several."
        self.bar.hint.setText(hint)

    def _take_brush(self, ground: Ground | None) -> None:
        self._as_list.setChecked(False)
        self.map.take_brush(ground)
        self.map.setFocus()

    def _draw_brushes(self) -> None:
        side = self.fontMetrics().height() * 3 // 2
        for ground, tool in self._brushes.items():
            tool.setIconSize(QSize(side, side))
            if ground:
                _show_ground(tool, ground, side * 3)

    def _map_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(action(self, "&Size…", self._ask_size, icon_name="maximize"))
        menu.addSeparator()
        for ready in maps.ready_maps():
            menu.addAction(action(self, literal(ready.name), partial(self._use, ready), icon_name="map"))
        return menu

    def _use(self, ready: maps.ReadyMap) -> None:
        with self._opened.attempt():
            self._opened.store(
                maps.use_map(self._opened.setup, Map(ready.rows)), f"Change the map to {ready.name}"
            )

    def _ask_size(self) -> None:
        opened = self._opened
        width, height = (NumberField(name, unit="squares") for name in ("West to east", "North to south"))
        width.show_value(self.map.board.width)
        height.show_value(self.map.board.height)
        note = "A square is 10'. The east and south edges move, and whoever is cut off steps inside."

        def resize() -> None:
            opened.store(maps.resize(opened.setup, width.value, height.value), "Resize the map")

        Dialog(
            self, "Size of the map", "Resize", resize, row(width, height), label(note, "small", True)
        ).open()

    def _pop_up(self, at: Point, name: str, where: QPoint) -> None:
        opened = self._opened
        if name and name not in opened.selection:
            opened.select([name])
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        on_ground = [("&Add from the roster here", partial(self._roster.add, at), "user-plus")]
        on_token: list[tuple[str, Slot, str]] = [
            ("Turn &left", partial(opened.turn, -1), "rotate-ccw"),
            ("Turn &right", partial(opened.turn, 1), "rotate-cw"),
            ("&Face the foe", opened.face_foes, "crosshair"),
            ("Re&move", opened.remove, "trash-2"),
        ]
        for text, slot, icon_name in on_token if name else on_ground:
            menu.addAction(action(menu, text, slot, icon_name=icon_name))
        menu.popup(where)


def _show_ground(tool: QToolButton, ground: Ground, pixels: int) -> None:
    picture = thumbnail(Map((ground,)), QSize(pixels, pixels), margin=0)
    with QPainter(picture) as painter:
        painter.setPen(QPen(theme.colour("muted"), pixels / 14))
        painter.drawRect(picture.rect())
    tool.setIcon(QIcon(picture))
