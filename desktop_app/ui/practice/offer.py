"""The first lesson, offered once, at the foot of the main window."""

from PySide6.QtWidgets import QStatusBar

from desktop_app.library.change import Kind
from desktop_app.ui.context import Context
from desktop_app.ui.widgets.controls import button, frame, icon_button, row
from desktop_app.ui.widgets.text import label

_SETTING = "lesson_offered"


def offer_first_lesson(bar: QStatusBar, context: Context) -> None:
    settings = context.preferences.settings
    if settings.value(_SETTING) or context.library.count(Kind.PRACTICE):
        return
    settings.setValue(_SETTING, "yes")

    def begin() -> None:
        from desktop_app.practice.lessons import lessons
        from desktop_app.ui.practice.lesson import begin_lesson

        begin_lesson(context, lessons()[0])

    accept = button("Play the first lesson", begin, "lightbulb", "due")
    decline = icon_button("x", "Not now. The lessons are under Practice")
    offer = frame(row(label("New to Tiltyard?", "muted"), accept, decline))
    offer.setContentsMargins(0, 2, 6, 2)
    decline.clicked.connect(offer.hide)
    context.exercise_wanted.connect(offer.hide)
    bar.addPermanentWidget(offer)
