"""Working the Encounters page by mouse and keyboard, and reading back what it stored."""

from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop_app.ui.builder.roster import DRAGGED
from tests.ui.player import back_to, choose, click, dialog, fill, press

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def kept(page):
    return page.context.library.setup(page.editor.record_id).encounter


def cast_of(page):
    return {each.name: each for each in kept(page).combatants}


def said(page):
    return page.editor.status.text()


def add(page, words):
    fill(page, "Search the roster", words)
    press("Return")


def pick(root, name, text):
    choose(root, name, text)
    back_to(root.window())


def turn_to(tabs, title):
    index = [tabs.bar.tabText(i) for i in range(tabs.bar.count())].index(title)
    QTest.mouseClick(tabs.bar, LEFT, pos=tabs.bar.tabRect(index).center())
    QApplication.processEvents()


def tap(page, at, keys=PLAIN):
    """On a place, or on the token of that name."""
    view = page.editor.stage.map
    view.setFocus()
    QTest.mouseClick(
        view.viewport(), LEFT, keys, view.pixel_of(view.tokens[at].at if at in view.tokens else at)
    )


def drag(page, *way, keys=PLAIN, release=True):
    view = page.editor.stage.map
    view.setFocus()
    pixels = [view.pixel_of(at) for at in way]
    QTest.mousePress(view.viewport(), LEFT, keys, pixels[0])
    for pixel in pixels[1:]:
        QTest.mouseMove(view.viewport(), pixel)
    if release:
        QTest.mouseRelease(view.viewport(), LEFT, keys, pixels[-1])


def take_ground(page, ground, feet=10):
    for name in ("Ground", f"Paint {ground}", f"{feet} feet"):
        click(page, name)


def point_at_map(name):
    """In the gallery."""
    listed = dialog().list
    (item,) = listed.findItems(f"{name}\n", Qt.MatchFlag.MatchStartsWith)
    listed.scrollToItem(item)
    QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(item).center())


def pick_map(name):
    window = dialog().parentWidget().window()
    point_at_map(name)
    press("Return")
    back_to(window)


def drop(view, pixel):
    """What Qt sends when the roster's current row is dragged here. Gives the marks that it showed."""
    data = QMimeData()
    data.setData(DRAGGED, b"")
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        shown = dict(getattr(view, "marks", {}))
        QApplication.sendEvent(
            view.viewport(), kind(QPointF(pixel), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        )
    return shown
