"""What all full pages share: margins, the title, headings, and a numbered foot."""

from collections import deque
from collections.abc import Sequence

from desktop_app.printing.drawing import HAIRLINE, RIGHT, RULE, SMALL, SMALLEST, Type
from desktop_app.printing.flow import Gap, Strip, kept, rule, take
from desktop_app.printing.fonts import Face
from desktop_app.printing.options import Paper
from desktop_app.printing.pdf import Page
from desktop_app.printing.text import paragraph, shortened

MARGIN = 40
BODY = Type(8.5)
_FOOT = 14


def text_width(paper: Paper) -> float:
    return paper.size[0] - 2 * MARGIN


def room_on(paper: Paper) -> float:
    return paper.size[1] - 2 * MARGIN - _FOOT


def title_lines(title: str, width: float, largest: float, smallest: float) -> list[Strip]:
    """As large as fits on one line; a long title wraps at the smallest size, or smaller past four lines."""
    title = " ".join(title.split())
    fitting = width / (Type(1, Face.TITLE).width(title) or 1)
    size = max(SMALLEST, min(smallest, int(fitting * 4)), min(largest, int(fitting)))
    return paragraph(title, Type(size, Face.TITLE), width)


def double_rule(width: float) -> list[Strip]:
    return [rule(width, RULE._replace(width=1.3), 3), rule(width, RULE._replace(width=0.35), 1)]


def masthead(title: str, subtitle: str, width: float) -> list[Strip]:
    under = paragraph(subtitle, Type(9.5).muted, width)
    return [*title_lines(title, width, 24, 14), *under, Strip(3), *double_rule(width), Gap(6)]


def heading(title: str, width: float) -> list[Strip]:
    style = Type(12.5, Face.TITLE)
    lines = paragraph(title, style, width)
    if len(lines) == 1:
        middle = lines[0].height / 2 + 1
        lines[0].line(min(width, style.width(title) + 6), middle, width, middle, HAIRLINE)
    return [Gap(8), *kept([*lines, Strip(2)], True)]


def paginated(strips: Sequence[Strip], paper: Paper, running: str) -> list[Page]:
    waiting, pages = deque(strips), []
    while waiting:
        page = Page(*paper.size)
        page.stack(take(waiting, room_on(paper)), MARGIN, MARGIN)
        pages.append(page)
    for number, page in enumerate(pages, 1):
        foot(page, running, f"page {number} of {len(pages)}")
    return pages


def foot(page: Page, running: str, place: str) -> None:
    middle, right = page.height - MARGIN - 4, f"Tiltyard · {place}"
    room = page.width - 2 * MARGIN - SMALL.width(right) - 20
    page.text(MARGIN, middle, shortened(running, SMALL, room), SMALL.muted)
    page.text(page.width - MARGIN, middle, right, SMALL.muted, RIGHT)
