"""Answering at the table: from what has been said already, by the computer, or by waiting for the user."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from desktop_app.core.dice import Roller
from desktop_app.fight.questions import Choice, Decision, Order, Orders, Question, Roll
from desktop_app.fight.rules import Rules
from desktop_app.fight.state import State

ORDER = "order"
GO = "go"  # the purpose of the answer by which the user commits the orders


class Answer(Struct, frozen=True, omit_defaults=True):
    """Keyed by segment, actor, purpose and die, so that it can be reused when its step is restarted."""

    segment: int
    actor: str
    purpose: str
    value: int | Decision | Order
    sides: int = 0
    by_user: bool = False
    remark: str = ""  # told when the answer is used
    open_ended: bool = False

    @classmethod
    def to(cls, roll: Roll, segment: int, shown: int, by_user: bool = False) -> "Answer":
        return cls(segment, roll.actor, roll.purpose, shown, roll.sides, by_user, open_ended=roll.open_ended)


class RollsPrompt(Struct, frozen=True):
    """Real dice to roll, with what has been typed so far."""

    rolls: tuple[Roll, ...]
    shown: tuple[int | None, ...]


class ChoicePrompt(Struct, frozen=True):
    choice: Choice
    suggested: Decision


class OrdersPrompt(Struct, frozen=True):
    """The orders of the user's fighters. Those not in `given` are their tactics' suggestions."""

    orders: dict[str, Order]
    given: frozenset[str]


Prompt = RollsPrompt | ChoicePrompt | OrdersPrompt


class Waiting(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Answerer:
    """Takes answers from `pool` into `taken`. With `defaults`, it waits only for real dice."""

    def __init__(
        self, rules: Rules[Any], state: State[Any], roller: Roller, pool: Iterable[Answer], defaults: bool
    ) -> None:
        self._rules, self._state, self._defaults = rules, state, defaults
        self.roller = roller
        self.pool = list(pool)
        self.taken: list[Answer] = []

    def __call__(self, question: Question) -> Any:
        if isinstance(question, Orders):
            return self._orders(question.actors)
        if isinstance(question, Choice):
            return self._decision(question)
        return self._rolls([question])[0] if isinstance(question, Roll) else self._rolls(question)

    def _take(self, actor: str, purpose: str, sides: int = 0) -> Any:
        key = (self._state.segment, actor, purpose, sides)
        for index, answer in enumerate(self.pool):
            if (answer.segment, answer.actor, answer.purpose, answer.sides) == key:
                self.taken.append(self.pool.pop(index))
                return answer.value
        return None

    def _note(self, actor: str, purpose: str, value: int | Decision) -> None:
        self.taken.append(Answer(self._state.segment, actor, purpose, value, by_user=True))

    def _rolls(self, rolls: list[Roll]) -> list[int | None]:
        shown = [self._take(roll.actor, roll.purpose, roll.sides) for roll in rolls]
        real = [i for i, roll in enumerate(rolls) if self._state.combatants[roll.actor].real_dice]
        for i, roll in enumerate(rolls):
            if shown[i] is None and i not in real:
                shown[i] = roll.made(self.roller)
                self.taken.append(Answer.to(roll, self._state.segment, shown[i]))
        if None in shown:
            raise Waiting(RollsPrompt(tuple(rolls[i] for i in real), tuple(shown[i] for i in real)))
        return shown

    def _decision(self, choice: Choice) -> Decision:
        while said := self._take(choice.actor, choice.purpose):
            if isinstance(said, Decision) and said.key in choice.keys:
                return said
            self.taken.pop()  # it no longer fits
        suggested = self._rules.decide(self._state, choice)
        if not self._state.combatants[choice.actor].player:
            return suggested
        if not self._defaults:
            raise Waiting(ChoicePrompt(choice, suggested))
        self._note(choice.actor, choice.purpose, suggested)
        return suggested

    def _orders(self, actors: tuple[str, ...]) -> dict[str, Order]:
        state = self._state
        said = {name: order for name in actors if (order := self._take(name, ORDER))}
        given = {n: order for n, order in said.items() if not self._rules.assess(state, n, order).refusal}
        orders = self._rules.orders(state, actors) | given
        players = [name for name in actors if state.combatants[name].player]
        if players and self._take("", GO) is None:
            if not self._defaults:
                raise Waiting(OrdersPrompt({name: orders[name] for name in players}, frozenset(given)))
            self._note("", GO, 1)
        return orders
