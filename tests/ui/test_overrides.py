"""An exception in a method that Qt calls is reported, and never reaches Qt."""

import importlib
import pkgutil
import subprocess
import sys
from inspect import isfunction

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
from shiboken6 import Shiboken

import desktop_app.ui
from desktop_app.ui.army.table import BattleTable
from desktop_app.ui.overrides import empty_answer
from desktop_app.ui.widgets.cards import Cards
from desktop_app.ui.widgets.controls import LineEdit


def overrides():
    """Each method of the app, a mixin's included, that has the name of one of Qt's."""
    for module in pkgutil.walk_packages(desktop_app.ui.__path__, "desktop_app.ui."):
        for cls in vars(importlib.import_module(module.name)).values():
            if isinstance(cls, type) and issubclass(cls, Shiboken.Object) and cls.__module__ == module.name:
                qt = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6."))
                for name in dir(qt):
                    if not name.startswith("_") and isfunction(method := getattr(cls, name)):
                        yield method


def test_every_override_is_guarded(qtbot):
    methods = set(overrides())
    assert len(methods) > 50
    for method in methods:
        with qtbot.captureExceptions() as reported:
            answer = method(no_such_argument=True)
        assert [kind for kind, _, _ in reported] == [TypeError], method
        assert type(answer) is type(empty_answer(method)), method


def test_the_empty_answer_has_the_type_that_qt_expects(qapp):
    assert empty_answer(LineEdit.event) is False
    assert empty_answer(Cards.minimumSizeHint) == QSize()
    assert empty_answer(Cards.resizeEvent) is None
    table = BattleTable()
    assert empty_answer(table.model().rowCount) == 0
    assert empty_answer(table.model().flags) == Qt.ItemFlag.NoItemFlags
    assert empty_answer(table.model().data) is None


def test_a_painter_that_an_error_leaves_behind_is_ended(qtbot):
    class Careless(QWidget):
        def paintEvent(self, event):
            painter = QPainter(self)
            raise KeyError(painter.isActive())

    widget = Careless()
    with qtbot.captureExceptions() as reported:
        widget.grab()
    assert [error.args for _, error, _ in reported] == [(True,)]
    assert not widget.paintingActive()


FAILING_DELEGATE = """
import sys
from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QListWidget, QStyledItemDelegate
from desktop_app.ui.shell import errors

class Delegate(QStyledItemDelegate):
    def sizeHint(self, option, index) -> QSize:
        raise IndexError('stale row')

errors.log_path = lambda: errors.Path(sys.argv[1])
app = QApplication([])
reporter = errors.ErrorReporter(app)
reporter.install()
view = QListWidget()
view.setItemDelegate(Delegate(view))
view.addItems(["a", "b", "c"])
view.show()
view.setCurrentRow(2)
view.clear()
app.processEvents()
print(reporter.dialog.report.toPlainText())
"""


def test_the_app_shows_the_error_and_goes_on(tmp_path):
    shown = subprocess.check_output(
        [sys.executable, "-c", FAILING_DELEGATE, tmp_path / "errors.log"], text=True
    )
    assert shown.count("IndexError: stale row") == 1
