"""The tactics that a fighter may state in Knightly, each of which a house rule can switch off."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Self

from msgspec.structs import replace

from desktop_app.fight.chances import percent
from desktop_app.fight.order import Amount, Forecast
from desktop_app.grid import aiming, charging
from desktop_app.grid.order import GridOrder, Wait
from desktop_app.grid.orders import Attack, BreakOff, Flee, Move, Stand
from desktop_app.rulesets.knightly.chances import success
from desktop_app.rulesets.knightly.scores import CHARGE_FT
from desktop_app.rulesets.knightly.sheet import Kind
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

HINTS: dict[type[GridOrder], str] = {
    Attack: "Walk up to a foe, turn, and make the opposed roll",
    Move: "Go there, and fight whoever is then in reach",
    Wait: "Make no roll, and so oppose nobody",
    Stand: "Get up. It takes the round, in which he opposes nobody",
    BreakOff: "Run out of an engagement; whoever is fighting him rolls unopposed",
    Flee: "Leave the fight; whoever is fighting him rolls unopposed",
}
_OFF = "that tactic is off in the house rules"


class Charge(GridOrder, frozen=True, tag="charge"):
    label = "Lance charge"
    hint = f"Ride {CHARGE_FT}' straight at a foe: +5, and the horse's damage"
    phrase = "charge"
    aim = "foe"
    strikes = True
    approaches = True
    needs_legs = True
    charges = True

    @classmethod
    def is_offered(cls, state: KnightlyState, knight: Knight) -> bool:
        has_lance = any(each.kind is Kind.LANCE for each in knight.weapons)
        return state.rules.lance_charge and knight.mounted and has_lance

    def refusal(self, state: KnightlyState, knight: Knight) -> str:
        foe = state.combatants[self.targets[0]]
        return why_not_charge(state, knight, foe) if state.rules.lance_charge else _OFF

    def forecast(self, state: KnightlyState, knight: Knight, attack: Forecast) -> Forecast:
        foe = state.combatants[self.targets[0]]
        may_charge = foe.mounted and foe.arm.kind is Kind.LANCE
        return replace(attack, note="he has 5 less if his foe charges too") if may_charge else attack


class Divide(GridOrder, frozen=True, tag="divide_skill_among"):
    label = "Several foes"
    hint = "Divide his skill among foes, to oppose them all and wound one"
    phrase = "divide skill among"
    aim = "foes"
    may_walk = True
    needs = (Amount("Skill", 0, 60, 0, per_target=True),)
    strikes = True
    approaches = True

    @classmethod
    def is_offered(cls, state: KnightlyState, knight: Knight) -> bool:
        return state.rules.several_foes and len(state.foes(knight)) > 1

    @classmethod
    def candidates(cls, state: KnightlyState, knight: Knight) -> Iterator[Self]:
        """Even divisions among any two or three of the nearest foes who engage him."""
        names = [foe.name for foe in state.engaging(knight)[:4]]
        return (cls(several) for count in (2, 3) for several in combinations(names, count))

    def refusal(self, state: KnightlyState, knight: Knight) -> str:
        if not state.rules.several_foes:
            return _OFF
        return "no share can be less than 0" if any(each < 0 for each in self.amounts) else ""

    def forecast(self, state: KnightlyState, knight: Knight, attack: Forecast) -> Forecast:
        parts = tuple(zip(self.targets, shares(knight, aiming.named(state, knight)), strict=True))
        if len(parts) == 1 and not attack.note:
            attack = replace(attack, note="Shift-click further foes to divide his skill")
        return replace(attack, shares=parts)


class Berserk(GridOrder, frozen=True, tag="go_berserk_at"):
    label = "Berserk"
    hint = "Take the foe's roll unopposed; then, if still on his feet, strike at +10"
    phrase = "go berserk at"
    aim = "foe"
    may_walk = True
    strikes = True
    approaches = True

    @classmethod
    def is_offered(cls, state: KnightlyState, knight: Knight) -> bool:
        return state.rules.berserk

    def refusal(self, state: KnightlyState, knight: Knight) -> str:
        if not state.rules.berserk:
            return _OFF
        return "he must stand up first" if knight.prone else ""

    def forecast(self, state: KnightlyState, knight: Knight, attack: Forecast) -> Forecast:
        return replace(attack, note=attack.note or "first his foes roll unopposed")


class Dodge(GridOrder, frozen=True, tag="dodge"):
    label = "Dodge"
    hint = "A DEX roll: he avoids every blow that he can see, or else falls"

    @classmethod
    def is_offered(cls, state: KnightlyState, knight: Knight) -> bool:
        return state.rules.dodge and not knight.mounted

    def refusal(self, state: KnightlyState, knight: Knight) -> str:
        if not state.rules.dodge:
            return _OFF
        if knight.mounted:
            return "he cannot dodge in the saddle"
        return "he must stand up first" if knight.prone else ""

    def forecast(self, state: KnightlyState, knight: Knight, attack: Forecast) -> Forecast:
        dex = knight.sheet.dex
        return Forecast(note=f"DEX {dex}: {percent(success(dex), 0)} to avoid the blows; otherwise he falls")


def divided(skill: int, weights: Sequence[int]) -> list[int]:
    """Split a skill by these weights, or evenly if they are all 0. What is left over goes to the first."""
    weights = weights if any(weights) else [1] * len(weights)
    shares = [skill * weight // sum(weights) for weight in weights]
    for index in [i for i, weight in enumerate(weights) if weight][: skill - sum(shares)]:
        shares[index] += 1
    return shares


def shares(knight: Knight, foes: list[Knight]) -> list[int]:
    """The share of his skill for each of these foes. That of a target not among them goes to the others."""
    meant = dict(zip(knight.order.targets, knight.order.amounts, strict=False))
    return divided(knight.arm.skill, [meant.get(foe.name, 0) for foe in foes])


def why_not_charge(state: KnightlyState, knight: Knight, foe: Knight) -> str:
    if not knight.mounted:
        return "a lance charge is made from the saddle"
    if knight.arm.kind is not Kind.LANCE:
        return "he has no lance in hand"
    if not foe.fighting:
        return f"{foe.name} is out of the fight"
    return charging.why_no_run(state, knight, foe, CHARGE_FT)
