"""The fighters, gear and encounters that come with the app: every file in `resources/shipped`."""

from collections.abc import Mapping
from functools import cache

import msgspec

import resources
from desktop_app.core.sheet import Fighter
from desktop_app.library.change import Item, Key, items_in, key_of
from desktop_app.library.files.document import from_plain


@cache
def shipped() -> Mapping[Key, Item]:
    paths = sorted((resources.FOLDER / "shipped").glob("*.json"))
    documents = [from_plain(msgspec.json.decode(path.read_bytes())) for path in paths]
    return {key_of(item): item for document in documents for item in items_in(document)}


def archetypes(ruleset: str = "") -> list[Fighter]:
    """The shipped fighters, as they were shipped, whatever has become of them in the roster."""
    found = [
        each for each in shipped().values() if isinstance(each, Fighter) and ruleset in ("", each.ruleset)
    ]
    return sorted(found, key=lambda fighter: fighter.name)
