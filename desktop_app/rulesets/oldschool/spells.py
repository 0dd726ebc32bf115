"""Spells, which are whatever the game master enters, and a dragon's breath. Neither rolls to hit."""

from typing import ClassVar

from desktop_app.core import limits
from desktop_app.core.dice import Dice
from desktop_app.fight.events import Deed
from desktop_app.fight.order import Amount, Forecast
from desktop_app.fight.questions import Asking, Purpose, roll_dice
from desktop_app.fight.state import Status
from desktop_app.grid import aiming, crowd, paths
from desktop_app.grid.blows import take_attack
from desktop_app.grid.order import WAIT, GridOrder
from desktop_app.rulesets.oldschool import events
from desktop_app.rulesets.oldschool.scores import dice_of
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

_DICE = (
    Amount("Dice", 0, limits.DICE_COUNT, 1),
    Amount("Sides", 1, limits.DIE_SIDES, 6),
    Amount("Plus", -99, 999, 0),
)


class Spell(GridOrder, frozen=True):
    heals: ClassVar[bool] = False
    may_walk = True
    needs = _DICE
    name_label = "Spell"
    from_afar = True

    @property
    def dice(self) -> Dice:
        return Dice(*(self.amounts or (each.default for each in _DICE)))

    def turn_words(self) -> str:
        return f"casts {self.called.strip() or 'a spell'}"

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
        return next(filter(None, (self._why_not_at(state, caster, e) for e in self._named(state))), "")

    def forecast(self, state: SchoolState, caster: Soldier, attack: Forecast) -> Forecast:
        dice = written_dice(self.dice)
        return Forecast(note=f"no roll to hit; {dice}" if dice else "the game master says what it does")

    def cast(self, state: SchoolState, caster: Soldier) -> Asking[None]:
        if targets := [each for each in self._named(state) if not self._why_not_at(state, caster, each)]:
            what = f"{self.turn_words()} {'on' if self.heals else 'at'}"
            yield from _work(
                state, caster, what, Purpose("spell", "the spell"), targets, self.dice, self.heals
            )

    def _named(self, state: SchoolState) -> list[Soldier]:
        found = (state.combatants.get(name) for name in self.targets)
        return [each for each in found if each and self.can_name(each)]

    def _why_not_at(self, state: SchoolState, caster: Soldier, target: Soldier) -> str:
        return aiming.why_out_of_sight(state, caster, target, facing=self.facing)


class Cast(Spell, frozen=True, tag="cast_at"):
    label = "Cast"
    hint = "A spell at foes in sight. Point at them, and then name it and give its dice"
    phrase = "cast at"
    aim = "foes"


class Heal(Spell, frozen=True, tag="heal"):
    label = "Heal"
    hint = "A spell that heals a friend in sight, or himself. One who is down may come round"
    aim = "friend"
    heals = True

    @classmethod
    def can_name(cls, other: Soldier) -> bool:
        return other.fighting or other.status is Status.DOWN


class Breathe(GridOrder, frozen=True, tag="breathe"):
    label = "Breathe"
    hint = "No roll to hit: that foe takes it, and so do all who stand near"
    deed = "breathes"
    aim = "foe"
    may_walk = True
    from_afar = True

    @classmethod
    def is_offered(cls, state: SchoolState, dragon: Soldier) -> bool:
        return dragon.sheet.breath is not None

    def refusal_there(self, state: SchoolState, dragon: Soldier) -> str:
        breath = dragon.sheet.breath
        foe = state.combatants[self.targets[0]]
        if breath is None:
            return "he has no breath weapon"
        if not dragon.breaths_left:
            return "he has no breath left"
        if dragon.prone:
            return "he must stand up first"
        return aiming.why_out_of_sight(state, dragon, foe, breath.range_ft, self.facing)

    def forecast(self, state: SchoolState, dragon: Soldier, attack: Forecast) -> Forecast:
        assert dragon.sheet.breath
        caught = in_the_breath(state, dragon, state.combatants[self.targets[0]])
        names = ", ".join(each.name for each in caught)
        return Forecast(note=f"no roll to hit; {dragon.sheet.breath.damage} to {names}")

    def breathe(self, state: SchoolState, dragon: Soldier) -> Asking[None]:
        breath = dragon.sheet.breath
        if breath and dragon.breaths_left and (foe := aiming.target_in_sight(state, dragon, breath.range_ft)):
            dragon.breaths += 1
            targets = in_the_breath(state, dragon, foe)
            purpose = Purpose("breath", "the breath")
            yield from _work(state, dragon, "breathes on", purpose, targets, dice_of(breath.damage))


def written_dice(dice: Dice) -> str:
    """Dice as text. With a count of 0 only the plus is written, if there is one."""
    return str(dice) if dice.count else str(max(0, dice.plus) or "")


def in_the_breath(state: SchoolState, dragon: Soldier, foe: Soldier) -> list[Soldier]:
    return [foe, *crowd.around(state, dragon, foe)]


def _work(
    state: SchoolState,
    actor: Soldier,
    what: str,
    purpose: Purpose,
    targets: list[Soldier],
    dice: Dice,
    heals: bool = False,
) -> Asking[None]:
    take_attack(state, actor)
    shown = (yield from roll_dice(actor.name, purpose, dice, targets[0].name)) if dice.count else []
    points = max(0, sum(shown) + dice.plus)
    state.tell(
        events.Spell(
            actor.name, what, tuple(each.name for each in targets), written_dice(dice), points, heals
        )
    )
    for each in targets:
        if heals:
            _heal(state, each, points)
        else:
            state.wound(each, points, actor)


def _heal(state: SchoolState, soldier: Soldier, points: int) -> None:
    """One who is down comes round if that leaves him a hit point. He lies where there is room for him."""
    soldier.wounds = max(0, soldier.wounds - points)
    if soldier.status is Status.DOWN and points and soldier.hp > 0:
        soldier.status = Status.FIGHTING
        soldier.order = WAIT
        soldier.prone = soldier.acted = True
        state.changed()
        state.put(soldier, paths.nearest_room(state, soldier))
        state.tell(Deed(soldier.name, "comes round"))
