"""How the user likes things shown. These belong to the machine, not to the library."""

from enum import StrEnum
from typing import TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from desktop_app.core.units import Units
from desktop_app.ui import theme

TEXT_PERCENTS = (90, 100, 110, 125, 150, 175)
E = TypeVar("E", bound=StrEnum)


class Pace(StrEnum):
    """At which the map plays out what has happened."""

    STEADY = "steady"
    QUICK = "quick"
    OFF = "off"


USUAL_PACE = Pace.STEADY


class Preferences(QObject):
    units_changed = Signal()
    advice_changed = Signal()  # `odds` or `coach`

    def __init__(self) -> None:
        super().__init__()
        self.settings = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "tiltyard", "tiltyard"
        )
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)

    @property
    def units(self) -> Units:
        return self._choice("units", Units.METRIC)

    @units.setter
    def units(self, units: Units) -> None:
        self.settings.setValue("units", units.value)
        self.units_changed.emit()

    @property
    def mode(self) -> theme.Mode:
        return self._choice("theme", theme.Mode.SYSTEM)

    @mode.setter
    def mode(self, mode: theme.Mode) -> None:
        self.settings.setValue("theme", mode.value)
        self.apply_theme()

    @property
    def text_percent(self) -> int:
        stored = str(self.settings.value("text_percent"))
        return next((percent for percent in TEXT_PERCENTS if str(percent) == stored), 100)

    @text_percent.setter
    def text_percent(self, percent: int) -> None:
        self.settings.setValue("text_percent", percent)
        self.apply_theme()

    @property
    def pace(self) -> Pace:
        return self._choice("pace", USUAL_PACE)

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.settings.setValue("pace", pace.value)

    @property
    def odds(self) -> bool:
        """Whether a fight shows its odds."""
        return bool(self.settings.value("odds") != "off")

    @property
    def coach(self) -> bool:
        return bool(self.settings.value("coach") != "off")

    def toggle(self, advice: str) -> None:
        self.settings.setValue(advice, "off" if getattr(self, advice) else "on")
        self.advice_changed.emit()

    def is_folded(self, panel: str) -> bool:
        return bool(self.settings.value(f"folded/{panel}") == "yes")

    def set_folded(self, panel: str, folded: bool) -> None:
        self.settings.setValue(f"folded/{panel}", "yes" if folded else "no")

    def step_text(self, steps: int) -> None:
        index = TEXT_PERCENTS.index(self.text_percent) + steps
        self.text_percent = TEXT_PERCENTS[max(0, min(index, len(TEXT_PERCENTS) - 1))]

    def apply_theme(self) -> None:
        theme.apply(self.mode, self.text_percent)

    def restore_geometry(self, window: QWidget, name: str, width: int = 1366, height: int = 768) -> None:
        """Put a window where it was last, or else give it this size, as far as the screen allows."""
        stored = self.settings.value(f"geometry/{name}")
        if not (isinstance(stored, QByteArray) and window.restoreGeometry(stored)):
            room = window.screen().availableSize()
            window.resize(min(width, room.width()), min(height, room.height() - 32))  # less a title bar

    def save_geometry(self, window: QWidget, name: str) -> None:
        self.settings.setValue(f"geometry/{name}", window.saveGeometry())

    def _choice(self, key: str, default: E) -> E:
        stored = self.settings.value(key)
        return next((each for each in type(default) if each == stored), default)
