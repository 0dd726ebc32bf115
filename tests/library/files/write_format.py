"""Writes down the shape of today's format: `python -m tests.library.files.write_format`.

It is that of every document, in a file or in the library, but for the inside of a fight's nodes.
"""

import json
import re
from pathlib import Path
from typing import get_type_hints

from msgspec import defstruct

from desktop_app.fight.encounter import Encounter
from desktop_app.grid.board import Ground
from desktop_app.library.files.document import Document
from desktop_app.library.files.upgrades import FORMAT
from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.registry import GEAR_TYPES, RULESETS
from tests.shapes import Shape, shape_of

FOLDER = Path(__file__).parent / "formats"


def written(format: int) -> Shape:
    return json.loads((FOLDER / f"{format}.json").read_text("utf-8"))


def today() -> Shape:
    types = {"file": Document, "encounter": Encounter, "ground": Ground}
    types |= {f"{ruleset} {category}": kind for (ruleset, category), kind in GEAR_TYPES.items()}
    for rules in RULESETS.values():
        types[f"{rules.sheet_ruleset} fighter"] = rules.sheet_type
        types[f"{rules.id} rules"] = rules.house_rules_type
        types[f"{rules.id} condition"] = _condition_type(rules)
    shape = shape_of(types)
    for place in shape:
        # A house rule that is left out takes today's default, so that may change.
        if re.match(r"\w+ rules\.", place):
            shape[place] = shape[place].partition("; default")[0]
    for rules in RULESETS.values():
        shape[f"{rules.id} tactics"] = ", ".join(sorted(rules.tactics))
    return dict(sorted(shape.items()))


def _condition_type(rules) -> type:
    """The part of a combatant that an encounter keeps of one who comes from an earlier fight."""
    state = rules.begin(rules.duel(*archetypes(rules.sheet_ruleset)[:2]))
    name, combatant = next(iter(state.combatants.items()))
    hints = get_type_hints(type(combatant), include_extras=True)
    return defstruct("Condition", [(key, hints[key]) for key in rules.condition(state, name)])


if __name__ == "__main__":
    path = FOLDER / f"{FORMAT}.json"
    if path.exists():
        raise SystemExit(f"{path} is there already. Delete it only if no release has had format {FORMAT}.")
    path.write_text(json.dumps(today(), indent=1, ensure_ascii=False) + "\n", "utf-8")
