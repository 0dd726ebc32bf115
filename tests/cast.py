"""The eleven fighters of the Five Styles source, by name."""

import json
from pathlib import Path

from desktop_app.core.checking import checked
from desktop_app.rulesets.styles.sheet import StylesFighter

CASES = Path(__file__).parent / "cases"


def case(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


CAST = {each["name"]: checked(each, StylesFighter) for each in case("fighters.json")["fighters"]}
