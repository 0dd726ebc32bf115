"""Looking figures up on a printed card as a player does: by the words above them and beside them."""

from itertools import groupby, pairwise
from typing import NamedTuple

from desktop_app.printing.options import Backs
from tests.printing.paper import printed


class Run(NamedTuple):
    """Some lettering in one type."""

    text: str
    left: float
    right: float
    middle: float
    is_title: bool


def number(text):
    return int(text.replace("−", "-").rstrip("'"))


def runs_on(page):
    runs, last = [], None
    for char in page.chars:
        same = last and (char["fontname"], char["size"], char["top"]) == (
            last["fontname"],
            last["size"],
            last["top"],
        )
        if same and abs(char["x0"] - last["x1"]) < 0.1:
            runs[-1] = runs[-1]._replace(text=runs[-1].text + char["text"], right=char["x1"])
        else:
            middle = page.height - char["matrix"][5] - char["size"] * 0.34
            runs.append(Run(char["text"], char["x0"], char["x1"], middle, "Grenze" in char["fontname"]))
        last = char
    return runs


class ReadCard:
    def __init__(self, faces):
        self.faces = faces
        self.runs = [run for face in faces for run in face]

    def stat(self, label):
        """Its figure is lettered just before its label, which may take two lines."""
        front = self.faces[0]
        for index, run in enumerate(front[1:-1], 1):
            if run.left < 90 and label in (run.text.split(",")[0], f"{run.text} {front[index + 1].text}"):
                return front[index - 1].text
        return None

    def after(self, label):
        return next((b.text for a, b in pairwise(self.runs) if a.text == label), None)

    def has_table(self, title):
        return any(run.is_title and run.text == title for face in self.faces for run in face[1:])

    def cell(self, title, row, *column):
        """`column` is its label, in any of its spellings."""
        face, own = self._table(title)
        above = min((run for run in own if run.text in column), key=lambda run: run.middle)
        line = [run for run in face if run.middle > above.middle + 1]
        level = min(run.middle for run in line if (run.text == row if row else run in own))
        centre = (above.left + above.right) / 2
        [found] = [r for r in own if abs(r.middle - level) < 1 and abs((r.left + r.right) / 2 - centre) < 1]
        return found.text

    def has_column(self, title, column):
        return any(run.text == column for run in self._table(title)[1])

    def fact(self, title, label):
        own = self._table(title)[1]
        return next(b.text for a, b in pairwise(own) if a.text == label)

    def _table(self, title):
        face, head = next((f, r) for f in self.faces for r in f[1:] if r.is_title and r.text == title)
        others = [run for run in face if run.is_title and run is not head]
        right = min(
            (r.left - 8 for r in others if abs(r.middle - head.middle) < 1 and r.left > head.left),
            default=999,
        )
        bottom = min((r.middle for r in others if r.middle > head.middle + 15), default=999)
        own = [
            r for r in face if head.left - 16 < r.left and r.right < right and head.middle < r.middle < bottom
        ]
        return face, own


def read_cards(material, **options):
    """Everybody's card, in the order of printing, by the name at its head."""
    faces = [runs_on(page) for page in printed(material, backs=Backs.STOCK, **options)]
    named = groupby(faces, lambda face: next(run.text for run in face if run.is_title))
    return {name: ReadCard(list(own)) for name, own in named}
