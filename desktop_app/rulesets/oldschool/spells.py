"""Spells, which are whatever the game master enters, and a dragon's breath. Neither rolls to hit."""

from desktop_app.core import limits
from desktop_app.core.dice import Dice
from desktop_app.fight.questions import Asking, Order, Purpose, roll_dice
from desktop_app.fight.rules import Amount
from desktop_app.grid import aiming
from desktop_app.grid.blows import take_attack
from desktop_app.grid.crowd import in_square_with
from desktop_app.rulesets.oldschool.events import Spell
from desktop_app.rulesets.oldschool.scores import dice_of
from desktop_app.rulesets.oldschool.state import SchoolState, Soldier

SPELLS = ("cast_at", "heal")
SPELL_DICE = (
    Amount("Dice", 0, limits.DICE_COUNT, 1),
    Amount("Sides", 1, limits.DIE_SIDES, 6),
    Amount("Plus", -99, 999, 0),
)


def spell_dice(order: Order) -> Dice:
    return Dice(*(order.amounts or (each.default for each in SPELL_DICE)))


def spell_name(order: Order) -> str:
    return order.called.strip() or "a spell"


def written_dice(dice: Dice) -> str:
    """With no dice only the plus is left, if there is one."""
    return str(dice) if dice.count else str(max(0, dice.plus) or "")


def why_no_spell(order: Order) -> str:
    if len(order.called) > limits.NAME_LENGTH:
        return f"a spell's name is at most {limits.NAME_LENGTH} characters long"
    if len(order.amounts) not in (0, len(SPELL_DICE)):
        return "a spell needs its number of dice, their sides, and what is added"
    for amount, value in zip(SPELL_DICE, order.amounts, strict=False):
        if not amount.least <= value <= amount.most:
            return f"“{amount.label}” must be from {amount.least} to {amount.most}"
    return ""


def cast(state: SchoolState, caster: Soldier) -> Asking[None]:
    order, heals = caster.order, caster.order.verb == "heal"
    targets = [
        each for each in aiming.named(state, caster) if not aiming.why_out_of_sight(state, caster, each)
    ]
    if targets:
        what = f"casts {spell_name(order)} {'on' if heals else 'at'}"
        yield from _work(
            state, caster, what, Purpose("spell", "the spell"), targets, spell_dice(order), heals
        )


def in_the_breath(state: SchoolState, dragon: Soldier, foe: Soldier) -> list[Soldier]:
    return [foe, *in_square_with(state, dragon, foe)]


def breathe(state: SchoolState, dragon: Soldier) -> Asking[None]:
    breath = dragon.sheet.breath
    if breath and dragon.breaths_left and (foe := aiming.mark(state, dragon, breath.range_ft)):
        dragon.breaths += 1
        targets = in_the_breath(state, dragon, foe)
        yield from _work(
            state, dragon, "breathes on", Purpose("breath", "the breath"), targets, dice_of(breath.damage)
        )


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
        Spell(actor.name, what, tuple(each.name for each in targets), written_dice(dice), points, heals)
    )
    for each in targets:
        if heals:
            each.wounds = max(0, each.wounds - points)
        else:
            state.wound(each, points, actor)
