"""A mouse over a map, in feet."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, NO_KEYS, SHIFT = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
)


def _pixel(view, at):
    return view.pixel_of(at) if isinstance(at, tuple) else at


def hover(view, at, held=Qt.MouseButton.NoButton):
    pixel = QPointF(_pixel(view, at))
    move = QMouseEvent(QEvent.Type.MouseMove, pixel, pixel, Qt.MouseButton.NoButton, held, NO_KEYS)
    QApplication.sendEvent(view.viewport(), move)


def point(view, at, keys=NO_KEYS, button=LEFT):
    QTest.mouseClick(view.viewport(), button, keys, _pixel(view, at))
    QApplication.processEvents()


def drag(view, start, end, button=LEFT):
    start, end = _pixel(view, start), _pixel(view, end)
    QTest.mousePress(view.viewport(), button, NO_KEYS, start)
    hover(view, end, button)
    QTest.mouseRelease(view.viewport(), button, NO_KEYS, end)
    QApplication.processEvents()
