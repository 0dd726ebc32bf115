"""A Knightly fighter, his gear and his injuries."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.dice import parse_dice
from desktop_app.core.sheet import Fighter, Gear, Record, Word
from desktop_app.fight.state import Modifier
from desktop_app.grid.body import Size

MOST_GLORY = 9_999_999
MOST_POINTS = 9999
Statistic = Annotated[int, Meta(ge=1, le=99)]
Skill = Annotated[int, Meta(ge=0, le=60)]
Points = Annotated[int, Meta(ge=0, le=99)]
Glory = Annotated[int, Meta(ge=0, le=MOST_GLORY)]
_SOME = Meta(max_length=limits.LIST_LENGTH)
_RANGE_FT = 450


class Kind(Word):
    SWORD = "sword"
    SPEAR = "spear"
    AXE = "axe"
    MACE = "mace"
    LANCE = "lance"
    DAGGER = "dagger"
    BOW = "bow"
    CROSSBOW = "crossbow"
    NATURAL = "natural"  # a fist or a tusk, which is never dropped or broken


class Weapon(Gear, frozen=True, kw_only=True):
    ruleset = "knightly"
    category = "weapon"

    kind: Kind = Kind.SWORD
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    length_ft: Annotated[float, Meta(ge=0, le=50)] = 3
    damage: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None  # none: as its kind has it
    range_ft: Annotated[int, Meta(ge=1, le=2000)] | None = None  # of a bow or crossbow; none: 150 yards
    skill: Skill = 10  # its bearer's
    ammo: Annotated[int, Meta(ge=0, le=999)] | None = None  # none: shots are not counted

    def __post_init__(self) -> None:
        if self.damage is not None:
            parse_dice(self.damage)

    @property
    def shoots(self) -> bool:
        return self.kind in (Kind.BOW, Kind.CROSSBOW)

    @property
    def strikes(self) -> bool:
        return not self.shoots

    @property
    def natural(self) -> bool:
        return self.kind is Kind.NATURAL

    @property
    def carries_ft(self) -> int:
        return (self.range_ft or _RANGE_FT) if self.shoots else 0

    @property
    def rof(self) -> int:
        return 1

    @property
    def two_handed(self) -> bool:
        return self.hands == 2 or self.shoots

    @property
    def is_great_spear(self) -> bool:
        return self.kind is Kind.SPEAR and self.two_handed

    def suits(self, fighter: Fighter) -> bool:
        return self.kind is not Kind.NATURAL and not fighter.beast

    def refit(self, model: Self) -> Self:
        return replace(model, skill=self.skill, ammo=self.ammo)


class Armor(Gear, frozen=True, kw_only=True):
    ruleset = "knightly"
    category = "armor"

    points: Points
    barding: bool = False  # it is made for a beast

    def suits(self, fighter: Fighter) -> bool:
        return self.barding == fighter.beast


class Shield(Gear, frozen=True, kw_only=True):
    ruleset = "knightly"
    category = "shield"

    points: Points = 6


class Horse(Gear, frozen=True, kw_only=True):
    ruleset = "knightly"
    category = "horse"

    dice: Annotated[int, Meta(ge=1, le=30)] = 6  # the d6s of damage in a lance charge
    move: Annotated[int, Meta(ge=1, le=30)] = 8


class Severity(Word):
    LIGHT = "light"
    MAJOR = "major"
    MORTAL = "mortal"


class Injury(Record, frozen=True):
    kind: Severity
    points: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    treated: bool = False  # it has had its one first aid


class KnightlyFighter(Fighter, frozen=True, kw_only=True, tag="knightly"):
    siz: Statistic = 12
    dex: Statistic = 10
    str: Statistic = 12
    con: Statistic = 12
    app: Statistic = 10
    knight: bool = True
    valorous: Skill = 15
    horsemanship: Skill = 10
    awareness: Skill = 5
    first_aid: Skill = 10
    glory: Glory = 0  # that he has won
    worth: Glory = 25  # the Glory for beating him
    weapons: Annotated[tuple[Weapon, ...], _SOME] = ()  # the first is in hand
    armor: Armor | None = None
    shield: Shield | None = None
    horse: Horse | None = None
    on_foot: bool = False  # he leaves his horse behind when he fights
    size: Size = Size.MEDIUM  # the room that he takes on the grid
    left_handed: bool = False
    modifiers: Annotated[tuple[Modifier, ...], _SOME] = ()
    injuries: Annotated[tuple[Injury, ...], _SOME] = ()
    needs_chirurgery: bool = False

    def uses_shield(self, weapon: Weapon) -> bool:
        return self.shield is not None and not weapon.two_handed

    def bare_hands(self) -> Weapon:
        return Weapon(name=BARE_HANDS, kind=Kind.NATURAL, length_ft=0, skill=min(self.dex, 60))


BARE_HANDS = "Bare hands"


def total(injuries: tuple[Injury, ...]) -> int:
    return sum(each.points for each in injuries)
