"""Shapes in the PDF's own operators. ReportLab's calls for them cost more than all the rest of a card."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache

from desktop_app.printing.drawing import Ink, Pen, Spot
from resources import FOLDER

SIGN_SIDE = 512
_HANDLE = 0.4477  # of the radius: how far from a corner the handles of its curve lie
_OPERATORS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))  # in ReportLab's order, each with its count of numbers


@cache
def signs() -> dict[str, str]:
    """The emblems and the icons, as SVG outlines."""
    files = (json.loads((FOLDER / name).read_bytes()) for name in ("signs.json", "emblems.json"))
    return {name: each["path"] for file in files for name, each in file.items()}


@cache
def sign(name: str) -> str:
    from reportlab.graphics.svgpath import SvgPath

    outline, words = SvgPath(signs()[name]), []
    numbers = iter(outline.points)
    for operator, count in (_OPERATORS[int(each)] for each in outline.operators):
        words += [*(f"{next(numbers):.1f}" for _ in range(count)), operator]
    return " ".join([*words, "f"])


def fill(ink: Ink) -> str:
    return "{:.3f} {:.3f} {:.3f} rg".format(*ink) if isinstance(ink, tuple) else f"{ink:.3f} g"


@lru_cache(maxsize=256)
def state(pen: Pen) -> str:
    words = [] if pen.fill is None else [fill(pen.fill)]
    if pen.width:
        words.append(f"{pen.width:.3f} w {fill(pen.ink).upper()} [{' '.join(map(str, pen.dash))}] 0 d")
    return " ".join(words)


def _painted(pen: Pen) -> str:
    if pen.fill is None:
        return "S" if pen.width else "n"
    return "B*" if pen.width else "f*"


def box(x: float, y: float, width: float, height: float, pen: Pen) -> str:
    if not pen.radius:
        return f"{x:.3f} {y:.3f} {width:.3f} {height:.3f} re {_painted(pen)}"
    return f"q 1 0 0 1 {x:.2f} {y:.2f} cm {_rounded(width, height, pen.radius)} {_painted(pen)} Q"


@lru_cache(maxsize=256)
def _rounded(width: float, height: float, radius: float) -> str:
    near = radius * _HANDLE
    steps = (
        (radius, 0, "m"),
        (width - radius, 0, "l"),
        (width - near, 0, width, near, width, radius, "c"),
        (width, height - radius, "l"),
        (width, height - near, width - near, height, width - radius, height, "c"),
        (radius, height, "l"),
        (near, height, 0, height - near, 0, height - radius, "c"),
        (0, radius, "l"),
        (0, near, near, 0, radius, 0, "c", "h"),
    )
    return " ".join(each if isinstance(each, str) else f"{each:.2f}" for step in steps for each in step)


def path(spots: Sequence[Spot], closed: bool, pen: Pen) -> str:
    steps = " ".join([f"{x:.3f} {y:.3f} {'l' if n else 'm'}" for n, (x, y) in enumerate(spots)])
    return f"{steps}{' h' if closed else ''} {_painted(pen)}"
