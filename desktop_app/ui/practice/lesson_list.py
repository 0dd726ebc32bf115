"""The lessons on the Practice page, each ticked once it is passed."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.practice import records
from desktop_app.practice.lessons import Lesson, lessons
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.ui.context import Context
from desktop_app.ui.icons import icon
from desktop_app.ui.practice.lesson import begin_lesson
from desktop_app.ui.widgets.controls import button, column, row
from desktop_app.ui.widgets.text import label


class LessonList(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._next: Lesson = lessons()[0]
        self.count = label(role="muted")
        self._onward = button(
            "Play the next lesson", lambda: begin_lesson(context, self._next), role="primary"
        )
        self.buttons = {
            each.id: button(each.title, partial(begin_lesson, context, each), "play", "listed")
            for each in lessons()
        }
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for line, each in enumerate(lessons()):
            is_other = each.encounter.ruleset != lessons()[0].encounter.ruleset
            game = f"{ruleset_named(each.encounter.ruleset).name}. " if is_other else ""
            grid.addWidget(self.buttons[each.id], line, 0)
            grid.addWidget(label(game + each.summary, "small", wrap=True), line, 1)
        self.setLayout(
            column(row(label("Lessons", "title"), self.count, None, self._onward, spacing=12), grid)
        )

    def refresh(self) -> None:
        passed = records.passed_lessons(self._context.library)
        left = [each for each in lessons() if each.id not in passed]
        self.count.setText(f"{len(lessons()) - len(left)} of {len(lessons())} passed")
        self._next = next(iter(left), self._next)
        self._onward.setVisible(bool(left))
        for id, made in self.buttons.items():
            made.setIcon(icon("check", "good") if id in passed else icon("play", "muted"))
            made.setAccessibleDescription("Passed" if id in passed else "")
