import os
import subprocess
import sys
from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.ui import theme
from desktop_app.ui.icons import icon
from tests.ui.player import click, fill, trigger


def contrast(*pair):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("c", [theme.LIGHT, theme.DARK], ids=lambda c: c.name)
def test_every_ink_is_legible_on_every_ground(c):
    inks = (c.text, c.muted, c.accent, c.danger, c.warning, c.good, *c.sides)
    grounds = (c.window, c.surface, c.field, c.raised, c.selection, c.changed)
    pairs = [*product(inks, grounds), *product([c.on_accent], (c.accent, *c.sides))]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_the_theme_changes_at_once_icons_too_and_is_remembered(window, start):
    trigger(window.menus["View"], "Dark")
    assert window.grab().toImage().pixelColor(3, 300).name() == theme.DARK.window
    assert icon("plus").pixmap(48).toImage().pixelColor(24, 24).name() == theme.DARK.text
    theme.apply(theme.Mode.LIGHT)
    start()
    assert theme.colours() is theme.DARK


@pytest.mark.parametrize("page", ["Fighters", "Armory"])
def test_every_control_has_an_accessible_name(window, roster, page):
    for name in ("Add item", "Add modifier", "Customise this weapon for this sheet alone", page):
        click(window, name)
    stops = [
        w for w in window.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert len(stops) > 10
    assert [w for w in stops if not (w.focusProxy() or w).accessibleName()] == []


@pytest.mark.parametrize("page", ["Fighters", "Armory", "Practice"])
def test_everything_fits_the_width_of_a_small_laptop(window, roster, page):
    scale = window.devicePixelRatio()
    size = (round(1366 / scale), round(736 / scale))
    window.resize(*size)
    fill(roster, "Name", "W" * 120)
    for name in ("Add item", "Add modifier", "Customise this weapon for this sheet alone", page):
        click(window, name)
    assert window.size().toTuple() == size
    assert window.centralWidget().minimumSizeHint().width() <= size[0]
    assert not [a for a in window.findChildren(QScrollArea) if a.horizontalScrollBar().isVisible()]


@pytest.mark.parametrize("factor", ["1.5", "2"])
def test_and_still_fits_when_scaled(factor):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "small_laptop"]
    run = subprocess.run(
        command, env=os.environ | {"QT_SCALE_FACTOR": factor}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout
