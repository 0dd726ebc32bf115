"""Starting the app, and typing in it, beside bare Qt and with a hundred times the fighters."""

import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.ratio import Ratio

STARTS, KEYSTROKES = 15, 60

# Each prints its processor time at the first paint, and when it is ready. The bare one does only what the
# app does too: it reads a page of fighters through SQLAlchemy, lists them, and shows the plain controls that
# the Fighters page has. It has no rules, figures, menus, icons or style sheet.
BARE = """
import gc, os, time
gc.disable()
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = QWidget()
window.resize(1366, 736)
window.show()
app.processEvents()
print(time.process_time())

import msgspec
from sqlalchemy import column, create_engine, select, table
documents = table("documents", *map(column, ("kind", "sort", "name", "body")))
page = select(documents).where(documents.c.kind == "fighter").order_by(documents.c.sort).limit(20)
with create_engine("sqlite:///" + os.environ["TILTYARD_LIBRARY"]).connect() as sql:
    rows = sql.execute(page).all()
names = [row.name for row in rows]
sheets = [msgspec.json.decode(row.body) for row in rows]

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLineEdit, QListWidget, QPushButton
controls = [QListWidget(), *(QComboBox() for _ in range(6))]
for each in controls:
    each.addItems(names)
for kind, count in ((QLabel, 55), (QLineEdit, 17), (QPushButton, 25)):
    controls += [kind(names[0]) for _ in range(count)]
grid = QGridLayout(window)
for index, each in enumerate(controls):
    grid.addWidget(each, *divmod(index, 8), Qt.AlignmentFlag.AlignTop)
app.processEvents()
app.processEvents()
print(time.process_time())
"""
OURS = """
import time
from desktop_app.ui import app

def first_window(make=app.first_window):
    window = make()
    window.resize(1366, 736)
    return window

def load(*arguments, load=app.load):
    print(time.process_time())
    load(*arguments)
    app.QApplication.processEvents()
    print(time.process_time())
    return False  # which quits

app.first_window, app.load = first_window, load
app.run()
"""


def fill(path, count):
    from desktop_app.library import edits
    from desktop_app.library.change import Kind
    from desktop_app.library.library import Library
    from desktop_app.library.shipped import archetypes

    with Library(path) as library:
        for model in cycle(archetypes("styles")):
            if not (missing := count - library.count(Kind.FIGHTER)):
                return
            library.apply(edits.make_like(library, model, min(missing, count // 20)))


def start(script, library):
    """Seconds of processor time from launch to the first paint, and to being ready.

    Both sides run from compiled bytecode, as an installed app does, even where Python is told to keep none.
    """
    environment = os.environ | {
        "TILTYARD_LIBRARY": str(library),
        "PYTHONPYCACHEPREFIX": str(library.with_name("bytecode")),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
    return [float(each) for each in printed.split()]


def keystroke(edit, keys):
    """Seconds from a key to the end of the painting that it causes."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    times = []
    edit.setFocus()
    for key, _ in zip(cycle(keys), range(KEYSTROKES)):
        edit.selectAll()
        QApplication.processEvents()
        began = perf_counter()
        QTest.keyClick(edit, key)
        QApplication.processEvents()
        QApplication.processEvents()  # a layout asks for its repaint only once it has run
        times.append(perf_counter() - began)
    return median(times)


def bare_keystroke(cells):
    from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

    form, edit, labels = QWidget(), QLineEdit(), [QLabel("0") for _ in range(cells)]
    grid = QGridLayout(form)
    for index, each in enumerate([edit, *labels]):
        grid.addWidget(each, *divmod(index, 10))
    edit.textEdited.connect(lambda text: [each.setText(text) for each in labels])
    form.resize(1366, 736)
    form.show()
    return keystroke(edit, "39")


def our_keystrokes(library):
    import shiboken6

    from desktop_app.ui import app
    from desktop_app.ui.widgets.cells import Cells
    from tests.ui.player import control

    os.environ["TILTYARD_LIBRARY"] = str(library)
    window = app.first_window()
    window.resize(1366, 736)
    app.load(window)
    search = keystroke(control(window, "Search fighters"), "wk")
    editor = keystroke(control(window, "Strength"), "39")
    cells = sum(len(each.cells) for each in window.findChildren(Cells))
    window.close()
    window.context.close()
    shiboken6.delete(window)
    return search, editor, cells


def measure():
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        few, many = Path(folder, "few.db"), Path(folder, "many.db")
        fill(few, 100)
        fill(many, 10_000)
        rounds = [(*start(BARE, few), *start(OURS, few), *start(OURS, many)) for _ in range(STARTS)]
        bare_paint, bare_ready, paint, ready, _, ready_many = map(min, zip(*rounds, strict=True))
        yield Ratio("First paint, against a bare Qt window", paint, bare_paint, "s", 2.5)
        yield Ratio("Ready to edit, against a bare form over the same library", ready, bare_ready, "s", 1.5)
        yield Ratio("Ready to edit with 10,000 fighters, against 100", ready_many, ready, "s", 1.5)
        qt = QApplication([])
        search, editor, cells = our_keystrokes(few)
        search_many, editor_many, _ = our_keystrokes(many)
        qt.setStyleSheet("")
        yield Ratio(
            "Keystroke to repainted tables, against a bare form", editor, bare_keystroke(cells), "s", 3
        )
        yield Ratio(
            "Keystroke in the editor with 10,000 fighters, against 100", editor_many, editor, "s", 1.5
        )
        yield Ratio(
            "Keystroke in the search with 10,000 fighters, against 100", search_many, search, "s", 1.5
        )
        if (status := Path("/proc/self/status")).exists():
            peak = int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
            yield Ratio("Peak memory of all that, against the limit", peak, 300, "MB", 1)
