"""Cards, from sheets to finished PDF, against a bare ReportLab canvas that draws the same text."""

from collections.abc import Iterator
from io import BytesIO
from itertools import cycle, islice
from statistics import mean
from time import process_time

from msgspec.structs import replace
from reportlab.pdfgen.canvas import Canvas

from desktop_app.printing.card_pages import card_pages
from desktop_app.printing.fonts import shaped
from desktop_app.printing.material import Material
from desktop_app.printing.options import Layout, Options, Paper
from desktop_app.printing.pdf import placed
from desktop_app.printing.printout import printout
from desktop_app.printing.subject import subjects_of
from tests.benchmarks.ratio import Ratio
from tests.cast import CAST

OPTIONS = Options(Layout.CARD, Paper.A4)


def army(count, batch):
    """A card each, and no two alike in any batch, so that nothing is answered from an earlier run's cache."""
    models = islice(cycle(each for each in CAST.values() if len(each.weapons) == 1), count)
    return Material(fighters=tuple(replace(m, name=f"{m.name} {batch}.{n}") for n, m in enumerate(models)))


def lettering(material):
    return [
        [
            (left + x, top - y, text, shaped(text, style.face).runs[0][0], style.size)
            for left, top, part in placed(page, 0, page.height)
            for x, y, text, style in part.texts
        ]
        for page in card_pages(subjects_of(material, OPTIONS.units), OPTIONS)
    ]


def bare(pages):
    canvas = Canvas(BytesIO(), OPTIONS.paper.size[::-1])
    for page in pages:
        current = None
        for x, y, text, *font in page:
            if font != current:
                canvas.setFont(*(current := font))
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()


def seconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def measure() -> Iterator[Ratio]:
    texts = lettering(army(100, "bare"))
    # Means, with the short runs on both sides of the long one: the best of several short runs would escape
    # the garbage collections that a long run cannot.
    rounds = [(seconds(bare, texts), seconds(printout, army(100, n), OPTIONS)) for n in range(5)]
    thousand = seconds(printout, army(1000, "all"), OPTIONS)
    rounds += [(seconds(bare, texts), seconds(printout, army(100, n), OPTIONS)) for n in range(5, 10)]
    baseline, hundred = map(mean, zip(*rounds, strict=True))
    yield Ratio("100 cards, against a bare canvas with the same text", hundred, baseline, "s", target=4)
    yield Ratio("1,000 cards, against 100", thousand, hundred, "s", target=12)
