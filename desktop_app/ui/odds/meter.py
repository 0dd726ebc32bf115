"""How far a job has got, and the button that cancels it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from desktop_app.ui.odds.job import Job, Work
from desktop_app.ui.widgets.controls import button, row
from desktop_app.ui.widgets.text import label


class Meter(QWidget):
    """It keeps its place when the work is done, so that nothing jumps."""

    stopped = Signal()  # done, failed or cancelled

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self.bar, self.words = QProgressBar(), label(role="small", wrap=True)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self._cancel, role="flat")
        self.line = row(self.bar, self.words, self.cancel_button)
        self.line.setStretch(0, 1)
        self.line.setStretch(1, 1)
        self.setLayout(self.line)
        self.setMinimumHeight(self.cancel_button.sizeHint().height())
        job.ended.connect(self._stop)
        self.rest()

    def start(self, work: Work) -> None:
        self._job.start(work)
        self.show_progress(0, 1)
        self._arrange()

    def show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, max(1, total))
        self.bar.setValue(done)

    def rest(self, words: str = "") -> None:
        self._job.cancel()
        self.words.setText(words)
        self._arrange()

    def _cancel(self) -> None:
        self._stop("Cancelled.")

    def _stop(self, words: str) -> None:
        self.rest(words)
        self.stopped.emit()

    def _arrange(self) -> None:
        self.bar.setVisible(self._job.is_busy)
        self.cancel_button.setVisible(self._job.is_busy)
        self.words.setVisible(not self._job.is_busy)
