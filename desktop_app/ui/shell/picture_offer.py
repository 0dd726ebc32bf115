"""A picture that is imported, or dropped on the window: it may be a map or a portrait."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel

from desktop_app.ui.builder.picture_files import map_from, title_of
from desktop_app.ui.map.terrain import thumbnail
from desktop_app.ui.roster.portrait import PortraitField
from desktop_app.ui.shell.window import ENCOUNTERS, MainWindow
from desktop_app.ui.widgets.controls import button
from desktop_app.ui.widgets.dialog import Dialog
from desktop_app.ui.widgets.text import label, shortened


class PictureOffer(Dialog):
    """Raises `BadInput` if it is no picture that can be used."""

    manual_page = "maps"

    def __init__(self, window: MainWindow, path: Path) -> None:
        map = map_from(path)
        line = window.fontMetrics().height()
        shown = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        shown.setPixmap(thumbnail(map, QSize(line * 24, line * 14), window.devicePixelRatioF()))
        about = label(
            "As a map, it starts a new encounter, where you line it up and trace its walls.", wrap=True
        )
        portrait = next((each for each in window.findChildren(PortraitField) if each.isVisible()), None)

        def make_map() -> None:
            window.show_page(ENCOUNTERS).new_over_picture(title_of(path), map)

        def make_portrait() -> None:
            self.reject()
            if portrait:
                portrait.take(str(path))

        other = button("Use it as this fighter's portrait", make_portrait, "user")
        super().__init__(window, shortened(title_of(path)), "Use it as a map", make_map, shown, about, other)
        other.setVisible(portrait is not None)
