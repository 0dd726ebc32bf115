"""Lines and paragraphs. Text is only ever measured and drawn, never read as markup."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from desktop_app.printing.drawing import LEFT, Type
from desktop_app.printing.flow import Strip

Span = tuple[str, Type]


def wrapped(text: str, style: Type, width: float) -> list[str]:
    if "\n" not in text and style.width(text) <= width:
        return [text]
    lines = []
    space = style.width(" ")
    for source in text.splitlines():
        line: list[str] = []
        used = -space
        for word in (piece for each in source.split() for piece in _pieces(each, style, width)):
            wide = space + style.width(word)
            if line and used + wide > width:
                lines.append(" ".join(line))
                line, used = [], -space
            line.append(word)
            used += wide
        lines.append(" ".join(line))
    return lines


def _pieces(word: str, style: Type, width: float) -> Iterator[str]:
    """A word too long for any line is cut; so is Chinese, which has no spaces."""
    start, used = 0, 0.0
    if style.width(word) > width:
        for index, char in enumerate(word):
            wide = style.width(char)
            if used + wide > width and index > start:
                yield word[start:index]
                start, used = index, 0
            used += wide
    yield word[start:]


def shortened(text: str, style: Type, width: float) -> str:
    """For a running head, whose full text stands elsewhere."""
    text = " ".join(text.split())
    if style.width(text) <= width:
        return text
    return next(_pieces(text, style, width - style.width("…"))).rstrip() + "…"


def paragraph(text: str, style: Type, width: float, align: float = LEFT, hang: float = 0) -> list[Strip]:
    """`hang` indents every line but the first."""
    strips: list[Strip] = []
    for line in wrapped(text, style, width - hang) if text else ():
        strip = Strip(style.leading)
        strip.text(align * width + (hang if strips else 0), strip.height / 2, line, style, align)
        strips.append(strip)
    return strips


def phrases(items: Iterable[tuple[Span, ...]], width: float, gap: float = 7) -> list[Strip]:
    """Short runs such as `Reach 5'`, side by side. One is broken only if it is longer than a line."""
    lines: list[list[tuple[float, Span]]] = [[]]
    x = 0.0
    for item in items:
        spans = [(line, style) for text, style in item if text for line in wrapped(text, style, width)]
        widths = [style.width(text) + style.size * 0.3 for text, style in spans]
        whole = sum(widths)
        for index, (span, wide) in enumerate(zip(spans, widths, strict=True)):
            needed = whole if index == 0 and whole <= width else wide
            if lines[-1] and x + needed - span[1].size * 0.3 > width:
                lines.append([])
                x = 0
            lines[-1].append((x, span))
            x += wide
        x += gap
    strips = []
    for line in filter(None, lines):
        largest = max(style.size for _, (_, style) in line)
        strip = Strip(largest * 1.25)
        for left, (text, style) in line:
            strip.text(left, strip.height / 2 + (largest - style.size) * 0.34, text, style)  # one baseline
        strips.append(strip)
    return strips


def running(spans: Iterable[Span], width: float, indent: float = 0) -> list[Strip]:
    """A paragraph in more than one type. There is always a line, if only an empty one."""
    spans = list(spans)
    leading = max(style.leading for _, style in spans)
    strips, x = [Strip(leading)], indent
    for text, style in spans:
        space = style.width(" ")
        words = [piece for word in text.split() for piece in _pieces(word, style, width - indent)]
        while words:
            ends = accumulate(style.width(word) + space for word in words)
            count = sum(1 for _ in takewhile((width - x + space + 0.01).__ge__, ends))
            if count or x == indent:
                line = " ".join(words[: count or 1])
                del words[: count or 1]
                strips[-1].text(x, leading / 2, line, style)
                x += style.width(line) + 1.5 * space
            if words:
                strips.append(Strip(leading))
                x = indent
    return strips
