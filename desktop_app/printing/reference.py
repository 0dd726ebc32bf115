"""The rules on one page, as this table plays them."""

from collections import deque
from typing import Any

from desktop_app.core.settings import settings_of
from desktop_app.printing.drawing import SMALLEST, Type
from desktop_app.printing.flow import Gap, Strip, height, kept, take
from desktop_app.printing.fonts import Face
from desktop_app.printing.options import Paper
from desktop_app.printing.pages import BODY, heading, masthead, paginated, room_on, text_width
from desktop_app.printing.pdf import Page
from desktop_app.printing.text import paragraph
from desktop_app.rulesets.ruleset import Ruleset

_GUTTER = 18


def _changed_rules(rules: Any) -> list[str]:
    def said(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

    return [
        f"{each.label}: {said(getattr(rules, each.name))} (usually {said(each.default)})."
        for each in settings_of(type(rules))
        if getattr(rules, each.name) != each.default
    ]


def house_rule_strips(rules: Any, width: float) -> list[Strip]:
    """Nothing, if they are all as usual."""
    lines = [line for rule in _changed_rules(rules) for line in paragraph(rule, BODY, width, hang=8)]
    return [*heading("House rules", width), *lines] if lines else []


def reference_pages(ruleset: Ruleset[Any, Any], rules: Any, paper: Paper) -> list[Page]:
    """In two columns, in the largest type that keeps it to one page."""
    width, changed = text_width(paper), _changed_rules(rules)
    parts = [*ruleset.reference(rules), *([("House rules", "\n".join(changed))] if changed else [])]
    head = masthead(
        ruleset.name, f"The rules in brief, {'with the' if changed else 'with no'} house rules", width
    )
    for half_points in range(20, 2 * SMALLEST - 1, -1):
        pages = _two_columns(parts, width, room_on(paper) - height(head), half_points / 2)
        if len(pages) == 1:
            break
    return paginated(head + pages, paper, ruleset.name)


def _two_columns(parts: list[tuple[str, str]], width: float, room: float, size: float) -> list[Strip]:
    """A strip for each page."""
    half, waiting = (width - _GUTTER) / 2, deque[Strip]()
    for title, text in parts:
        waiting += [Gap(size), *kept([*paragraph(title, Type(size + 1.5, Face.TITLE), half), Strip(2)], True)]
        for line in text.splitlines():
            waiting += [*kept(paragraph(line, Type(size), half)), Gap(size / 3)]
    pages = []
    while waiting:
        page, even = Strip(room), min(room, height(waiting) / 2 + 5 * size)
        page.stack(take(waiting, even if height(waiting) < 1.8 * room else room))
        page.stack(take(waiting, room), half + _GUTTER)
        pages.append(page)
    return pages
