"""A lesson being played. Each answer is tried on the real engine, and taken back if it does not pass."""

from collections.abc import Callable
from functools import partial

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
        self._judge(super().proceed)

    def choose(self, key: str) -> None:
        self._judge(partial(super().choose, key))

    def roll(self, shown: dict[int, int | None]) -> None:
        self._judge(partial(super().roll, shown))

    def _judge(self, deed: Callable[[], None]) -> None:
        step, history = self.step, self.history
        if step.options and not self.is_done:
            raise NotYet("answer the question first")
        before = History(history.line(history.head), history.head.number, history.head.number)
        known = len(self.events)
        deed()
        told = "\n".join(f"{self.state.words(each)} {each.arithmetic()}" for each in self.events[known:])
        if all(each in told for each in step.tells) and not any(each in told for each in step.never):
            self._pass()
            return
        self.history = before
        self._look()
        raise NotYet(next((why for phrase, why in step.wrong.items() if phrase in told), step.otherwise))

    def _pass(self) -> None:
        self.passed += 1
        self.is_done = self.passed == len(self.lesson.steps)
