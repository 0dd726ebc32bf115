import pytest
from PySide6.QtCore import Qt

from desktop_app.core.colours import Colour
from desktop_app.library import parties
from desktop_app.ui.printing.dialog import PrintDialog
from tests.printing.paper import pages_of, text_of
from tests.ui.player import choose


def pack_from(qtbot, page, button):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    dialog = page.findChild(PrintDialog)
    qtbot.waitUntil(lambda: dialog.pdf is not None, timeout=60_000)
    return pages_of(dialog.pdf.data)


def test_one_click_gives_a_partys_pack_in_the_colour_that_it_chose(qtbot, window):
    page = window.show_page("Parties")
    page.show_record("Bandits")
    choose(page, "The colour of its cards", "Teal")
    pages = pack_from(qtbot, page, page.view.pack)
    assert all(said in text_of(pages) for said in ("Wulf", "Standees at", "The rules in brief"))
    fills = [each["non_stroking_color"] for each in pages[0].curves if each["fill"]]
    assert pytest.approx([each / 255 for each in Colour.TEAL.rgb], abs=0.001) in fills


def test_one_click_gives_an_encounters_pack(qtbot, window):
    page = window.show_page("Encounters")
    page.show_record(next(entry.id for entry in page.listing if "lair" in entry.title))
    text = text_of(pack_from(qtbot, page, page.editor.pack))
    assert all(said in text for said in ("To hit armor class", "Matchups", "map page 1", "Standees at"))


def test_a_party_keeps_its_colour_through_coin_and_a_new_name_until_it_disbands(context):
    library = context.library
    context.commit(parties.set_colour(library, "Bandits", Colour.SLATE))
    for coin in (5, 0):
        context.commit(parties.set_purse(library, "Bandits", coin))
    context.commit(parties.rename(library, "Bandits", "Crows"))
    assert parties.colours(library) == {"Crows": Colour.SLATE}
    context.commit(parties.disband(library, "Crows"))
    assert not {"Bandits", "Crows"} & set(library.parties())
