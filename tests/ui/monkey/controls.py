"""What a user could work in a window. Only Qt's own classes are named, so a new screen is found too."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QMenu,
    QMenuBar,
    QSplitterHandle,
    QTabBar,
    QWidget,
)

_WORKED_BY_MOUSE = (QAbstractButton, QAbstractScrollArea, QAbstractSlider, QSplitterHandle, QTabBar)


def windows():
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    return sorted((each for each in shown if each.windowType() != Qt.WindowType.ToolTip), key=window_name)


def controls_of(window):
    """The widgets that can be worked, and the actions that a menu or a key leads to."""
    if isinstance(window, QMenu):
        return _items(window)
    found = []
    for widget in _usable(window):
        if isinstance(widget, QMenuBar):
            found += [item for title in widget.actions() for item in _items(title.menu())]
        elif _takes_input(widget):
            found.append(widget)
        found += [each for each in widget.actions() if each.isEnabled() and not each.shortcut().isEmpty()]
    return list(dict.fromkeys(found))


def name_of(control):
    if isinstance(control, QAction):
        words = control.text().replace("&", "")
    elif isinstance(control, QAbstractButton):
        words = control.accessibleName() or control.text().replace("&", "")
    else:
        words = control.accessibleName()
    return words or type(control).__name__


def kind_of(control):
    """Its name, less what tells one row or one step from the next."""
    return re.sub(r"\d+|(?<=^Undo).*|(?<=^Redo).*", "", name_of(control))


def window_name(window):
    kind = type(window).__name__
    if play := getattr(window, "play", None):
        return f"{kind} ({play.ruleset.id})"
    if kind in ("Dialog", "QDialog", "QFileDialog", "QWidget"):
        return f"{kind} ({' '.join(window.windowTitle().split()[:2])})"
    return kind


def _items(menu):
    return [
        each for each in menu.actions() if each.isEnabled() and each.isVisible() and not each.isSeparator()
    ]


def _usable(window):
    shown = [each for each in window.findChildren(QWidget) if each.isVisible() and each.isEnabled()]
    return [window, *(each for each in shown if each.window() is window)]


def _takes_input(widget):
    if isinstance(widget, _WORKED_BY_MOUSE):
        return True
    return widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
