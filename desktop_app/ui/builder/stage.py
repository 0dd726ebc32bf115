"""The middle of the editor: the tools, the map or the list, and the bar for whoever is selected."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QSizePolicy,
    QStackedWidget,
)

from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Point
from desktop_app.fight.map import NO_MAP, Map
from desktop_app.rulesets.staging import maps
from desktop_app.rulesets.staging.maps import NamedMap
from desktop_app.ui import theme
from desktop_app.ui.builder.gallery import Gallery, ask_to_store
from desktop_app.ui.builder.lineup import Lineup
from desktop_app.ui.builder.map_editor import MapEditor
from desktop_app.ui.builder.open_encounter import OpenEncounter
from desktop_app.ui.builder.picture_files import choose_picture, map_from
from desktop_app.ui.builder.roster import RosterPanel
from desktop_app.ui.builder.selection import SelectionBar
from desktop_app.ui.builder.toolbox import ToolBar, Toolbox
from desktop_app.ui.context import Context
from desktop_app.ui.widgets.controls import Slot, action, button, column, frame, icon_button, row
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.fields import NumberField
from desktop_app.ui.widgets.text import label, shortened, tip

_WORDY = 41  # lines of text: any narrower, and some buttons go without their words


class Stage(QFrame):
    def __init__(self, context: Context, opened: OpenEncounter, roster: RosterPanel) -> None:
        super().__init__()
        theme.set_role(self, "card")
        self._context = context
        self._opened = opened
        self._roster = roster
        self.map = MapEditor(opened, roster)
        self.lineup = Lineup(opened, roster)
        self.bar = SelectionBar(opened)
        self.toolbox = Toolbox(self.map.pen, opened)
        self.tool_bar = ToolBar(self.map.pen, opened)
        self._views = QStackedWidget()
        self._views.addWidget(self.map)
        self._views.addWidget(self.lineup)
        self._views.setMinimumHeight(self.fontMetrics().height() * 9)
        self._views.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bars = QStackedWidget()
        self._bars.addWidget(self.bar)
        self._bars.addWidget(self.tool_bar)
        self._size = button("Size of the map", self._ask_size, "move", "flat")
        self._size.setToolTip(tip("Change the size of the map"))
        self._as_list = icon_button("list", "List the combatants", self._show_list)
        self._as_list.setCheckable(True)
        self._no_picture = icon_button("x", "Remove the picture", self._remove_picture)
        choose = button("Picture…", lambda: choose_picture(self, self.use_picture), "image", "flat")
        choose.setToolTip(tip("Make a map of a PNG, JPEG or WebP picture. You can also drop one here."))
        gallery = button("Maps…", self._open_gallery, "map", "flat")
        gallery.setToolTip(tip("Choose a ready-made or stored map"))
        store = button("Store…", lambda: ask_to_store(self, context, self._drawn()), "save", "flat")
        store.setToolTip(tip("Store this map under a name, for other encounters"))
        self._terse_when_narrow = store, choose
        tools = row(
            gallery,
            store,
            self._size,
            choose,
            self._no_picture,
            None,
            self._as_list,
            self.map.zoom_buttons(),
            spacing=1,
        )
        tools.setContentsMargins(4, 4, 6, 4)
        self._tools = frame(tools)
        self._tools.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        middle = row(self.toolbox, spacing=0)
        middle.addWidget(self._views, 1)
        body = column(self._tools, spacing=0, margin=1)
        body.addLayout(middle, 1)
        body.addWidget(self._bars)
        self.setLayout(body)
        self.map.menu_wanted.connect(self._pop_up)
        self.map.pen.changed.connect(self._tool_taken)
        opened.changed.connect(self._refresh)

    def use_picture(self, path: Path) -> None:
        opened = self._opened
        old = self._drawn()
        with opened.attempt():
            map = map_from(path, old)
            opened.store(maps.use_map(opened.setup, map), "Use a picture as the map")
            if map.for_play() != old.for_play() or not old.picture:
                self.line_up()

    def line_up(self) -> None:
        self.map.pen.take(self.toolbox.ruler)
        self.map.fit(whole=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _WORDY * self.fontMetrics().height()
        for each in self._terse_when_narrow:
            each.setText(each.accessibleName() if is_wide else "")
        self.tool_bar.name_grounds(is_wide)

    def _drawn(self) -> Map:
        """Empty if the map makes no sense."""
        with suppress(BadInput):
            return maps.map_of(self._opened.setup)
        return NO_MAP

    def _refresh(self) -> None:
        encounter, has_map, tool = self._opened.setup.encounter, self._opened.has_map, self.map.pen.tool
        on_map = has_map and not self._as_list.isChecked()
        self._tools.setVisible(has_map)
        self.toolbox.setVisible(on_map)
        self._no_picture.setVisible(encounter.map.picture is not None)
        self._views.setCurrentWidget(self.map if on_map else self.lineup)
        self._bars.setCurrentWidget(self.tool_bar if tool else self.bar)
        self._size.setText("{}' × {}'".format(*self.map.board.size))
        if not encounter.combatants:
            hint = "Drag a fighter or a party here from the roster, or choose one there and press Enter."
            if on_map and encounter.map.picture and not encounter.map.walls:
                hint += "\nThe picture's own walls stop nobody until you trace them with Wall."
        elif on_map:
            hint = (
                "Click somebody to turn them, mount them or say who plays them, and drag to move them.\n"
                "Drag round several to select them. The wheel zooms, and the right button pans."
            )
        else:
            hint = "Click somebody to rename them or say who plays them. Hold Ctrl or Shift for several."
        self.bar.hint.setText(hint)

    def _tool_taken(self) -> None:
        pen = self.map.pen
        if pen.tool:
            self._as_list.setChecked(False)
        self._refresh()
        if not pen.measured and (pen.tool or self.tool_bar.isAncestorOf(self.window().focusWidget() or self)):
            self.map.setFocus()

    def _show_list(self) -> None:
        self.map.pen.take(None)

    def _open_gallery(self) -> None:
        def use(chosen: NamedMap) -> None:
            opened = self._opened
            opened.store(
                maps.use_map(opened.setup, chosen.map), f"Change the map to {shortened(chosen.name)}"
            )

        Gallery(self, self._context, "Use this map", use, self._drawn()).open()

    def _remove_picture(self) -> None:
        with self._opened.attempt():
            bare = maps.use_map(self._opened.setup, self._drawn().for_play())
            self._opened.store(bare, "Remove the picture")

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
        if self.map.pen.is_busy:
            self.map.pen.lift()
            return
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
