"""An Old School or Dexterity Count fight as plain data."""

from functools import cached_property
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.score import Score
from desktop_app.core.settings import setting
from desktop_app.grid.body import LEFT, RIGHT, Body
from desktop_app.grid.field import Field, Figure
from desktop_app.rulesets.oldschool import scores
from desktop_app.rulesets.oldschool.house_rules import CountRules, SchoolRules
from desktop_app.rulesets.oldschool.sheet import BARE_HANDS, Ability, SchoolFighter, Weapon

SHIELD = "shield"


class Soldier(Figure, kw_only=True):
    sheet: SchoolFighter
    dexterity: Annotated[Ability | None, setting("Dexterity, before armor")] = None  # none: not yet rolled
    breaths: int = 0  # used so far
    moved: bool = False  # on his latest turn
    shaken: int = 0  # how many of the two occasions for a morale check have come

    @property
    def health(self) -> int:
        return self.sheet.hp

    @property
    def hp(self) -> int:
        return self.sheet.hp - self.wounds

    @cached_property
    def in_hand(self) -> Weapon:
        arms = self.sheet.arms
        return arms[self.weapon] if 0 <= self.weapon < len(arms) else BARE_HANDS

    @cached_property
    def arm(self) -> Weapon:
        """What he fights with hand to hand."""
        return self.in_hand if self.can_strike_with(self.in_hand) else BARE_HANDS

    @cached_property
    def natural_attacks(self) -> tuple[Weapon, ...]:
        """Those that he is fighting with: all or none."""
        return self.sheet.natural_attacks if self.arm in self.sheet.natural_attacks else ()

    @cached_property
    def body(self) -> Body:
        side = RIGHT if self.sheet.left_handed else LEFT
        shield = side * self.sheet.uses_shield(self.in_hand)
        return Body(self.sheet.size, self.arm.length_ft, self.arm.hands == 2, self.arm.spear, shield)

    @property
    def breaths_left(self) -> int:
        return max(0, self.sheet.breath.uses - self.breaths) if self.sheet.breath else 0

    def shots_left(self, weapon: Weapon) -> int | None:
        """None if they are not counted. Two daggers on the sheet are two throws."""
        if not weapon.range_ft:
            return 0
        if weapon.ammo is None:
            return None
        ammo = sum(each.ammo or 0 for each in self.sheet.weapons if each.name == weapon.name)
        return max(0, ammo - self.shots.get(weapon.name, 0))

    def can_spare(self, weapon: Weapon) -> bool:
        """Whether he has a shot, besides the last of a weapon that he may need to strike with."""
        left = self.shots_left(weapon)
        return left is None or left > weapon.strikes

    def can_strike_with(self, weapon: Weapon) -> bool:
        """Not once he has thrown the last of them."""
        return weapon.strikes and not (weapon.range_ft and self.shots_left(weapon) == 0)

    def report(self) -> dict[str, object]:
        ammo = {each.name: self.shots_left(each) for each in self.sheet.weapons if each.range_ft}
        return super().report() | {"hp": max(0, self.hp), "dexterity": self.dexterity, "ammo": ammo}

    def weapon_names(self) -> list[str]:
        return [weapon.name for weapon in (*self.sheet.arms, BARE_HANDS)]

    def drop(self, thing: str) -> None:
        self.sheet = replace(self.sheet, shield=None)

    def droppable(self) -> list[str]:
        return [SHIELD] * bool(self.sheet.shield)


class Beat(Struct, frozen=True):
    """A turn in an Old School round, or one of somebody's attacks in a count."""

    actor: str
    what: str
    count: float
    first: float = 0  # over 0, it comes before all counts, the highest first
    index: int = 0  # which of his attacks it is
    kept: bool = False  # held back to parry with, and lost if no blow comes

    @property
    def when(self) -> str:
        return "kept" if self.kept else "first" if self.first else scores.written(self.count)


class SchoolState(Field[Soldier], kw_only=True):
    rules: SchoolRules
    beats: tuple[Beat, ...] = ()  # what is left of the round; the first is being played
    lined_up: int = 0  # the last round whose beats were set

    def due(self) -> tuple[Beat, ...]:
        """The beats to play next: those of equal dexterity act at once."""
        beats = self.beats
        return tuple([each for each in beats if (each.first, each.count) == (beats[0].first, beats[0].count)])

    def strike_off(self, played: int = 0) -> None:
        """So many beats, and those of anybody who has left the fight."""
        left = ((beat, self.combatants.get(beat.actor)) for beat in self.beats[played:])
        self.beats = tuple([beat for beat, actor in left if actor and actor.fighting])

    def dexterity(self, soldier: Soldier) -> int:
        return soldier.dexterity or scores.AVERAGE

    def armor_class(self, soldier: Soldier) -> Score:
        return scores.armor_class(soldier.sheet, soldier.in_hand, self.rules)

    def pace(self, figure: Soldier, running: bool = False) -> int:
        feet = scores.movement(self.carrier(figure).sheet, self.rules)
        return feet if running else feet // 2

    def why_no_shot(self, soldier: Soldier) -> str:
        if not soldier.in_hand.range_ft:
            return "he has no missile weapon in hand"
        if soldier.shots_left(soldier.in_hand) == 0:
            return "he has no shots left"
        engaged = self.is_engaged(soldier) and not self.rules.shoot_engaged
        return "he is engaged, and cannot shoot" if engaged else ""

    def attacks(self, soldier: Soldier, foe: Soldier, shooting: bool = False) -> tuple[Weapon, ...]:
        """The weapon of each attack that he would make on that foe in a round."""
        if shooting:
            return (soldier.in_hand,)
        arms = soldier.natural_attacks or (soldier.arm,)
        if self.rules.natural_attacks or len(arms) == 1:
            return arms
        return (max(arms, key=lambda weapon: scores.mean(scores.dice_of(weapon.damage))),)


class CountState(SchoolState, kw_only=True):
    rules: CountRules

    def due(self) -> tuple[Beat, ...]:
        return self.beats[:1]

    def dexterity(self, soldier: Soldier) -> int:
        unarmored = super().dexterity(soldier)
        return scores.slowed(soldier.sheet, soldier.in_hand, self.rules, "dexterity", unarmored).value

    def pace(self, figure: Soldier, running: bool = False) -> int:
        feet = super().pace(figure, running=True)
        if self.carrier(figure).sheet.elf:
            return 2 * feet if running else feet
        return feet if running or figure.sheet.elf else min(feet, self.rules.free_step)

    def is_longer(self, weapon: Weapon, foe: Soldier) -> bool:
        """What has no length, such as a claw, is as long as it reaches: or a sword would precede a dragon."""
        own, other = (
            each.length_ft if each.hands and each.length_ft else max(each.length_ft, self.rules.least_reach)
            for each in (weapon, foe.arm)
        )
        return own - other >= self.rules.longer_by

    def attacks(self, soldier: Soldier, foe: Soldier, shooting: bool = False) -> tuple[Weapon, ...]:
        if len(soldier.natural_attacks) > 1 and not shooting:
            return super().attacks(soldier, foe)
        least = 2 if soldier.sheet.elf and not soldier.moved else 1
        number = max(least, self.dexterity(soldier) // self.dexterity(foe))
        return (soldier.in_hand if shooting else soldier.arm,) * number
