"""Fields that describe themselves, so that a dialog can be made from a record.

House rules are declared this way, and so are the conditions that a game master may set on a combatant.
"""

from enum import StrEnum
from typing import Any

from msgspec import Meta, Struct, inspect
from msgspec.structs import replace

from desktop_app.core.checking import choices_of


class Origin(StrEnum):
    """Where a rule comes from."""

    SOURCED = "sourced"
    KINDRED = "kindred"  # the same game's other pages, or a kindred game
    ARDUIN = "arduin"  # the Arduin Grimoire, whose grid every ruleset with a map borrows
    OURS = "ours"


class Setting(Struct, frozen=True):
    name: str
    label: str
    default: Any  # its type says which control suits: bool, int, float, str, or a tuple of ints
    origin: Origin | None = None
    group: str = ""
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()  # of a row of a table: one for each of its numbers


def setting(
    label: str,
    origin: Origin | None = None,
    group: str = "",
    least: int | None = None,
    most: int | None = None,
) -> Meta:
    """Goes in a field's `Annotated[...]`."""
    return Meta(ge=least, le=most, extra={"label": label, "origin": origin, "group": group})


def table_row(label: str, heads: str, origin: Origin | None = None, group: str = "") -> Meta:
    """The same for a tuple of whole numbers. `heads` names them, with commas between."""
    return Meta(extra={"label": label, "origin": origin, "group": group, "heads": tuple(heads.split(", "))})


def settings_of(record: type[Struct]) -> list[Setting]:
    """A record may name its `source`, if that is one which the others only borrow from."""
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    settings = []
    for field in info.fields:
        if not (isinstance(field.type, inspect.Metadata) and field.type.extra):
            continue
        kind = field.type.type
        each = Setting(
            field.name,
            default=field.default,
            least=getattr(kind, "ge", None),
            most=getattr(kind, "le", None),
            choices=choices_of(kind),
            **field.type.extra,
        )
        if each.origin is getattr(record, "source", Origin.SOURCED):
            each = replace(each, origin=Origin.SOURCED)
        settings.append(each)
    return settings
