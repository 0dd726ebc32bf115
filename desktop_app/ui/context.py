"""The one object that every page and window is given."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from desktop_app.ui.preferences import Preferences


class Context(QObject):
    changed = Signal(object)  # the ids that changed, or None if another process may have changed anything
    record_wanted = Signal(str)
    fight_wanted = Signal(str)

    def __init__(self, library: Any, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.library = library
        self.preferences = preferences or Preferences()
        self.undo_stack = QUndoStack(self)

    def commit(self, change: Any, merge_key: Hashable = None) -> bool:
        """Store a change and make it undoable. False, after a message, if it could not be stored."""
        raise NotImplementedError

    def show_record(self, record_id: str) -> None:
        self.record_wanted.emit(record_id)

    def open_fight(self, fight_id: str) -> None:
        self.fight_wanted.emit(fight_id)
