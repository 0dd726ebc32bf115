"""A combatant on the grid, with the weapon in his hand and the shots that he has left."""

from functools import cached_property
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from desktop_app.core.score import signed
from desktop_app.core.settings import setting
from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.state import FIGHTING, Combatant
from desktop_app.grid.bearing import bearing
from desktop_app.grid.body import Body
from desktop_app.grid.order import WAIT, GridOrder

SHIELD = "shield"


class Arm(Protocol):
    """What the grid asks of any ruleset's weapon."""

    @property
    def name(self) -> str: ...
    @property
    def strikes(self) -> bool: ...  # hand to hand
    @property
    def natural(self) -> bool: ...  # a fist or a claw, which is never put away or dropped
    @property
    def carries_ft(self) -> float: ...  # 0 unless it is shot or thrown
    @property
    def ammo(self) -> int | None: ...  # None if shots are not counted
    @property
    def rof(self) -> int: ...  # segments from one shot to the next


A = TypeVar("A", bound=Arm)


class Figure(Combatant, Generic[A], kw_only=True):
    """A combatant on the grid. A rider has his mount's place, facing and width."""

    order: GridOrder = WAIT
    at: Point
    facing: Facing
    width: int = 3
    prone: Annotated[bool, setting("Prone")] = False
    hidden: Annotated[bool, setting("Hidden from foes")] = False
    unaware: Annotated[bool, setting("Unaware of any foe")] = False
    rides: str = ""
    rider: str = ""
    weapon: int = 0  # an index into `weapon_names`
    put_away: tuple[str, ...] = ()  # the weapons that he has had in hand, and changed for another
    shots: dict[str, int] = {}  # made so far, by weapon
    ready_at: int = 0  # the first segment in which he can shoot
    acted: bool = False  # he has no attack left in this segment
    running: bool = False
    met: bool = False  # he ended the last segment engaged

    # What each ruleset says

    @cached_property
    def body(self) -> Body:
        raise NotImplementedError

    @property
    def weapons(self) -> tuple[A, ...]:
        raise NotImplementedError

    @property
    def bare_hands(self) -> A:
        raise NotImplementedError

    @property
    def mounted(self) -> bool:
        return bool(self.rides)

    @property
    def may_be_ridden(self) -> bool:
        return True

    @property
    def held(self) -> bool:
        """Whether a foe has hands on him."""
        return False

    # Weapons

    @cached_property
    def in_hand(self) -> A:
        return self.weapon_at(self.weapon)

    @cached_property
    def arm(self) -> A:
        """What he fights with hand to hand."""
        return self.in_hand if self.can_strike_with(self.in_hand) else self.bare_hands

    def weapon_at(self, index: int) -> A:
        weapons = self.weapons
        return weapons[index] if 0 <= index < len(weapons) else self.bare_hands

    def weapon_names(self) -> list[str]:
        """The names of the weapons that he can take in hand."""
        names = [weapon.name for weapon in self.weapons]
        return names if self.bare_hands.name in names else [*names, self.bare_hands.name]

    def take_in_hand(self, index: int) -> None:
        """Take that weapon in hand, and put away whatever he held."""
        old, new = self.in_hand, self.weapon_at(index)
        away = self.put_away if old.natural else (*self.put_away, old.name)
        self.put_away = tuple(name for name in away if name != new.name)
        self.weapon = index
        self.forget()

    def has_put_away(self, index: int) -> bool:
        return self.weapon_at(index).name in self.put_away

    def holding(self, index: int | None) -> Self:
        """A copy of him with that weapon in hand, for trying it out."""
        return self if index is None or index == self.weapon else replace(self, weapon=index)

    def can_strike_with(self, weapon: A) -> bool:
        """Whether it serves hand to hand, and he has not thrown the last of them."""
        return weapon.strikes and not (weapon.carries_ft and self.shots_left(weapon) == 0)

    def shots_left(self, weapon: A) -> int | None:
        """How many more times he can shoot it; None if nobody counts. Two daggers are two throws."""
        if not weapon.carries_ft:
            return 0
        if weapon.ammo is None:
            return None
        ammo = sum(each.ammo or 0 for each in self.weapons if each.name == weapon.name)
        return max(0, ammo - self.shots.get(weapon.name, 0))

    def can_spare_a_shot(self, weapon: A) -> bool:
        """Whether he can shoot it, and still keep one if it is a weapon to strike with."""
        left = self.shots_left(weapon)
        return left is None or left > weapon.strikes

    def droppable(self) -> list[str]:
        """What an order may have him `drop`."""
        return [SHIELD] if getattr(self.sheet, SHIELD) else []

    def drop(self, thing: str) -> None:
        self.sheet = replace(self.sheet, **{thing: None})

    # How he stands

    @property
    def standing(self) -> bool:
        return self.status is FIGHTING and not self.prone

    def bearing(self, other: "Figure[Any]") -> int:
        return bearing(self.at, self.facing, other.at)

    def report(self) -> dict[str, object]:
        return super().report() | {"at": self.at, "facing": self.facing, "prone": self.prone}

    def conditions(self) -> list[str]:
        if not self.fighting:
            return super().conditions()
        marks = {
            "prone": self.prone,
            "hidden": self.hidden,
            "unaware": self.unaware,
            f"rides {self.rides}": self.rides,
        }
        words = [word for word, applies in marks.items() if applies]
        return words + [f"{each.label} {signed(each.value)} {each.to}" for each in self.modifiers]


G = TypeVar("G", bound=Figure[Any])
