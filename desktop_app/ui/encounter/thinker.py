"""Working out the computer's orders off the window's thread."""

from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.fight.answers import ThinkingPrompt
from desktop_app.fight.engine import Engine
from desktop_app.fight.order import Order
from desktop_app.fight.session import Session

PATIENCE: float | None = 0.05  # seconds: a quick thought is waited for, so that the bar does not flicker
_LOOK_MS = 15


class _Thought(Thread):
    """It has a state of its own, and touches neither the session nor Qt."""

    def __init__(self, engine: Engine[Any], asked: ThinkingPrompt) -> None:
        super().__init__(name="thinking", daemon=True)
        self.asked = asked
        self._engine = engine
        self._state = asked.state.copy()
        self.orders: dict[str, Order] = {}
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.orders = self._engine.orders(self._state, self.asked.actors)
        except Exception as error:
            self.error = error


class Thinker(QObject):
    """One thought at a time. One that the fight has left behind is kept too, since Redo may want it."""

    finished = Signal()  # a thought that was not waited for

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._session: Session[Any] | None = None
        self._thought: _Thought | None = None
        self._looker = QTimer(self, interval=_LOOK_MS)
        self._looker.timeout.connect(self._look)

    def attend(self, session: Session[Any]) -> None:
        """Think, if that is what the session is waiting for."""
        self._session = session
        if isinstance(session.prompt, ThinkingPrompt) and not self._thought:
            self._thought = _Thought(session.engine, session.prompt)
            self._thought.start()
            self._thought.join(PATIENCE)
            self._looker.start()
            self._collect()

    def _look(self) -> None:
        session = self._session
        assert session
        was_waiting = isinstance(session.prompt, ThinkingPrompt)
        if self._collect() and was_waiting:
            self.attend(session)
            self.finished.emit()

    def _collect(self) -> bool:
        thought = self._thought
        assert thought
        assert self._session
        if thought.is_alive():
            return False
        self._looker.stop()
        self._thought = None
        if thought.error:
            raise thought.error
        self._session.suggest(thought.asked, thought.orders)
        return True
