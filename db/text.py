"""Names as they are searched and sorted. SQLite's own `lower` and `LIKE` know only ASCII."""

import re
import unicodedata

# Unicode does not take these apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "\u0131": "i"}
)


def folded(text: str) -> str:
    """Without letter case or accents."""
    lower = unicodedata.normalize("NFKD", text).casefold()
    return re.sub("[\u0300-\u036f\ud800-\udfff]", "", lower).translate(_PLAIN_LETTERS)


def sort_key(name: str) -> str:
    """Farmer 2 comes before Farmer 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(8), folded(name))
