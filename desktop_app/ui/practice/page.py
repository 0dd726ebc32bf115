"""The Practice page."""

from PySide6.QtWidgets import QWidget

from desktop_app.library.change import Kind, Notice
from desktop_app.ui.context import Context
from desktop_app.ui.practice.lesson_list import LessonList
from desktop_app.ui.widgets.cards import Cards
from desktop_app.ui.widgets.controls import column


class PracticePage(QWidget):
    manual_page = "practice"

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.lessons = LessonList(context)
        self.cards = Cards({"Lessons": column(self.lessons, None, margin=14)})
        self.setLayout(column(self.cards))
        self.setContentsMargins(10, 10, 10, 0)
        context.changed.connect(self._heard)
        self.lessons.refresh()

    def show_record(self, record_id: str) -> None:
        """All of them are in view."""

    def _heard(self, notice: Notice) -> None:
        if notice.touches(Kind.PRACTICE):
            self.lessons.refresh()
