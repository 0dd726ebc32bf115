"""Spells that are on no sheet: the game master names one, and gives its dice."""

from typing import ClassVar

from desktop_app.core import limits
from desktop_app.core.dice import Dice
from desktop_app.fight.order import Amount, Forecast
from desktop_app.fight.questions import Asking
from desktop_app.fight.state import Status
from desktop_app.grid import aiming
from desktop_app.rulesets.oldschool import effects, ruling
from desktop_app.rulesets.oldschool.casting import SpellOrder
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

_DICE = (
    Amount("Dice", 0, limits.DICE_COUNT, 1),
    Amount("Sides", 1, limits.DIE_SIDES, 6),
    Amount("Plus", -99, 999, 0),
)


class FreeSpell(SpellOrder, frozen=True):
    heals: ClassVar[bool] = False
    needs = _DICE
    name_label = "Spell"

    @classmethod
    def is_offered(cls, state: SchoolState, soldier: Soldier) -> bool:
        return soldier.sheet.character_class is None

    @property
    def dice(self) -> Dice:
        return Dice(*(self.amounts or (each.default for each in _DICE)))

    def refusal(self, state: SchoolState, caster: Soldier) -> str:
        if caster.prone:
            return "he must stand up first"
        if len(self.called) > limits.NAME_LENGTH:
            return f"a spell's name is at most {limits.NAME_LENGTH} characters long"
        if len(self.amounts) not in (0, len(_DICE)):
            return "a spell needs its number of dice, their sides, and what is added"
        for amount, value in zip(_DICE, self.amounts, strict=False):
            if not amount.least <= value <= amount.most:
                return f"“{amount.label}” must be from {amount.least} to {amount.most}"
        return ""

    def refusal_there(self, state: SchoolState, caster: Soldier) -> str:
        return next(filter(None, (self._why_not_at(state, caster, e) for e in self.named(state))), "")

    def forecast(self, state: SchoolState, caster: Soldier, attack: Forecast) -> Forecast:
        dice = effects.written_dice(self.dice)
        return Forecast(note=f"no roll to hit; {dice}" if dice else "the game master says what it does")

    def cast(self, state: SchoolState, caster: Soldier) -> Asking[None]:
        targets = [each for each in self.named(state) if not self._why_not_at(state, caster, each)]
        if not targets:
            return
        what = f"{self.turn_words()} {'on' if self.heals else 'at'}"
        dice = self.dice
        points = yield from effects.let_loose(
            state, caster, what, effects.SPELL_ROLL, targets, dice, self.heals
        )
        for each in targets:
            if self.heals:
                effects.heal(state, each, points)
            else:
                state.wound(each, points, caster)
        if not effects.written_dice(dice):
            ruling.pause(state, caster, targets)

    def _why_not_at(self, state: SchoolState, caster: Soldier, target: Soldier) -> str:
        return aiming.why_out_of_sight(state, caster, target, facing=self.facing)


class Cast(FreeSpell, frozen=True, tag="cast_at"):
    label = "Cast"
    hint = "A spell at foes in sight. Point at them, and then name it and give its dice"
    phrase = "cast at"
    aim = "foes"


class Heal(FreeSpell, frozen=True, tag="heal"):
    label = "Heal"
    hint = "A spell that heals a friend in sight, or himself. One who is down may come round"
    aim = "friend"
    heals = True

    @classmethod
    def can_name(cls, other: Soldier) -> bool:
        return other.fighting or other.status is Status.DOWN
