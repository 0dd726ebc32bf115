"""Using the windows as a player does: by the names of controls, with keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from desktop_app.library.change import Kind
from desktop_app.ui.forms.gear_picker import GearPicker
from desktop_app.ui.widgets.fields import Field


def control(root, name, index=0):
    QApplication.processEvents()
    kinds = (QLineEdit, QPlainTextEdit, QComboBox, QAbstractButton)
    found = [w for w in root.findChildren(QWidget) if isinstance(w, kinds) and w.accessibleName() == name]
    return sorted((w for w in found if w.isVisible()), key=lambda w: w.mapTo(root, w.rect().center()).y())[
        index
    ]


def reason(root, name):
    field = control(root, name).parentWidget()
    assert isinstance(field, Field)
    return field.note.text() if field.reason and field.note.isVisible() else ""


def fill(root, name, text, index=0):
    edit = control(root, name, index)
    edit.setFocus()
    edit.selectAll()
    QTest.keyClicks(edit, text) if text else QTest.keyClick(edit, Qt.Key.Key_Backspace)
    return edit


def click(root, name, index=0):
    made = control(root, name, index)
    at = made.rect().center()
    at.setX(min(at.x(), 8))  # on the box of a wide check box
    QTest.mouseClick(made, Qt.MouseButton.LeftButton, pos=at)
    QApplication.processEvents()


def choose(root, name, text):
    box = next(w for w in root.findChildren(QComboBox) if w.accessibleName() == name and w.isVisible())
    assert box.findText(text) >= 0, text
    box.showPopup()
    if isinstance(picker := QApplication.activePopupWidget(), GearPicker):
        return pick(picker, text)
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    return QApplication.processEvents()


def pick(picker, text):
    QTest.keyClicks(picker.search, text)
    QTest.keyClick(picker.search, Qt.Key.Key_Return)
    QApplication.processEvents()


def focused():
    QApplication.processEvents()
    popup = QApplication.activePopupWidget()
    return (popup.focusWidget() or popup) if popup else QApplication.focusWidget()


def press(*keys):
    for each in keys:
        combination = QKeySequence(each)[0]
        QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


def type_text(text):
    QTest.keyClicks(focused(), text)


def dialog():
    QApplication.processEvents()
    return QApplication.activeModalWidget()


def back_to(window):
    """With no window manager, nobody gives the focus back after a dialog."""
    window.activateWindow()
    QTest.qWaitForWindowActive(window)


def trigger(menu, text):
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().replace("&", "").startswith(text)).trigger()
    QApplication.processEvents()


def names(library, kind=Kind.FIGHTER):
    return [entry.name for entry in library.entries(kind)]


def stored(library, name, kind=Kind.FIGHTER):
    """Where several rulesets have one of that name, that of Five Styles."""
    found = [entry for entry in library.entries(kind) if entry.name == name]
    return library.item(kind, max(found, key=lambda entry: entry.ruleset == "styles").id)


def figure(roster, name):
    """A cell of the tables on screen, such as `Score Duel Def`."""
    views = roster.editor.profile_view.tables
    return next(
        cell for view in views for each, cell in view.cells if each.replace("  ·  ", " ").endswith(name)
    )
