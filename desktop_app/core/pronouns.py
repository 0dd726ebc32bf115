"""Speaking of a fighter by the pronoun on his sheet.

Our sentences are written with “he”, which always means the one fighter whom a sentence is about. Anybody
else in it goes by name.
"""

import re
from collections.abc import Iterable

from desktop_app.core.sheet import Fighter, Pronoun

_WORDS = ("he", "him", "his", "himself")
_ANY = re.compile(r"\b(?:[Hh](?:e|im|is|imself))\b")
_FORMS = {
    Pronoun.SHE: ("she", "her", "her", "herself"),
    # “They” would need other verbs, so the name stands as the subject.
    Pronoun.THEY: ("", "them", "their", "themself"),
    Pronoun.IT: ("it", "it", "its", "itself"),
}


def about(sheet: Fighter, text: str, name: str = "", names: Iterable[str] = ()) -> str:
    """`text` with his own pronoun. His `name`, his gear's and the other `names` stay as they are spelt.

    >>> about(Fighter(name="Ann", pronoun=Pronoun.SHE), "He keeps his feet")
    'She keeps her feet'
    """
    if sheet.pronoun is Pronoun.HE or not _ANY.search(text):
        return text
    name = name or sheet.name
    forms = dict(zip(_WORDS, _FORMS[sheet.pronoun], strict=True))
    kept = [each for each in (name, *names, *(gear.name for gear in sheet.gear())) if _ANY.search(each)]
    pattern = "|".join([*map(re.escape, sorted(kept, key=len, reverse=True)), f"({_ANY.pattern})"])

    def reworded(match: re.Match[str]) -> str:
        word = match[1]
        if not word:
            return match[0]
        form = forms[word.lower()]
        return (form.capitalize() if word.istitle() else form) or name

    return re.sub(pattern, reworded, text)
