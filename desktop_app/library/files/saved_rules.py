"""House rules that are saved under a name."""

from typing import Any

from desktop_app.core.sheet import Id, Name, Record


class SavedRules(Record, frozen=True, kw_only=True):
    name: Name
    id: Id = ""
    ruleset: str
    rules: dict[str, Any] = {}  # as an encounter has them
    default: bool = False  # its ruleset's new encounters and quick duels start from it
