"""Writes down the stored shape of today's fights: `python -m tests.library.fights.write_shape`."""

import json
import re
from functools import cache, reduce
from operator import or_
from pathlib import Path
from types import UnionType
from typing import get_args, get_origin

from msgspec import Struct, defstruct, structs

import desktop_app
from desktop_app.core.score import Score
from desktop_app.core.sheet import Fighter, Gear
from desktop_app.fight.answers import Answer
from desktop_app.fight.overrides import Override
from desktop_app.library.fights.storing import KINDS, StoredNode, event_type, fields_of
from desktop_app.library.nodes.packing import VERSION
from desktop_app.rulesets.registry import RULESETS
from tests.shapes import Shape, shape_of

FOLDER = Path(__file__).parent / "shapes"


def written(version: int) -> Shape:
    return json.loads((FOLDER / f"{version}.json").read_text("utf-8"))


def today() -> Shape:
    """Defaults are no part of it, since a node has every value written out."""
    shape = shape_of({"node": StoredNode}) | {"answer keys": ", ".join(purpose_keys())}
    for ruleset in RULESETS.values():
        types = {"state": ruleset.state_type, "answer": Answer, "override": Override}
        lines = shape_of({name: as_stored(ruleset, kind) for name, kind in types.items()})
        lines |= shape_of({"event": event_type(ruleset)})
        lines["steps"] = ", ".join(sorted(ruleset.stored.steps))
        lines["verbs"] = ", ".join(sorted(kind.__struct_config__.tag for kind in ruleset.order_types))
        for place, line in lines.items():
            shape[f"{ruleset.id} {place}"] = line.partition("; default")[0]
    return shape


def purpose_keys() -> list[str]:
    files = Path(desktop_app.__file__).parent.rglob("*.py")
    return sorted(
        {key for file in files for key in re.findall(r'Purpose\(\s*"(\w+)"', file.read_text("utf-8"))}
    )


@cache
def as_stored(ruleset, kind):
    """The same type, with stored keys in place of the names of its fields."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return reduce(or_, (as_stored(ruleset, each) for each in inner))
    if origin in (tuple, list, dict):
        return origin[tuple(as_stored(ruleset, each) for each in inner)]
    if not (isinstance(kind, type) and issubclass(kind, Struct)) or kind is Score:
        return kind
    if issubclass(kind, Fighter | Gear):
        return int  # its shape is that of the file format
    fields = fields_of(ruleset, kind) or [(field.name, None, field.type) for field in structs.fields(kind)]
    tag = next((key for key, each in KINDS.items() if issubclass(kind, each)), None)
    stored = [(key, as_stored(ruleset, each)) for key, _, each in fields]
    return defstruct("Stored", stored, tag=tag, tag_field=tag and "kind")


if __name__ == "__main__":
    path = FOLDER / f"{VERSION}.json"
    if path.exists():
        raise SystemExit(f"{path} is there already. Delete it only if no release has had version {VERSION}.")
    path.write_text(json.dumps(today(), indent=1, ensure_ascii=False) + "\n", "utf-8")
