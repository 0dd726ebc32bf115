"""Fields that describe themselves, so that a dialog can be made from a record.

House rules are declared this way, and so are the conditions that a game master may set on a combatant.
"""

from enum import StrEnum
from typing import Any

from msgspec import Meta, Struct, inspect

from desktop_app.core.checking import choices_of


class Mark(StrEnum):
    """Where a rule comes from."""

    SOURCED = "sourced"
    KINDRED = "kindred"  # the same game's other pages, or a kindred game
    OURS = "ours"


class Setting(Struct, frozen=True):
    name: str
    label: str
    default: Any  # its type says which control suits: bool, int, float, str, or a tuple of ints
    mark: Mark | None = None
    group: str = ""
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()  # of a row of a table: one for each of its numbers


def setting(
    label: str, mark: Mark | None = None, group: str = "", least: int | None = None, most: int | None = None
) -> Meta:
    """Goes in a field's `Annotated[...]`."""
    return Meta(ge=least, le=most, extra={"label": label, "mark": mark, "group": group})


def table_row(label: str, heads: str, mark: Mark | None = None, group: str = "") -> Meta:
    """The same for a tuple of whole numbers. `heads` names them, with commas between."""
    return Meta(extra={"label": label, "mark": mark, "group": group, "heads": tuple(heads.split(", "))})


def settings_of(record: type[Struct]) -> list[Setting]:
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return [
        Setting(
            field.name,
            default=field.default,
            least=getattr(field.type.type, "ge", None),
            most=getattr(field.type.type, "le", None),
            choices=choices_of(field.type.type),
            **field.type.extra,
        )
        for field in info.fields
        if isinstance(field.type, inspect.Metadata) and field.type.extra
    ]
