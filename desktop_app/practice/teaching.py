"""A lesson being played. Each answer is tried on the real engine, and taken back if it does not pass."""

from collections.abc import Callable
from functools import partial

from desktop_app.fight.answers import ChoicePrompt, OrdersPrompt, RollsPrompt
from desktop_app.fight.history import History
from desktop_app.fight.session import Session, first_node
from desktop_app.library.fights.examples import script_of
from desktop_app.practice.exercise import Exercise, NotYet
from desktop_app.practice.lessons import Lesson, Step
from desktop_app.rulesets.registry import ruleset_named


class Teaching(Exercise):
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.passed = 0  # of its steps
        setup = lesson.setup
        ruleset = ruleset_named(setup.ruleset)
        script = script_of(setup, lesson.segments)
        before = Session(ruleset, History([first_node(ruleset.begin(setup), 0, script)]))
        for _ in range(lesson.skips):
            before.finish_segment()
        super().__init__(ruleset, before.history)
        self._step_began = self.history.head

    @property
    def step(self) -> Step:
        """The last stays, once it is passed."""
        return self.lesson.steps[min(self.passed, len(self.lesson.steps) - 1)]

    def reply(self, option: str) -> None:
        """To a step that is a question."""
        if option not in self.step.tells:
            raise NotYet(self.step.wrong.get(option, self.step.otherwise))
        self._pass()

    def proceed(self) -> None:
        orders = self.prompt.orders.values() if isinstance(self.prompt, OrdersPrompt) else ()
        # The later steps count on the fight going on, and on the numbers of his gear.
        if any(e.yields or e.weapon is not None or (e.drop and not self.step.drops) for e in orders):
            self._take_back()
            raise NotYet("for this lesson, keep the gear as it is and do not yield")
        self._judge(super().proceed)

    def choose(self, key: str) -> None:
        self._judge(partial(super().choose, key))

    def roll(self, shown: dict[int, int | None]) -> None:
        self._judge(partial(super().roll, shown))

    def _judge(self, deed: Callable[[], None]) -> None:
        step = self.step
        if step.options and not self.is_done:
            raise NotYet("answer the question first")
        known = len(self.events)
        deed()
        told = self._told_since(known)
        if all(each in told for each in step.tells) and not any(each in told for each in step.never):
            self._pass()
            return
        self._take_back()
        raise NotYet(next((why for phrase, why in step.wrong.items() if phrase in told), step.otherwise))

    def _take_back(self) -> None:
        began = self._step_began
        self.history = History(self.history.line(began), began.number, began.number)
        self._has_ordered = False
        self._look()

    def _told_since(self, known: int) -> str:
        """The log with its sums, and the dice or the choice now waited for."""
        lines = [f"{self.state.words(each)} {each.arithmetic()}" for each in self.events[known:]]
        if isinstance(self.prompt, RollsPrompt):
            lines += [f"{each.actor} is to roll against {each.target}" for each in self.prompt.rolls]
        elif isinstance(self.prompt, ChoicePrompt):
            lines.append(f"{self.prompt.choice.actor} is asked about {self.prompt.choice.purpose}")
        return "\n".join(lines)

    def _pass(self) -> None:
        self._step_began = self.history.head
        self.passed += 1
        self.is_done = self.passed == len(self.lesson.steps)
