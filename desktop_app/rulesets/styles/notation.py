"""Reading a weapon's values as players write them: `2/2/3/1/0` and `3/0/-/0`."""

import re
from collections.abc import Sequence

from desktop_app.core.errors import BadInput
from desktop_app.core.notation import DASHES, split
from desktop_app.rulesets.styles.sheet import HAND_STYLES, HARMS


def parse_combat(text: str) -> tuple[int | None, ...]:
    return _parse(text, HAND_STYLES)


def parse_damage(text: str) -> tuple[int | None, ...]:
    return _parse(text, HARMS)


def _parse(text: str, names: Sequence[str]) -> tuple[int | None, ...]:
    parts = split(text)
    if len(parts) != len(names):
        raise BadInput(f"{len(names)} values are needed: {'/'.join(names)}")
    for name, part in zip(names, parts, strict=True):
        if part not in DASHES and not re.fullmatch(r"[+\-−–]?[0-9]{1,2}", part):
            raise BadInput(f"{name} is “{part}”; write a whole number up to 99, or - for cannot")
    return tuple(None if part in DASHES else int(re.sub("[−–]", "-", part)) for part in parts)
