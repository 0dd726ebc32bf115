"""Runs a fight a step at a time, putting each question to whoever answers."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from desktop_app.core import limits
from desktop_app.core.dice import Roller
from desktop_app.core.errors import BadInput
from desktop_app.fight.engine import Engine, S
from desktop_app.fight.events import End, Event
from desktop_app.fight.questions import Choice, Orders, Question, Roll
from desktop_app.fight.state import State


def step(
    engine: Engine[S], state: S, answer: Callable[[Question], Any], aftermath: bool = False
) -> list[Event]:
    """Play the next step, and return its events. Only a fight that is kept needs its `aftermath` played.

    If `answer` raises, the state is left in mid-step: good to look at, but not to go on from.
    """
    if not state.agenda:
        state.agenda = [(name, ()) for name in engine.round]
    name, who = state.agenda.pop(0)
    asking = engine.steps[name](state, *who)
    if asking is not None:
        try:
            question = next(asking)
            while True:
                question = asking.send(answer(question))
        except StopIteration:
            pass
    if aftermath and not state.agenda and engine.judge(state):
        state.agenda = engine.aftermath(state)
    if not state.agenda:
        state.lift_lapsed()
        conclude(engine, state)
        state.segment += 1
    events, state.events = state.events, []
    return events


def conclude(engine: Engine[S], state: S) -> None:
    state.outcome = engine.judge(state)
    if state.outcome:
        state.tell(End(state.outcome.winner, state.outcome.why))


def play(
    engine: Engine[S], state: S, answer: Callable[[Question], Any], segments: int | None = None
) -> list[Event]:
    """Play to the end, or until `segments` have been played in all."""
    events: list[Event] = []
    while not state.outcome and (segments is None or state.segment <= segments):
        events += step(engine, state, answer)
    return events


def check_roll(roll: Roll, shown: int) -> int:
    beyond = limits.OPEN_END * roll.open_ended
    if not 1 - beyond <= shown <= roll.sides + beyond:
        raise BadInput(f"{roll.actor}'s d{roll.sides} for {roll.purpose} cannot show {shown}")
    return shown


class Autopilot:
    """Answers everything: orders and choices by tactics, rolls from each one's `dice` and then the roller."""

    def __init__(
        self,
        engine: Engine[Any],
        state: State[Any],
        roller: Roller,
        dice: Mapping[str, Iterable[int]] | None = None,
    ) -> None:
        self.engine = engine
        self.state = state
        self._roller = roller
        self._dice = {name: iter(rolls) for name, rolls in (dice or {}).items()}

    def __call__(self, question: Question) -> Any:
        if isinstance(question, list):
            return list(map(self._roll, question))
        if isinstance(question, Orders):
            return self.engine.orders(self.state, question.actors)
        if isinstance(question, Choice):
            return self.engine.decide(self.state, question)
        return self._roll(question)

    def _roll(self, roll: Roll) -> int:
        if roll.actor in self._dice and (shown := next(self._dice[roll.actor], None)) is not None:
            return check_roll(roll, shown)
        return roll.made(self._roller)
