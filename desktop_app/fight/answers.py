"""Answering at the table: from what has been said already, by the computer, or by waiting for the user."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.order import Order
from desktop_app.fight.questions import Choice, Decision, Orders, Purpose, Question, Roll
from desktop_app.fight.state import State
from desktop_app.fight.stepper import Autopilot

ORDER = Purpose("order", "an order")
GO = Purpose("go", "the orders")  # of the answer by which the user commits them
STANDING = Purpose("standing", "a standing order")  # the user's order of an earlier segment, which may go on
# A standing answer settles every choice of one purpose. It is nobody's, and its segment never comes.
ALWAYS = 2**31 - 1
AS_SUGGESTED = ""  # in place of an option's key


class Answer(Struct, frozen=True):
    """A roll, decision or order, the user's or the computer's. It is reused when its step is played again."""

    segment: int
    actor: str
    purpose: Purpose
    value: int | Decision | Order
    sides: int = 0
    by_user: bool = False
    remark: str = ""  # told when the answer is used
    open_ended: bool = False

    @classmethod
    def to(cls, roll: Roll, segment: int, shown: int, by_user: bool = False) -> "Answer":
        return cls(segment, roll.actor, roll.purpose, shown, roll.sides, by_user, open_ended=roll.open_ended)

    @property
    def key(self) -> tuple[int, str, str, int]:
        """The answer fits any question that has the same key."""
        return self.segment, self.actor, self.purpose.key, self.sides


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


class ThinkingPrompt(Struct, frozen=True):
    """The computer has yet to work out the orders of `actors`, in this copy of the fight."""

    state: State[Any]
    actors: tuple[str, ...]


Prompt = RollsPrompt | ChoicePrompt | OrdersPrompt | ThinkingPrompt


class Waiting(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Answerer:
    """Answers from `pool` if it can, and else as `autopilot` would. Every answer is noted in `taken`.

    It raises `Waiting` for what only the user can say. With `suggested`, that is only his real dice.
    """

    def __init__(
        self,
        autopilot: Autopilot,
        pool: Iterable[Answer],
        suggested: bool = False,
        think: Callable[[Orders], dict[str, Order]] | None = None,
    ) -> None:
        self._autopilot = autopilot
        self._think = think or autopilot
        self._state = autopilot.state
        self._suggested = suggested
        self.pool = list(pool)
        self.taken: list[Answer] = []

    def __call__(self, question: Question) -> Any:
        if isinstance(question, Orders):
            return self._orders(question)
        if isinstance(question, Choice):
            return self._decision(question)
        return self._rolls([question])[0] if isinstance(question, Roll) else self._rolls(question)

    def let_orders_stand(self) -> None:
        """Offer the user's orders, which have just been taken, to the next segment."""
        latest = {a.actor: a for a in self.taken if a.by_user and isinstance(a.value, Order)}
        known = {answer.key for answer in self.pool}
        later = (replace(each, segment=each.segment + 1, purpose=STANDING) for each in latest.values())
        self.pool += [answer for answer in later if answer.key not in known]

    def _take(self, actor: str, purpose: Purpose, sides: int = 0) -> Any:
        key = (self._state.segment, actor, purpose.key, sides)
        for index, answer in enumerate(self.pool):
            if answer.key == key:
                self.taken.append(replace(self.pool.pop(index), purpose=purpose))
                return answer.value
        return None

    def _note(self, actor: str, purpose: Purpose, value: int | Decision | Order, by_user: bool) -> None:
        self.taken.append(Answer(self._state.segment, actor, purpose, value, by_user=by_user))

    def _rolls(self, rolls: list[Roll]) -> list[int | None]:
        shown = [self._take(roll.actor, roll.purpose, roll.sides) for roll in rolls]
        real = [i for i, roll in enumerate(rolls) if self._state.combatants[roll.actor].real_dice]
        for i, roll in enumerate(rolls):
            if shown[i] is None and i not in real:
                shown[i] = self._autopilot(roll)
                self.taken.append(Answer.to(roll, self._state.segment, shown[i]))
        if None in shown:
            raise Waiting(RollsPrompt(tuple(rolls[i] for i in real), tuple(shown[i] for i in real)))
        return shown

    def _decision(self, choice: Choice) -> Decision:
        while said := self._take(choice.actor, choice.purpose):
            if isinstance(said, Decision) and said.key in choice.keys:
                return said
            self.taken.pop()  # it no longer fits
        decision: Decision = self._autopilot(choice)
        is_users = self._state.combatants[choice.actor].player
        always = self._standing_answer(choice) if is_users else None
        if is_users and always is None and not self._suggested:
            raise Waiting(ChoicePrompt(choice, decision))
        if always:
            decision = Decision(always)
        self._note(choice.actor, choice.purpose, decision, is_users)
        return decision

    def _standing_answer(self, choice: Choice) -> str | None:
        for answer in self.pool:
            if answer.key == (ALWAYS, "", choice.purpose.key, 0) and isinstance(answer.value, Decision):
                return answer.value.key if answer.value.key in (AS_SUGGESTED, *choice.keys) else None
        return None

    def _standing_order(self, name: str) -> Order | None:
        if not (earlier := self._take(name, STANDING)):
            return None
        is_users = self._state.combatants[name].player
        order = self._autopilot.engine.carry_on(self._state, name, earlier) if is_users else None
        if order is None:
            self.taken.pop()  # it is done
        return order

    def _orders(self, question: Orders) -> dict[str, Order]:
        state, actors = self._state, question.actors
        given: dict[str, Order] = {}
        standing = {name: order for name in actors if (order := self._standing_order(name))}
        for name in actors:
            if order := self._take(name, ORDER):
                if self._autopilot.engine.assess(state, name, order).refusal:
                    self.taken.pop()  # it no longer fits
                else:
                    given[name] = order
        ordered = standing | given
        orders = ordered if len(ordered) == len(actors) else self._think(question) | ordered
        players = [name for name in actors if state.combatants[name].player]
        if players and self._take("", GO) is None:
            if not self._suggested:
                raise Waiting(OrdersPrompt({name: orders[name] for name in players}, frozenset(ordered)))
            self._note("", GO, 1, by_user=True)
        # Only now, since until the orders are committed a ruling may change what the computer would do.
        for name, order in orders.items():
            if name not in given:
                self._note(name, ORDER, order, by_user=False)
        return orders
