"""What a fighter and his weapon look like. No rule knows, so it is judged from names and emblems."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import Any, TypeVar

from desktop_app.grid.figure import Figure

K = TypeVar("K")


class Form(Enum):
    MAN = auto()
    HORSE = auto()
    WOLF = auto()
    BEAR = auto()
    BOAR = auto()
    RAT = auto()
    DRAGON = auto()
    SPIDER = auto()
    SNAKE = auto()


class Arms(Enum):
    NONE = auto()
    SWORD = auto()
    AXE = auto()
    MACE = auto()
    CLUB = auto()
    STAFF = auto()
    SPEAR = auto()
    HALBERD = auto()
    FORK = auto()
    SCYTHE = auto()
    BOW = auto()
    CROSSBOW = auto()
    SLING = auto()


_FORMS = {
    Form.HORSE: r"horse|pony|mule|donkey|charger|destrier|courser|palfrey|steed|camel|unicorn",
    Form.DRAGON: r"dragon|wyvern|drake|griff|gryph",
    Form.SPIDER: r"spider|scorpion|beetle|\bant\b|crab",
    Form.SNAKE: r"snake|serpent|worm|viper|python",
    Form.BEAR: r"bear|\bape\b",
    Form.BOAR: r"boar|\bpig\b|bull|\box\b",
    Form.RAT: r"\brat\b|mouse|weasel|lizard",
    Form.WOLF: r"wolf|dog|hound",
    Form.MAN: r"zombie|ghoul|skeleton|mummy|golem|troll|wight|ghost|skull|fist",
}
_ARMS = {
    Arms.CROSSBOW: r"crossbow|arbalest",
    Arms.BOW: r"bow",
    Arms.SLING: r"sling",
    Arms.HALBERD: r"halberd|pole|glaive|bill",
    Arms.AXE: r"axe|\bax\b|hatchet",
    Arms.MACE: r"mace|flail|hammer|star|maul",
    Arms.CLUB: r"club|cudgel",
    Arms.STAFF: r"staff|stick",
    Arms.FORK: r"fork|trident",
    Arms.SCYTHE: r"scythe|sickle",
    Arms.SPEAR: r"spear|pike|lance|javelin|dart",
    Arms.SWORD: r"sword|knife|dagger|sabre|rapier|blade",
}
_THROWN_FT = {Arms.SPEAR: 5, Arms.AXE: 1.5}  # of what is only thrown, and so has no length in the rules


def form_of(figure: Figure[Any]) -> Form:
    sheet = figure.sheet
    # A sheet of the first release does not say that it is a beast's.
    if not sheet.beast and not all(each.natural for each in figure.weapons):
        return Form.MAN
    if not (sheet.beast or figure.weapons or figure.rider):
        return Form.MAN
    named = _form_named(sheet.name, sheet.emblem if sheet.beast else "")
    return named or (Form.HORSE if figure.rider else Form.WOLF if sheet.beast else Form.MAN)


def arms_of(figure: Figure[Any]) -> tuple[Arms, float]:
    """The kind of weapon that he has in hand, and its length in feet."""
    weapon, body = figure.in_hand, figure.body
    if weapon.natural or figure.sheet.beast or (weapon.strikes and figure.arm.natural):
        return Arms.NONE, 0
    kind = _arms_named(weapon.name)
    if not weapon.strikes:
        return kind or Arms.BOW, _THROWN_FT.get(kind or Arms.BOW, 1)
    return kind or (Arms.SPEAR if body.pole_arm else Arms.SWORD), max(1, body.length)


@lru_cache(maxsize=1024)
def _form_named(name: str, emblem: str) -> Form | None:
    return _named(_FORMS, name) or _named(_FORMS, emblem)


@lru_cache(maxsize=1024)
def _arms_named(name: str) -> Arms | None:
    return _named(_ARMS, name)


def _named(patterns: dict[K, str], name: str) -> K | None:
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, name, re.IGNORECASE)), None)
