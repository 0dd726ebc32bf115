"""A Knightly fight as plain data."""

from functools import cached_property
from typing import Annotated

from msgspec.structs import replace

from desktop_app.core.settings import setting
from desktop_app.fight.encounter import Point
from desktop_app.grid.body import LEFT, RIGHT, SIZE_POINTS, Body, Size
from desktop_app.grid.field import Field, Figure
from desktop_app.rulesets.knightly import scores
from desktop_app.rulesets.knightly.house_rules import KnightlyRules
from desktop_app.rulesets.knightly.sheet import MOST_POINTS, Injury, Kind, KnightlyFighter, Severity, Weapon

SHIELD = "shield"


class Knight(Figure, kw_only=True):
    """His `wounds` are always the sum of his `injuries`."""

    sheet: KnightlyFighter
    horsed: Annotated[bool, setting("On his own horse")] = False
    horse_at: Point | None = None  # where it waits, once he is off it
    injuries: tuple[Injury, ...] = ()
    needs_chirurgery: Annotated[bool, setting("Needs chirurgery")] = False
    old_injuries: int = 0  # how many of them he had when this round began
    shocks: int = 0  # major wounds for which he is still to roll
    lost: tuple[str, ...] = ()  # a statistic for each time that he has lost from it
    glory: int = 0  # won in this fight
    beaten_by: dict[str, bool] = {}  # who has struck him, and whether hand to hand
    counted: bool = False  # the Glory for him has been shared out
    charging: bool = False
    exerted: bool = False  # in this round

    @property
    def health(self) -> int:
        return scores.hit_points(self.sheet)

    @property
    def hp(self) -> int:
        return self.health - self.wounds

    @property
    def conscious(self) -> bool:
        return self.hp >= scores.unconscious(self.sheet)

    @property
    def mounted(self) -> bool:
        return self.horsed or bool(self.rides)

    @cached_property
    def in_hand(self) -> Weapon:
        weapons = self.sheet.weapons
        return weapons[self.weapon] if 0 <= self.weapon < len(weapons) else self.sheet.bare_hands()

    @cached_property
    def arm(self) -> Weapon:
        """What he fights with hand to hand."""
        return self.sheet.bare_hands() if self.in_hand.shoots else self.in_hand

    @cached_property
    def body(self) -> Body:
        sheet, arm = self.sheet, self.arm
        size = max(sheet.size, Size.LARGE, key=SIZE_POINTS.__getitem__) if self.horsed else sheet.size
        shield = (RIGHT if sheet.left_handed else LEFT) * sheet.uses_shield(self.in_hand)
        return Body(size, arm.length_ft, arm.two_handed, arm.kind in (Kind.SPEAR, Kind.LANCE), shield)

    def suffer(self, points: int) -> Severity:
        """Record a new wound."""
        grave = Severity.MAJOR if points >= self.sheet.con else Severity.LIGHT
        kind = Severity.MORTAL if points >= self.hp else grave
        self.injuries += (Injury(kind, min(points, MOST_POINTS)),)
        self.wounds += self.injuries[-1].points
        self.needs_chirurgery |= kind is not Severity.LIGHT
        return kind

    def shots_left(self, weapon: Weapon) -> int | None:
        """None if they are not counted."""
        return None if weapon.ammo is None else max(0, weapon.ammo - self.shots.get(weapon.name, 0))

    def weapon_names(self) -> list[str]:
        return [each.name for each in (*self.sheet.weapons, self.sheet.bare_hands())]

    def drop(self, thing: str) -> None:
        self.sheet = replace(self.sheet, shield=None)

    def droppable(self) -> list[str]:
        return [SHIELD] * bool(self.sheet.shield)

    def conditions(self) -> list[str]:
        return super().conditions() + ["mounted"] * (self.horsed and self.fighting)

    def report(self) -> dict[str, object]:
        injuries = [{"kind": each.kind, "points": each.points} for each in self.injuries]
        return super().report() | {
            "hp": self.hp,
            "injuries": injuries,
            "needs_chirurgery": self.needs_chirurgery,
            "mounted": self.mounted,
            "glory": self.glory,
        }


class KnightlyState(Field[Knight], kw_only=True):
    rules: KnightlyRules
    dropped: tuple[tuple[str, Weapon, Point], ...] = ()  # whose sword lies where
    tended: bool = False  # first aid has been given

    def pace(self, figure: Knight, running: bool = False) -> int:
        legs = self.carrier(figure).sheet
        return self.rules.move_ft * (legs.horse.move if figure.horsed and legs.horse else scores.move(legs))

    def wound(self, figure: Knight, points: int, by: Knight) -> None:
        if not points:
            return
        figure.shocks += figure.suffer(points) is Severity.MAJOR
        by.dealt += points * (by is not figure)
        self.last_wound = self.segment

    def litter(self) -> list[tuple[str, Point]]:
        horses = [
            (f"{each.sheet.horse.name} of {each.name}", each.horse_at)
            for each in self.combatants.values()
            if each.horse_at and each.sheet.horse
        ]
        return [(weapon.name, at) for _, weapon, at in self.dropped] + horses

    def why_not_wield(self, knight: Knight, weapon: Weapon) -> str:
        barred = self.rules.mounted and knight.mounted and weapon.two_handed
        return f"his {weapon.name} takes two hands, and he is mounted" if barred else ""

    def why_no_shot(self, knight: Knight) -> str:
        if not self.rules.missiles:
            return "missiles are off in the house rules"
        if not knight.in_hand.shoots:
            return "he has no bow or crossbow in hand"
        if knight.shots_left(knight.in_hand) == 0:
            return "he has no shots left"
        if knight.prone:
            return "he must stand up first"
        return "he is engaged, and cannot shoot" if self.is_engaged(knight) else ""
