import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPageLayout, QPageRanges
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLineEdit, QWidget

from desktop_app.library.library import Library
from desktop_app.printing import printout
from desktop_app.printing.options import Backs, CardSize, Layout, Paper
from desktop_app.ui.context import Context
from desktop_app.ui.printing import dialog as dialogs
from desktop_app.ui.printing import printer
from desktop_app.ui.printing.dialog import print_encounter, print_fight, print_fighters
from tests.cast import CAST
from tests.printing.paper import is_grey, pages_of, text_of
from tests.printing.scenes import ambush, fought

WULF, FRANK = CAST["Wulf"], CAST["Frank"]


@pytest.fixture
def opened(qtbot, tmp_path_factory):
    window = QWidget()
    qtbot.addWidget(window)
    context = Context(Library(tmp_path_factory.mktemp("library") / "library.db"))

    def open_dialog(how, *what):
        dialog = how(context, *what, window)
        settle(qtbot, dialog)
        return dialog

    yield open_dialog
    context.close()


def settle(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.status.text().startswith("Working"), timeout=60_000)


def choose(qtbot, dialog, layout):
    radio = dialog.layouts[layout]
    qtbot.mouseClick(radio, Qt.MouseButton.LeftButton, pos=QPoint(8, radio.height() // 2))
    settle(qtbot, dialog)


def save_as(qtbot, dialog, path):
    qtbot.mouseClick(dialog.save_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    settle(qtbot, dialog)


def test_cards_are_previewed_and_saved(qtbot, opened, tmp_path):
    dialog = opened(print_fighters, [WULF, FRANK])
    assert list(dialog.layouts) == [
        Layout.CARD,
        Layout.SHEET,
        Layout.STANDEES,
        Layout.PACK,
        Layout.REFERENCE,
        Layout.BLANK,
    ]
    assert "Frank" in dialog.preview.pages.getAllText(0).text()
    assert not dialog.scale.isVisible()
    choose(qtbot, dialog, Layout.SHEET)
    assert dialog.status.text() == "4 pages"
    save_as(qtbot, dialog, tmp_path / "party")
    assert "9 = might 4 + skill 2" in text_of(pages_of((tmp_path / "party.pdf").read_bytes()))
    assert dialog.status.text().startswith("Saved party.pdf")


def test_one_file_each(qtbot, opened, tmp_path):
    dialog = opened(print_fighters, [CAST["Wolf"], CAST["Wolf"], FRANK])
    qtbot.keyClick(dialog.files, Qt.Key.Key_Down)
    save_as(qtbot, dialog, tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == {"Wolf.pdf", "Wolf (2).pdf", "Frank.pdf"}
    assert dialog.status.text().startswith("Saved 3 files")


def test_a_failed_save_says_why_and_can_be_tried_again(qtbot, opened, tmp_path):
    dialog = opened(print_fighters, [WULF])
    save_as(qtbot, dialog, tmp_path / "nowhere" / "wulf.pdf")
    assert "folder does not exist" in dialog.warnings.text()
    assert dialog.save_button.isEnabled()


def test_the_paper_is_remembered(qtbot, opened):
    for paper, width in ((Paper.LETTER, 792), (Paper.A4, 842)):
        dialog = opened(print_fighters, [WULF])
        dialog.paper.set_value(paper)
        dialog.reject()
        assert round(opened(print_fighters, [WULF]).preview.pages.pagePointSize(0).width()) == width


def test_a_missing_glyph_is_warned_of(opened):
    assert "U+0905" in opened(print_fighters, [replace(WULF, name="अ")]).warnings.text()


def test_nobody_to_print(opened):
    dialog = opened(print_fighters, [])
    assert "nobody to print" in dialog.warnings.text()
    assert not dialog.save_button.isEnabled()


def test_pages_are_made_on_another_thread_and_closing_stops_them(qtbot, opened, monkeypatch):
    dialog, go_on, seen = opened(print_fighters, [WULF]), threading.Event(), []

    def slow(material, options, each_page):
        seen.append(threading.current_thread())
        go_on.wait(30)
        try:
            each_page()
        except Exception as stop:
            seen.append(stop)

    monkeypatch.setattr(printout, "printout", slow)
    dialog.layouts[Layout.SHEET].click()
    qtbot.waitUntil(lambda: len(seen) == 1)
    assert seen[0] is not threading.main_thread()
    assert not dialog.print_button.isEnabled()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    go_on.set()
    qtbot.waitUntil(lambda: len(seen) == 2)


def test_an_encounters_map_has_a_scale(qtbot, opened):
    dialog = opened(print_encounter, ambush())
    assert "Matchups" in text_of(pages_of(dialog.pdf.data))
    choose(qtbot, dialog, Layout.MAP)
    large = dialog.preview.pages.pageCount()
    qtbot.keyClick(dialog.scale, Qt.Key.Key_Down)
    settle(qtbot, dialog)
    assert dialog.scale.isVisible()
    assert dialog.preview.pages.pageCount() < large
    assert all(each.accessibleName() for each in dialog.findChildren(QComboBox))
    assert all(each.text() for each in dialog.findChildren(QAbstractButton) if each.isVisible())


def test_a_fight_opens_on_its_log(opened):
    setup, session = fought()
    assert session.events[-1].words() in text_of(pages_of(opened(print_fight, setup, session).pdf.data))


def test_the_printer_gets_the_chosen_pages_at_true_size(qtbot, opened, tmp_path, monkeypatch):
    class Chooser(dialogs.QPrintDialog):
        def exec(self):
            self.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
            self.printer().setOutputFileName(str(tmp_path / "out.pdf"))
            self.printer().setPageOrientation(QPageLayout.Orientation.Portrait)
            self.printer().setPageRanges(QPageRanges.fromString("2"))
            return 1

    monkeypatch.setattr(dialogs, "QPrintDialog", Chooser)
    dialog = opened(print_fighters, [WULF] * 5)
    qtbot.mouseClick(dialog.print_button, Qt.MouseButton.LeftButton)
    [page] = pages_of((tmp_path / "out.pdf").read_bytes())
    [image], source = page.images, pages_of(dialog.pdf.data)[1]
    assert (image["width"], image["height"]) == pytest.approx((source.height, source.width), abs=0.1)
    assert (image["x0"], image["top"]) == pytest.approx((0, 0), abs=0.6)
    assert dialog.status.text() == "Sent to the printer"


def test_the_size_the_backs_and_the_ink_are_chosen_and_remembered(qtbot, opened):
    dialog = opened(print_fighters, [WULF])
    for box in (dialog.card_size, dialog.backs, dialog.ink):
        qtbot.keyClick(box, Qt.Key.Key_End)
    dialog.reject()
    dialog = opened(print_fighters, [WULF])
    pages = pages_of(dialog.pdf.data)
    assert [(page.width, page.height) for page in pages] == [CardSize.POKER.size] * 2
    assert is_grey(pages)
    choose(qtbot, dialog, Layout.REFERENCE)
    assert not any(box.isVisible() for box in (dialog.card_size, dialog.backs, dialog.ink))


@pytest.fixture
def to_a_file(monkeypatch, tmp_path):
    """The printer is a file. Returns the printers that were asked for."""
    asked = []

    class Chooser(dialogs.QPrintDialog):
        def exec(self):
            asked.append(self.printer().pageLayout().fullRectPoints().size().toTuple())
            self.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
            self.printer().setOutputFileName(str(tmp_path / "out.pdf"))
            return 1

    monkeypatch.setattr(dialogs, "QPrintDialog", Chooser)
    return asked


def test_card_stock_is_asked_of_the_printer(qtbot, opened, to_a_file):
    dialog = opened(print_fighters, [WULF])
    dialog.backs.set_value(Backs.STOCK)
    settle(qtbot, dialog)
    qtbot.mouseClick(dialog.print_button, Qt.MouseButton.LeftButton)
    assert to_a_file == [CardSize.INDEX.size]


def test_cancelling_says_that_pages_may_still_print(qtbot, opened, to_a_file, monkeypatch):
    class Cancelled(printer.QProgressDialog):
        def wasCanceled(self):
            return self.value() == 2

    monkeypatch.setattr(printer, "QProgressDialog", Cancelled)
    dialog = opened(print_fighters, [WULF] * 5)
    qtbot.mouseClick(dialog.print_button, Qt.MouseButton.LeftButton)
    assert dialog.status.text() == "Cancelled. The 2 pages already sent may still print."
