"""The Practice page."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.library.change import Kind, Notice
from desktop_app.library.files.practice import Tourney
from desktop_app.ui.context import Context
from desktop_app.ui.practice.lesson_list import LessonList
from desktop_app.ui.practice.puzzle_card import PuzzleCard
from desktop_app.ui.practice.tourney_card import TourneyCard
from desktop_app.ui.widgets.cards import Cards
from desktop_app.ui.widgets.controls import column


class PracticePage(QWidget):
    manual_page = "practice"

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.lessons = LessonList(context)
        self.puzzles, self.tourney = PuzzleCard(context), TourneyCard(context)
        parts = {"Lessons": self.lessons, "Puzzles": self.puzzles, "Tourney": self.tourney}
        self.cards = Cards({name: column(each, None, margin=14) for name, each in parts.items()})
        self.setLayout(column(self.cards))
        self.setContentsMargins(10, 10, 10, 0)
        context.changed.connect(self._heard)
        self._heard(Notice(everything=True))

    def show_record(self, record_id: str) -> None:
        """With no id, it is the tourney."""
        found = self._context.library.items(Kind.PRACTICE, [record_id]).get(record_id)
        if isinstance(found, Tourney) or not record_id:
            self.cards.tabs.setCurrentIndex(2)

    def showEvent(self, event: QShowEvent) -> None:
        self.tourney.refresh()  # fighters and fights may have come and gone

    def _heard(self, notice: Notice) -> None:
        if notice.touches(Kind.PRACTICE):
            self.lessons.refresh()
            self.puzzles.refresh()
        if notice.touches(Kind.PRACTICE) or (self.isVisible() and notice.touches(Kind.FIGHTER)):
            self.tourney.refresh()
