"""The map while an encounter is built: selecting, dragging, drawing, and dropping people from the roster."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication

from desktop_app.core.errors import BadInput
from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.map import Ground, Map
from desktop_app.grid.state import GridState
from desktop_app.rulesets.staging import draft, places
from desktop_app.ui.builder.open_encounter import OpenEncounter, called
from desktop_app.ui.builder.pen import Pen
from desktop_app.ui.builder.roster import DRAGGED, RosterPanel
from desktop_app.ui.builder.tools import Ruler
from desktop_app.ui.map.marks import Area, Ghost, Mark, reach_of
from desktop_app.ui.map.token import token_of, tokens_of
from desktop_app.ui.map.view import MapView
from desktop_app.ui.widgets.text import tip

_MOST_GHOSTS = 60  # more would make a drag lag
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class MapEditor(MapView):
    """While its pen has no tool, the pointer selects and moves."""

    tracing = True

    def __init__(self, opened: OpenEncounter, roster: RosterPanel) -> None:
        super().__init__()
        self._opened, self._roster = opened, roster
        self._state: GridState[Any] | None = None
        self._shown_id = ""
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
        self.pen = Pen(self, opened)
        self.pen.changed.connect(self._show_tool)

    def _show_tool(self) -> None:
        tool = self.pen.tool
        self.movable = tool is None
        self.show_grid(not isinstance(tool, Ruler))
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        if tool:
            self._opened.select(())

    def _refresh(self) -> None:
        setup, self._state = self._opened.setup, None
        with suppress(BadInput):  # it has no map, or the editor says what is wrong with it
            self._state = places.preview(setup)
        self.set_map(self._state.map if self._state else Map((Ground.WALL,)))
        self.set_picture(setup.encounter.map.picture if self._state else None)
        self.set_tokens(tokens_of(self._state, self._state.sides()) if self._state else ())
        self._show_selection()
        if setup.encounter.id != self._shown_id:
            self._shown_id = setup.encounter.id
            self.pen.take(None)
            self.put_cursor(None)
            self.fit(whole=True)

    def _show_selection(self) -> None:
        names, state = self._opened.selection, self._state
        if names and self.pen.tool:
            self.pen.take(None)
        if names != self.selected:
            self.select(names)
        alone = [state.combatants[name] for name in names] if state and len(names) == 1 else []
        self.set_marks("reach", [reach_of(state, f, self.tokens[f.name].side) for f in alone if state])

    # Selecting and moving

    def _clicked(self, at: Point, name: str) -> None:
        if self.pen.tool:  # by the keyboard
            self.pen.press(QPointF(self.pixel_of(at)), QApplication.keyboardModifiers())
            self.pen.release(QPointF(self.pixel_of(at)), QApplication.keyboardModifiers())
        elif QApplication.keyboardModifiers() & _ADDING:
            self._opened.select(self._opened.selection ^ {name} - {""})
        else:
            self._opened.select({name} - {""})

    def _hovered(self, at: Point | None, name: str) -> None:
        self.setToolTip(tip(name))
        if self.pen.tool and at is None:
            self.pen.rest()
        elif at and at == self.cursor_at:
            self.pen.move(QPointF(self.pixel_of(at)), QApplication.keyboardModifiers())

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
        if self.pen.tool and event.button() == Qt.MouseButton.LeftButton:
            self.put_cursor(None)
            self.pen.press(event.position(), event.modifiers())
            return
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.pen.is_down:
            super().mouseMoveEvent(event)
        self.pen.move(event.position(), event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.pen.tool and event.button() == Qt.MouseButton.LeftButton:
            self.pen.release(event.position(), event.modifiers())
        else:
            super().mouseReleaseEvent(event)
            self.pen.rest()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pen.lift()
        super().focusOutEvent(event)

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
        if key == Qt.Key.Key_Escape and self.pen.is_busy:
            self.pen.lift()
        elif key == Qt.Key.Key_Escape:
            self.pen.rest()
            self.pen.take(None)
            opened.select(())

    # Strokes, which select

    def _stroked(self, start: Point, end: Point) -> None:
        self.set_marks("tool", [Area(start, end)])

    def _stroke_ended(self, start: Point, end: Point) -> None:
        opened = self._opened
        (west, east), (north, south) = (sorted(pair) for pair in zip(start, end, strict=True))
        inside = {n for n, t in self.tokens.items() if west <= t.at[0] <= east and north <= t.at[1] <= south}
        opened.select(inside | opened.selection if QApplication.keyboardModifiers() & _ADDING else inside)

    # Drops from the roster

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED))  # a picture goes on to the editor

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
