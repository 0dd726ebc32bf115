"""What a fate does to a soldier, whether the dice or the game master gave it."""

from msgspec.structs import replace

from desktop_app.core.dice import Dice, parse_dice
from desktop_app.core.errors import BadInput
from desktop_app.core.score import NOTHING, Score, against, score
from desktop_app.fight.state import Boon, Status, boon_terms
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.sheet import ArmyFighter
from desktop_app.rulesets.army.state import Battle, Fate, Lot, Soldier, Verdict

WOUND = Dice(2, 4, 2)
_LEAVES = {
    Fate.HEAD: Status.DOWN,
    Fate.CHEST: Status.DOWN,
    Fate.LET_GO: Status.YIELDED,
    Fate.PRISONER: Status.PRISONER,
}


def wound_dice(fate: Fate, rules: ArmyRules) -> Dice:
    return parse_dice(rules.heavy_dice) if fate is Fate.CHEST else WOUND


def protection(sheet: ArmyFighter, fate: Fate) -> Score:
    if fate is Fate.HEAD:
        return score((f"{sheet.head.name} on the head", sheet.head.least)) if sheet.head else score()
    return score((f"{sheet.chest.name} on the chest", sheet.chest.most)) if sheet.chest else score()


def wound(
    sheet: ArmyFighter, fate: Fate, rolled: int, unhurt: bool, rules: ArmyRules, boons: tuple[Boon, ...] = ()
) -> Score:
    """The hit points lost, if the dice come to `rolled`."""
    dice = wound_dice(fate, rules)
    lessened = against((*protection(sheet, fate).terms, *boon_terms(boons, "damage")))
    found = score((f"{dice} gives", rolled + dice.plus), *lessened)
    found = found.plus(("never below 0:", max(0, -found.value)))
    return found.plus(("one wound never kills:", min(0, sheet.hp - 1 - found.value) * unhurt))


def worn_out(sheet: ArmyFighter, rules: ArmyRules) -> int:
    """The light wounds that count as a serious one."""
    return -(-sheet.hp * rules.light_share // 100)


def settle(soldier: Soldier, lot: Lot, rules: ArmyRules) -> Lot:
    """Let its fate befall him, and add it to his lots."""
    fate, damage = lot.fate, NOTHING
    assert fate
    if fate.is_wound:
        damage = wound(soldier.sheet, fate, sum(lot.dice), not soldier.wounds, rules, lot.boons)
    elif fate is Fate.DEATH:
        damage = score(("all that he had left", max(0, soldier.health - soldier.wounds)))
    soldier.wounds += damage.value
    lot = replace(lot, damage=damage, hp_left=soldier.health - soldier.wounds)
    if soldier.dead or (damage.value and _is_worn_out(soldier.sheet, (*soldier.lots, lot), rules)):
        soldier.status = Status.DOWN
    soldier.status = _LEAVES.get(fate, soldier.status)
    soldier.lots += (replace(lot, status=soldier.status),)
    return soldier.lots[-1]


def _is_worn_out(sheet: ArmyFighter, lots: tuple[Lot, ...], rules: ArmyRules) -> bool:
    """It takes several light wounds, however deep one is."""
    light = [lot.damage.value for lot in lots if lot.fate is Fate.LIGHT and lot.damage.value]
    return len(light) > 1 and sum(light) >= worn_out(sheet, rules)


def overrule(state: Battle, soldier: Soldier, verdict: Verdict) -> None:
    """His later phases are settled again with the dice that they had, for as long as he still fights."""
    undone = [lot for lot in soldier.lots if lot.phase >= verdict.phase]
    if not undone or undone[0].phase != verdict.phase:
        raise BadInput(f"{soldier.name} did not fight in phase {verdict.phase}")
    dice = wound_dice(verdict.fate, state.rules)
    fitting = len(verdict.dice) == dice.count and all(1 <= shown <= dice.sides for shown in verdict.dice)
    if verdict.fate.is_wound and not fitting:
        raise BadInput(f"a {verdict.fate} takes {dice.count} dice, each from 1 to {dice.sides}")
    soldier.lots = soldier.lots[: -len(undone)]
    soldier.wounds = max(0, soldier.wounds - sum(lot.damage.value for lot in undone))
    left_as, soldier.status = soldier.status, Status.FIGHTING
    for lot in [replace(undone[0], fate=verdict.fate, dice=verdict.dice, overruled=True), *undone[1:]]:
        if soldier.fighting and lot.fate:
            settle(soldier, lot, state.rules)
        elif soldier.fighting:
            soldier.lots += (lot,)
    if soldier.fighting and left_as is not undone[-1].status:  # the game master's doing, and it stands
        soldier.status = left_as
