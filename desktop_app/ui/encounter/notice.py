"""A line that floats over the stage, to say why something was not done or what became of it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from desktop_app.ui import theme
from desktop_app.ui.widgets.controls import Slot, button, icon_button, row
from desktop_app.ui.widgets.text import label

_SHOWN_MS = 12_000


class Notice(QFrame):
    """A warning stays until something succeeds; other news goes by itself."""

    def __init__(self) -> None:
        super().__init__()
        theme.set_role(self, "card")
        self.words = label(wrap=True)
        self._act: Slot | None = None
        self._link = button("Open the copy", lambda: self._act and self._act(), role="flat")
        line = row(self.words, self._link, icon_button("x", "Dismiss", self.hide), margin=6)
        line.setStretch(0, 1)
        line.setContentsMargins(12, 4, 4, 4)
        self.setLayout(line)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str, open_copy: Slot | None = None) -> None:
        self._show(text, "", open_copy)
        self._timer.start()

    def warn(self, text: str) -> None:
        self._show(text, "warning", None)
        self._timer.stop()

    def drop_warning(self) -> None:
        if not self._timer.isActive():
            self.hide()

    def _show(self, text: str, role: str, act: Slot | None) -> None:
        self.words.setText(text)
        theme.set_role(self.words, role)
        self._act = act
        self._link.setVisible(act is not None)
        self.show()
        self.raise_()
