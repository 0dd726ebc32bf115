"""What Undo takes back next: text that a field has refused, or else the last stored change."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from desktop_app.ui.widgets import fields
from desktop_app.ui.widgets.fields import Field


class Undoing(QObject):
    """Refused text is never stored, so the stack does not know that it was the last thing done."""

    changed = Signal()

    def __init__(self, window: QWidget, stack: QUndoStack) -> None:
        super().__init__(window)
        self._window = window
        self._stack = stack
        self._refusing: list[Field] = []  # since the last stored change, the latest last
        fields.signals.reason_changed.connect(self._reason_changed)
        stack.indexChanged.connect(self._stored)

    @property
    def is_possible(self) -> bool:
        return self._refused() is not None or self._stack.canUndo()

    @property
    def text(self) -> str:
        if field := self._refused():
            return f"Typing in {field.control.accessibleName()}"
        return self._stack.undoText()

    def undo(self) -> None:
        if field := self._refused():
            field.take_back()
        else:
            self._stack.undo()

    def _refused(self) -> Field | None:
        return next((each for each in reversed(self._refusing) if isValid(each) and each.isVisible()), None)

    def _reason_changed(self, field: Field) -> None:
        if field.window() is self._window:
            self._refusing = [each for each in self._refusing if each is not field]
            if field.reason:
                self._refusing.append(field)
            self.changed.emit()

    def _stored(self) -> None:
        self._refusing.clear()
        self.changed.emit()
