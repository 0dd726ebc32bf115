"""Writes down the shape of today's format: `python -m tests.library.files.write_format`.

It is that of every document, in a file or in the library, but for the inside of a fight's nodes.
"""

import json
import re
from pathlib import Path
from typing import get_type_hints

from msgspec import defstruct

from desktop_app.fight.encounter import Encounter
from desktop_app.fight.map import Ground
from desktop_app.library.files.document import Document
from desktop_app.library.files.upgrades import FORMAT
from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.registry import GEAR_TYPES, RULESETS
from tests.shapes import Shape, shape_of

FOLDER = Path(__file__).parent / "formats"
CONDITIONS = {
    "styles": "wounds shots",
    "oldschool": "wounds shots breaths dexterity",
    "knightly": "wounds shots injuries needs_chirurgery",
    "army": "wounds",
}


def written(format: int) -> Shape:
    return json.loads((FOLDER / f"{format}.json").read_text("utf-8"))


def today() -> Shape:
    types = {"file": Document, "encounter": Encounter, "ground": Ground}
    types |= {f"{ruleset} {category}": kind for (ruleset, category), kind in GEAR_TYPES.items()}
    for ruleset in RULESETS.values():
        types[f"{ruleset.sheet_ruleset} fighter"] = ruleset.sheet_type
        types[f"{ruleset.id} rules"] = ruleset.house_rules_type
        types[f"{ruleset.id} condition"] = _condition_type(ruleset)
    shape = shape_of(types)
    for place in shape:
        # A house rule that is left out takes today's default, so that may change.
        if re.match(r"\w+ rules\.", place):
            shape[place] = shape[place].partition("; default")[0]
    for ruleset in RULESETS.values():
        shape[f"{ruleset.id} tactics"] = ", ".join(sorted(ruleset.tactics))
    return dict(sorted(shape.items()))


def _condition_type(ruleset) -> type:
    """The part of a combatant that a released encounter may keep of one who came from an earlier fight."""
    state = ruleset.begin(ruleset.duel(*archetypes(ruleset.sheet_ruleset)[:2]))
    hints = get_type_hints(type(next(iter(state.combatants.values()))), include_extras=True)
    return defstruct("Condition", [(key, hints[key]) for key in CONDITIONS[ruleset.sheet_ruleset].split()])


if __name__ == "__main__":
    path = FOLDER / f"{FORMAT}.json"
    if path.exists():
        raise SystemExit(f"{path} is there already. Delete it only if no release has had format {FORMAT}.")
    path.write_text(json.dumps(today(), indent=1, ensure_ascii=False) + "\n", "utf-8")
