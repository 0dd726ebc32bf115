"""A row of values as players write it, such as `2/2/3/1/0` or `3/0/-/0`. A dash is no value."""

import re
from collections.abc import Sequence

DASHES = ("-", "–", "—", "−")


def split(text: str) -> list[str]:
    """Cells pasted from a spreadsheet come with tabs, and some people write commas or spaces.

    >>> split("3, 0 / - 0")
    ['3', '0', '-', '0']
    """
    return re.split(r"[^\S\t]*[/\\|,;\t][^\S\t]*|[^\S\t]+", text.strip())


def written(values: Sequence[object]) -> str:
    return "/".join("-" if value is None else str(value) for value in values)
