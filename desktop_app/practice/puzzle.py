"""A position with one clearly best answer, and the fight in which it is asked."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight import answers
from desktop_app.fight.encounter import Setup
from desktop_app.fight.history import History
from desktop_app.fight.order import Order
from desktop_app.fight.position import Position
from desktop_app.fight.questions import Choice, Decision, Orders, Roll
from desktop_app.fight.session import first_node
from desktop_app.odds.adviser import Advice, Answer, Candidate, candidate_for
from desktop_app.practice.exercise import Exercise, NotYet
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.ruleset import Ruleset

CLEAR = 0.04  # the least that a wrong answer costs
NEGLIGIBLE = 0.005  # an answer that costs less is as good as the best


class Puzzle(Struct, frozen=True):
    setup: Setup[Any]
    position: Position[Any]
    advice: Advice
    mistake: str = ""  # if it was one of the user's: its id
    played: str = ""  # and what he chose then

    @property
    def is_orders(self) -> bool:
        return isinstance(self.position.question, Orders)

    @property
    def offered(self) -> list[Candidate]:
        """The best, and those that are clearly worse, in an order that tells nothing."""
        best, *others = self.advice.candidates
        return sorted([best, *(each for each in others if each.cost >= NEGLIGIBLE)], key=lambda e: e.words)


class Solving(Exercise):
    """He has one answer. No die is rolled for it, since how it fell would say nothing."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.given: Candidate | None = None
        self._ruleset = ruleset_named(puzzle.setup.ruleset)
        state = puzzle.position.start.copy()
        for each in state.combatants.values():
            each.player, each.real_dice = each.name == puzzle.advice.actor, False
            each.tactics = self._ruleset.default_tactics  # a master would keep the window waiting
        node = first_node(state, 0, _script(self._ruleset, puzzle.position))
        super().__init__(self._ruleset, History([replace(node, segment=state.segment)]))

    @property
    def is_solved(self) -> bool:
        return self.given is not None and self.given.cost < NEGLIGIBLE

    def answer(self, answer: Answer) -> None:
        self._check_open()
        advice = self.puzzle.advice
        self.given = candidate_for(self._ruleset, self.puzzle.position.state, advice, answer)
        if self.given is None:
            raise NotYet("that order has not been weighed. Pick one of those above")
        if isinstance(advice.best.answer, Order):
            self.order(advice.actor, replace(advice.best.answer, reason=""))  # for the map to show
        self.is_done = True

    def choose(self, key: str) -> None:
        self.answer(Decision(key))

    def proceed(self) -> None:
        if not (isinstance(self.prompt, answers.OrdersPrompt) and self._has_ordered):
            self._check_open()
            raise NotYet("choose an answer first")
        self.answer(self.prompt.orders[self.puzzle.advice.actor])


def _script(ruleset: Ruleset[Any, Any], position: Position[Any]) -> list[answers.Answer]:
    """What has been rolled and chosen in the open step, so that a session comes to the same question."""
    script, segment = [], position.start.segment
    for index, given in enumerate(position.answers):
        asked = Position(ruleset, position.start, position.answers[:index]).question
        if isinstance(asked, Roll):
            script.append(answers.Answer.to(asked, segment, given))
        elif isinstance(asked, list):
            script += [answers.Answer.to(each, segment, n) for each, n in zip(asked, given, strict=True)]
        elif isinstance(asked, Choice):
            script.append(answers.Answer(segment, asked.actor, asked.purpose, given))
        else:
            script += [answers.Answer(segment, name, answers.ORDER, each) for name, each in given.items()]
            script.append(answers.Answer(segment, "", answers.GO, 1))
    return script
