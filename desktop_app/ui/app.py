"""Starting the app. The window is painted before anything slow is imported."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from desktop_app.ui.icons import app_icon
from desktop_app.ui.preferences import Preferences
from desktop_app.ui.shell.errors import ErrorReporter
from desktop_app.ui.shell.window import MainWindow


def run(file: Path | None = None) -> int:
    gc.disable()  # starting makes many objects, and next to no garbage
    app = QApplication.instance() or QApplication(sys.argv[:1])
    ErrorReporter(app).install()
    window = first_window()

    def start() -> None:
        try:
            if not load(window, file):
                QApplication.exit(2)
        except Exception:
            sys.excepthook(*sys.exc_info())
        gc.freeze()  # searching all the imports for garbage would stall a keystroke
        gc.enable()

    window.painted.connect(start, Qt.ConnectionType.QueuedConnection)
    status = app.exec()
    window.close()
    if window.context:
        window.context.close()
    return status


def first_window() -> MainWindow:
    QApplication.setApplicationName("Tiltyard")
    QApplication.setDesktopFileName("tiltyard")
    QApplication.setWindowIcon(app_icon())
    preferences = Preferences()
    preferences.apply_theme()
    window = MainWindow(preferences)
    window.show()
    return window


def load(window: MainWindow, file: Path | None = None) -> bool:
    """Open the library in the window. False if it will not open, and the user has given up."""
    from desktop_app.ui.context import Context
    from desktop_app.ui.practice.offer import offer_first_lesson
    from desktop_app.ui.shell.backups import open_library
    from desktop_app.ui.shell.commands import Commands

    library = open_library(window)
    if library is None:
        return False
    context = Context(library, window.preferences)
    commands = Commands(window, context)
    window.attach(context)
    offer_first_lesson(window.statusBar(), context)
    commands.fights.reopen()
    if file:
        commands.transfer.import_file(file)
    return True
