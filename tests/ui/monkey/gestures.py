"""What the monkey does to each kind of control. Each gesture says what it is about to do, through `tell`."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from tests.ui.monkey import hands
from tests.ui.monkey.hands import LEFT, PLAIN, RIGHT, Mouse

NUMBERS = ("1", "2", "3", "4", "5", "6", "9", "12", "18", "20", "45", "100")
WORDS = ("a", "e", "wolf", "Wulf", "3 wolves", "knight", "1d6", "2d6+1", "red, blue")
ODDITIES = (
    *("", " ", "0", "-1", "−1", "0.5", "1,5", "999", "99999999999", "1e309", "nan", "²", "0d0", "d", "5 lb"),
    *("<b>&amp", "%s {0}", "'\"\\", "*_%", "../x", "Ælfric", "日本刀", "خالد 🩷", "long " * 80),
)
KEYS = (
    *("Tab", "Shift+Tab", "Return", "Esc", "Space", "Del", "Backspace", "Menu", "F2", "Ctrl+A"),
    *("Up", "Down", "Left", "Right", "PgUp", "PgDown", "Home", "End", "Shift+Down", "Ctrl+Left", "Ctrl+Up"),
    *("[", "]", "+", "-", "0", "1", "2", "3"),
)
ONWARD_KEYS = ("Space", "Space", "Shift+Space", "Shift+Space", "Return", "Ctrl+Z", "Ctrl+Shift+Z")
_HELD = (*[PLAIN] * 8, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier)


class Gestures:
    def __init__(self, random, tell):
        self._random = random
        self._tell = tell

    def work(self, window, control):
        if isinstance(control, QAction):
            self._use_action(window, control)
            return
        _scroll_to(control)
        self._random.choice(self._suited_to(control))(control)

    def key(self, control=None):
        if control:
            control.setFocus(Qt.FocusReason.TabFocusReason)
        self._press(self._random.choice(KEYS), self._random.choice((1, 1, 1, 3)))

    def go_on(self):
        """Space plays a fight, so that pressing it often leads to the end of one."""
        self._press(self._random.choice(ONWARD_KEYS), self._random.choice((1, 1, 1, 1, 4)))

    def answer(self):
        """Whatever has taken the focus may be asking for a number."""
        number = self._random.choice(NUMBERS[:6])
        self._tell(f"type {number} and Return")
        hands.write(number)
        hands.press("Return")

    def resize(self, window):
        size = self._random.choice(((1366, 736), (1024, 600), (700, 450)))
        self._tell(f"resize to {size}")
        window.resize(*size)

    def drop(self, window, data):
        takers = [each for each in [window, *window.findChildren(QWidget)] if each.acceptDrops()]
        takers = [each for each in takers if each.isVisible() and not isinstance(each, QLineEdit)]
        if takers:
            taker = _surface(self._random.choice(takers))
            at = self._spot(taker)
            self._tell(f"drop on {type(taker.parent() or taker).__name__} at {at.toTuple()}")
            hands.drop(taker, at, data)

    def _suited_to(self, control):
        if isinstance(control, QAbstractButton):
            return [self._push]
        if isinstance(control, QComboBox):
            return [self._choose, self._choose, self._type if control.isEditable() else self.key]
        if isinstance(control, QLineEdit | QPlainTextEdit | QAbstractSpinBox):
            return [self._type] * 6 + [self.key]
        if isinstance(control, QTabBar):
            return [self._click] * 4 + [self.key, self._scroll]
        rarer = [self._double_click, self._right_click, self._scroll, self._rest]
        return [self._click, self._click, self._drag, self.key] * 2 + rarer

    def _press(self, keys, times):
        self._tell(f"press {keys} × {times}")
        for _ in range(times):
            hands.press(keys)

    def _use_action(self, window, action):
        if isinstance(window, QMenu):
            self._tell("pick it")
            Mouse(window).click(window.actionGeometry(action).center())
            return
        bar = next((each for each in window.findChildren(QMenuBar) if each.window() is window), None)
        title = (
            next((each for each in bar.actions() if action in each.menu().actions()), None) if bar else None
        )
        if not action.shortcut().isEmpty() and (not title or self._random.random() < 0.6):
            self._press(action.shortcut().toString(), 1)
            return
        self._tell("pick it from the menu bar")
        Mouse(bar).click(bar.actionGeometry(title).center())
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            Mouse(menu).click(menu.actionGeometry(action).center())

    def _push(self, button):
        at = QPoint(min(8, button.width() // 2), button.height() // 2)  # on the box of a wide check box
        if self._random.random() < 0.05:
            self._tell("double-click")
            Mouse(button).double_click(at)
        else:
            self._tell("click")
            Mouse(button).click(at)

    def _choose(self, box):
        row = self._random.randrange(max(1, box.count()))
        self._tell(f"choose {box.itemText(row)!r}")
        Mouse(box).click(QPoint(box.width() - 8, box.height() // 2))
        if QApplication.activePopupWidget() is box.view().window():
            box.view().setCurrentIndex(box.model().index(row, 0))
            hands.press("Return")

    def _type(self, edit):
        text = self._random.choice(self._random.choice((NUMBERS, NUMBERS, WORDS, ODDITIES)))
        then = self._random.choice(("", "", "Tab", "Return"))
        self._tell(f"type {text[:20]!r} {then}")
        edit.setFocus(Qt.FocusReason.TabFocusReason)
        if self._random.random() < 0.85:
            hands.press("Ctrl+A")
        hands.write(text)
        if then:
            hands.press(then)

    def _aim(self, control, verb):
        keys = self._random.choice(_HELD)
        at = self._spot(control)
        self._tell(f"{verb} at {at.toTuple()}" + ("" if keys == PLAIN else f" with {keys.name}"))
        return Mouse(_surface(control), keys), at

    def _click(self, control):
        mouse, at = self._aim(control, "click")
        mouse.click(at)

    def _double_click(self, control):
        mouse, at = self._aim(control, "double-click")
        mouse.double_click(at)

    def _right_click(self, control):
        mouse, at = self._aim(control, "right-click")
        mouse.click(at, RIGHT)

    def _rest(self, control):
        mouse, at = self._aim(control, "rest")
        mouse.rest(at)

    def _scroll(self, control):
        mouse, at = self._aim(control, "scroll")
        mouse.scroll(at, self._random.choice((-10, -1, 1, 10)))

    def _drag(self, control):
        mouse, start = self._aim(control, "drag")
        far = self._random.choice((30, 100, 400))
        end = start + QPoint(self._random.randint(-far, far), self._random.randint(-far, far))
        button = self._random.choice((LEFT, LEFT, LEFT, RIGHT))
        mouse.press(start, button)
        mouse.move((start + end) / 2)
        if self._random.random() < 0.15:  # the other hand is not idle
            self._press(self._random.choice(("Ctrl+Z", "Del", "Esc", "Space")), 1)
        mouse.move(end)
        mouse.release(end, button)

    def _spot(self, control):
        """More often than not, on something that a view shows."""
        room = _surface(control).rect()
        spots = []
        if isinstance(control, QGraphicsView):
            spots = [control.mapFromScene(item.scenePos()) for item in control.items()]
        elif isinstance(control, QTabBar):
            spots = [control.tabRect(index).center() for index in range(control.count())]
        elif isinstance(control, QAbstractItemView):
            spots = [self._anywhere(room) for _ in range(8)]
            spots = [each for each in spots if control.indexAt(each).isValid()]
        spots = [each for each in spots if room.contains(each)]
        if spots and self._random.random() < 0.65:
            return self._random.choice(spots)
        return self._anywhere(room)

    def _anywhere(self, room):
        return QPoint(
            self._random.randrange(max(1, room.width())), self._random.randrange(max(1, room.height()))
        )


def _surface(widget):
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


def _scroll_to(widget):
    area = widget.parentWidget()
    while area:
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)
        area = area.parentWidget()
