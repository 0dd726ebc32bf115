"""The map while an encounter is built: selecting, dragging, painting, and dropping people from the roster."""

from contextlib import suppress
from itertools import product
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication

from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.map import SQUARE_FT, Ground, Map
from desktop_app.grid.barriers import tenths, touched
from desktop_app.grid.board import Square, square_of
from desktop_app.grid.state import GridState
from desktop_app.rulesets.staging import draft, maps, places
from desktop_app.ui.builder.open_encounter import OpenEncounter, called
from desktop_app.ui.builder.roster import DRAGGED, RosterPanel
from desktop_app.ui.map.marks import Area, Ghost, Mark, reach_of
from desktop_app.ui.map.terrain import GROUND_NAMES
from desktop_app.ui.map.token import token_of, tokens_of
from desktop_app.ui.map.view import MapView
from desktop_app.ui.widgets.text import tip

_MOST_GHOSTS = 60  # more would make a drag lag
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class MapEditor(MapView):
    brush_changed = Signal()

    def __init__(self, opened: OpenEncounter, roster: RosterPanel) -> None:
        super().__init__()
        self._opened, self._roster = opened, roster
        self.brush: Ground | None = None  # with none, the pointer selects and moves
        self._state: GridState[Any] | None = None
        self._shown_id = ""
        self._stroke: set[Square] = set()
        self._stroke_end: Point | None = None
        self._carried_from: Point | None = None
        self.movable = self.strokes = True
        self.setAcceptDrops(True)
        self.clicked.connect(self._clicked)
        self.hovered.connect(self._hovered)
        self.moved.connect(self._moved)
        self.turned.connect(self._turned)
        self.stroked.connect(self._stroked)
        self.stroke_ended.connect(self._stroke_ended)
        opened.changed.connect(self._refresh)
        opened.selected.connect(self._show_selection)

    def take_brush(self, ground: Ground | None) -> None:
        self.brush, self.movable = ground, ground is None
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if ground else Qt.CursorShape.ArrowCursor)
        self.set_marks("tool", [])
        if ground:
            self._opened.select(())
        self.brush_changed.emit()

    def _refresh(self) -> None:
        setup, self._state = self._opened.setup, None
        with suppress(BadInput):  # it has no map, or the editor says what is wrong with it
            self._state = places.preview(setup)
        self.set_map(self._state.map if self._state else Map((Ground.WALL,)))
        self.set_tokens(tokens_of(self._state, self._state.sides()) if self._state else ())
        self._show_selection()
        if setup.encounter.id != self._shown_id:
            self._shown_id = setup.encounter.id
            self.take_brush(None)
            self.put_cursor(None)
            self.fit(whole=True)

    def _show_selection(self) -> None:
        names, state = self._opened.selection, self._state
        if names and self.brush:
            self.take_brush(None)
        if names != self.selected:
            self.select(names)
        alone = [state.combatants[name] for name in names] if state and len(names) == 1 else []
        self.set_marks("reach", [reach_of(state, f, self.tokens[f.name].side) for f in alone if state])

    # Selecting and moving

    def _clicked(self, at: Point, name: str) -> None:
        if self.brush:
            self._paint({square_of(at)}, self.brush)
        elif QApplication.keyboardModifiers() & _ADDING:
            self._opened.select(self._opened.selection ^ {name} - {""})
        else:
            self._opened.select({name} - {""})

    def _hovered(self, at: Point | None, name: str) -> None:
        self.setToolTip(tip(name))
        if self.brush:
            self.set_marks("tool", [_outline(at)] if at and self.board.holds(at) else [])

    def _grip(self, name: str) -> None:
        """Whoever is dragged or turned takes the selection along, or else becomes it."""
        if name not in draft.together(self._opened.setup, self._opened.selection):
            self._opened.select([self.tokens[name].rider or name])

    def _moved(self, name: str, at: Point) -> None:
        self._grip(name)
        x, y = self.tokens[name].at
        self._opened.shift((at[0] - x, at[1] - y))

    def _turned(self, name: str, facing: Facing) -> None:
        opened = self._opened
        with opened.attempt():
            opened.store(places.face(opened.setup, [name], facing), f"Turn {called(opened.selection)}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        in_group = len(self.selected) > 1 and self.name_at(event.position()) in self.selected
        carries = in_group and event.button() == Qt.MouseButton.LeftButton
        self._carried_from = self.place_at(event.position()) if carries else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._carried_from and len(self.selected) <= _MOST_GHOSTS:
            east, south = (
                a - b for a, b in zip(self.place_at(event.position()), self._carried_from, strict=True)
            )
            group = (self.tokens[name] for name in self.selected)
            self.set_marks("tool", [Ghost(replace(t, at=(t.at[0] + east, t.at[1] + south))) for t in group])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._drop_trial()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        opened, key = self._opened, event.key()
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and opened.selection:
            opened.remove()
        elif event.text() in ("[", "]") and opened.selection:
            opened.turn(1 if event.text() == "]" else -1)
        elif key == Qt.Key.Key_A and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            opened.select(self.tokens)
        else:
            super().keyPressEvent(event)
        if key == Qt.Key.Key_Escape:
            self._drop_trial()
            self.take_brush(None)
            opened.select(())

    # Strokes, which paint or else select

    def _stroked(self, start: Point, end: Point) -> None:
        if not self.brush:
            self.set_marks("tool", [Area(start, end)])
            return
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            spans = (
                range(min(pair), max(pair) + 1) for pair in zip(*map(square_of, (start, end)), strict=True)
            )
            self._stroke = {(x, y) for x, y in product(*spans)}
        else:
            self._stroke.update(touched((*tenths(self._stroke_end or start), *tenths(end)), 10 * SQUARE_FT))
        self._stroke_end = end
        self.set_marks("tool", [])
        with suppress(BadInput):
            self.set_map(maps.painted_map(self._opened.setup, self._stroke, self.brush))

    def _stroke_ended(self, start: Point, end: Point) -> None:
        opened = self._opened
        if self.brush:
            self._stroked(start, end)
            self._paint(self._stroke, self.brush)
            return
        (west, east), (north, south) = (sorted(pair) for pair in zip(start, end, strict=True))
        inside = {n for n, t in self.tokens.items() if west <= t.at[0] <= east and north <= t.at[1] <= south}
        opened.select(inside | opened.selection if QApplication.keyboardModifiers() & _ADDING else inside)

    def _paint(self, squares: set[Square], ground: Ground) -> None:
        with self._opened.attempt():
            self._opened.store(
                maps.paint(self._opened.setup, squares, ground), f"Paint {GROUND_NAMES[ground]}"
            )

    def _drop_trial(self) -> None:
        self._stroke, self._stroke_end, self._carried_from = set(), None, None
        self.set_marks("tool", [])
        if self._state:
            self.set_map(self._state.map)

    # Drops from the roster

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.accept()
        ghosts: list[Mark] = []
        with suppress(BadInput):  # the drop will say why
            if self._roster.count.value <= _MOST_GHOSTS:
                state = places.preview(self._roster.added(self.place_at(event.position()))[0])
                new = [each for name, each in state.combatants.items() if name not in self.tokens]
                ghosts = [Ghost(token_of(state, each, state.sides().index(each.side))) for each in new]
        self.set_marks("tool", ghosts)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.set_marks("tool", [])

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.set_marks("tool", [])
        self._roster.add(self.place_at(event.position()))
        self.setFocus()


def _outline(at: Point) -> Area:
    x, y = (each * SQUARE_FT for each in square_of(at))
    return Area((x, y), (x + SQUARE_FT - 1, y + SQUARE_FT - 1))
