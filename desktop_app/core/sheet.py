"""What the fighters and gear of every ruleset have in common. These records are the file format."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from desktop_app.core import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH, pattern=r"\S")]
Id = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Notes = Annotated[str, Meta(max_length=limits.NOTES_LENGTH)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.LIST_LENGTH)]


class Word(StrEnum):
    """One of a few words, in whatever letter case it was typed."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if word.lower() == str(value).strip().lower()), None)


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """Plain, unchanging data. A misspelt key is refused, since dropping it would lose what it held."""


class Gear(Record, frozen=True, kw_only=True):
    """An armory item. A fighter holds a copy with its `id`; a copy without one is his own."""

    ruleset: ClassVar[str]
    category: ClassVar[str]

    name: Name
    id: Id = ""
    origin: Literal["", "sourced", "kindred", "ours"] = ""  # whose values a shipped item has
    notes: Notes = ""

    def refit(self, model: Self) -> Self:
        """What this copy becomes when its armory item is `model`, keeping what is the bearer's own."""
        return model

    def suits(self, fighter: "Fighter") -> bool:
        """Whether he could take it from the armory. Most gear is of no use to a beast."""
        return not fighter.beast


class Fighter(Record, frozen=True, kw_only=True, tag_field="ruleset"):
    name: Name
    id: Id = ""
    tags: Names = ()
    parties: Names = ()
    notes: Notes = ""
    portrait: Annotated[bytes, Meta(max_length=limits.PORTRAIT_BYTES)] | None = None  # PNG or JPEG
    beast: bool = False  # he has no hands for gear

    @property
    def ruleset(self) -> str:
        return str(self.__struct_config__.tag)

    def for_play(self) -> Self:
        """Without what no rule reads. A fight is stored again and again, and a picture only once."""
        return replace(self, portrait=None, notes="")

    def gear(self) -> Iterator[Gear]:
        for field in self.__struct_fields__:
            value = getattr(self, field)
            items = value if isinstance(value, tuple) else (value,)
            yield from (item for item in items if isinstance(item, Gear))

    def refit(self, model: Gear) -> Self:
        """This fighter, with each copy of the armory item `model` brought up to date."""

        def updated(value: object) -> object:
            if isinstance(value, tuple):
                return tuple(map(updated, value))
            is_copy = isinstance(value, type(model)) and value.id and value.id == model.id
            return value.refit(model) if is_copy and isinstance(value, Gear) else value

        return replace(self, **{field: updated(getattr(self, field)) for field in self.__struct_fields__})
