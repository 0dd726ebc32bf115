"""Reading printed pages back."""

from io import BytesIO
from itertools import combinations

import pdfplumber
from PIL import Image

from desktop_app.printing.material import Material
from desktop_app.printing.options import CardSize, Layout, Options, Paper
from desktop_app.printing.printout import printout


def pages_of(data):
    return pdfplumber.open(BytesIO(data)).pages


def printed(what, layout=Layout.CARD, paper=Paper.A4, **options):
    material = what if isinstance(what, Material) else Material(fighters=tuple(what))
    return pages_of(printout(material, Options(layout, paper, **options)).data)


def cards_on(pages, size=CardSize.INDEX):
    """Each side of a card that has an outline, as a page of its own."""
    return [
        page.crop((box["x0"], box["top"], box["x1"], box["bottom"]))
        for page in pages
        for box in page.rects
        if (round(box["width"], 2), round(box["height"], 2)) == size.size
    ]


def text_of(pages):
    return " ".join(
        word["text"] for page in pages for word in page.extract_words(use_text_flow=True, x_tolerance=1)
    )


def squeezed(text):
    return "".join(text.split())


def squares_on(page, least=7, most=16):
    return [
        box
        for box in page.rects
        if abs(box["width"] - box["height"]) < 0.01 and least <= box["width"] <= most
    ]


def ticks_on(pages):
    slanted = [line for page in pages for line in page.lines if line["width"] and line["height"]]
    return len(slanted) / 2


def boxes_on(pages):
    """Those of the tracks."""
    return [
        box
        for page in pages
        for box in page.rects
        if box["linewidth"] == 0.5 and box["stroke"] and 8 <= round(box["height"], 2) <= 14
    ]


def is_grey(pages):
    marks = (mark for page in pages for mark in page.chars + page.curves + page.rects + page.lines)
    inks = (mark[key] for mark in marks for key in ("non_stroking_color", "stroking_color"))
    return all(not isinstance(ink, tuple) or len(ink) == 1 for ink in inks)


def assert_tidy(pages, margin=18):
    """Nothing is under 7 pt, outside the margins, or on top of other lettering."""
    for page in pages:
        left, top, right, bottom = page.bbox
        for mark in page.chars + (page.lines + page.curves + page.rects if margin >= 18 else []):
            assert left + margin <= mark["x0"] <= mark["x1"] <= right - margin, mark
            assert top + margin <= mark["top"] <= mark["bottom"] <= bottom - margin, mark
        near = {}
        for char in page.chars:
            assert char["size"] >= 6.999
            if char["text"].strip():
                for x in {char["x0"] // 16, char["x1"] // 16}:
                    for y in {char["top"] // 16, char["bottom"] // 16}:
                        near.setdefault((x, y), []).append(char)
        for one, other in (pair for chars in near.values() for pair in combinations(chars, 2)):
            across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert across < 0.3 or down < 0.3, [
                (c["text"], c["size"], c["x0"], c["top"]) for c in (one, other)
            ]


def portrait(size=(60, 90), mode="RGB", kind="PNG", colour=0):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind)
    return file.getvalue()
