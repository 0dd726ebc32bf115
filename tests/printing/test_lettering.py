import subprocess
import sys
import unicodedata
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from desktop_app.printing.material import Material
from desktop_app.printing.options import Layout, Options, Paper
from desktop_app.printing.printout import printout
from tests.cast import CAST
from tests.printing.paper import cards_on, pages_of, portrait, printed, text_of

WULF = CAST["Wulf"]


def card(**changes):
    return printout(Material(fighters=(replace(WULF, **changes),)), Options(Layout.CARD, Paper.A4))


@pytest.mark.parametrize("name", ["Łukasz Źdźbło", "Добрыня", "武蔵", "17½", "Ἀχιλλεύς", "이순신 the 2nd"])
def test_names_from_abroad_are_printed(name):
    pdf = card(name=name, notes=name)
    assert text_of(pages_of(pdf.data)).count(name) == 3  # front, back and notes
    assert pdf.warnings == ()


def test_arabic_is_joined_and_runs_from_the_right():
    pdf = card(name="خالد")
    letters = [c for c in cards_on(pages_of(pdf.data))[0].chars if "ARABIC" in unicodedata.name(c["text"])]
    assert [unicodedata.name(c["text"])[14:] for c in sorted(letters, key=lambda c: -c["x0"])] == [
        "KHAH INITIAL FORM",
        "ALEF FINAL FORM",
        "LAM INITIAL FORM",
        "DAL FINAL FORM",
    ]
    assert pdf.warnings == ()


def test_brackets_and_fractions_survive_a_change_of_direction():
    assert "17½ (בא) דג" in text_of(pages_of(card(name="גד (אב) 17½").data))


def test_accents_typed_apart_and_invisible_marks_change_nothing():
    pdf = card(name="Rene\u0301\u200b\tle\nGrand\ufe0f")
    assert "René le Grand" in text_of(pages_of(pdf.data))
    assert pdf.warnings == ()


def test_a_glyph_that_the_fonts_lack_is_named():
    pdf = card(name="अ Wulf 🐉")
    [warning] = pdf.warnings
    assert "अ (U+0905)" in warning
    assert "U+1F409" in warning
    assert "\ufffd Wulf \ufffd" in text_of(pages_of(pdf.data))


@pytest.mark.parametrize("layout", [Layout.CARD, Layout.SHEET])
def test_text_is_never_markup(layout):
    weapon = replace(WULF.weapons[0], name="Sword&Board <b>+1")
    text = text_of(
        printed([replace(WULF, name="=Bob <the Bold>", notes=r"&amp; \) (", weapons=(weapon,))], layout)
    )
    assert all(each in text for each in ("Sword&Board <b>+1", "=Bob <the Bold>", r"&amp; \) ("))


def test_every_font_is_embedded():
    data = card(name="武蔵 Wulf").data
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") >= 4


def test_the_big_font_is_loaded_only_when_needed():
    script = """
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames
from tests.printing.test_lettering import card
for name in ("Добрыня خالد", "武蔵"):
    card(name=name)
    print(any("wqy" in font for font in getRegisteredFontNames()))
"""
    run = [sys.executable, "-c", script]
    assert subprocess.check_output(run, cwd=Path(__file__).parents[2]).split() == [b"False", b"True"]


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("P", "PNG"), ("L", "JPEG"), ("CMYK", "JPEG")])
def test_portraits_of_every_kind_are_square(mode, kind):
    [image] = pages_of(card(portrait=portrait((200, 30), mode, kind)).data)[0].images
    assert image["srcsize"][0] == image["srcsize"][1]


def test_a_damaged_portrait_costs_only_the_picture():
    pdf = card(portrait=portrait()[:40])
    assert "portrait" in pdf.warnings[0]
    assert "Hand axe" in text_of(pages_of(pdf.data))


def test_a_character_newer_than_python_is_warned_of_in_an_arabic_name():
    [warning] = card(name="خالد \U0001fa77").warnings
    assert "U+1FA77" in warning


def test_a_16_bit_grey_portrait_keeps_its_greys():
    [image] = pages_of(card(portrait=portrait(mode="I;16", colour=0x4000)).data)[0].images
    shown = Image.open(BytesIO(image["stream"].get_rawdata())).convert("L")
    assert shown.getpixel((5, 5)) == pytest.approx(0x40, abs=2)
