"""A phase: everybody rolls, and then each result is settled."""

from collections.abc import Callable

from msgspec.structs import replace

from desktop_app.core.score import Score
from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Purpose, Roll, roll_dice
from desktop_app.fight.state import Outcome, Status
from desktop_app.rulesets.army.chances import danger_shifts
from desktop_app.rulesets.army.choices import FIGHT_ON, SURRENDER, Asked, Blow, Quarter, Surrounded
from desktop_app.rulesets.army.events import FightsOn, Phase, Wound
from desktop_app.rulesets.army.saves import earned, limits, limits_fighting_on, result_of
from desktop_app.rulesets.army.state import Battle, Fate, Lot, Result, Soldier
from desktop_app.rulesets.army.wounds import settle, wound_dice

_SUCCESS = Purpose("success", "Success")
_DANGER = Purpose("danger", "Danger")
_SAVE = Purpose("save", "the save")
_FATES = {Result.DEATH: Fate.DEATH, Result.LIGHT: Fate.LIGHT}


def roll(state: Battle) -> Asking[None]:
    soldiers, rules = state.fighting(), state.rules
    rolls = [
        _d100(state, each, purpose)
        for each in soldiers
        for purpose in (_SUCCESS, _DANGER, _SAVE)
        if purpose is not _DANGER or each.danger is None
    ]
    shown = iter((yield rolls))
    for soldier in soldiers:
        success = _alone("d100", next(shown)).plus(*soldier.boon_terms("attack"))
        if soldier.danger is None:
            danger = _alone("d100", next(shown)).plus(*danger_shifts(soldier, rules))
        else:
            danger = _alone("set at", soldier.danger)
        save, defeated = next(shown), state.is_defeated(soldier.side)
        found = limits(soldier.sheet.level, danger.value, defeated, rules, soldier.boons)
        gain, why = earned(soldier.sheet.level, success.value, danger.value, defeated, rules)
        lot = Lot(
            phase=state.segment,
            success=success,
            danger=danger,
            save=save,
            defeated=defeated,
            boons=soldier.boons,
            limits=found,
            result=result_of(save, found),
            experience=gain,
            why_earned=why,
        )
        state.tell(Phase(soldier.name, lot.result, gain, success.value, danger.value, save, defeated, found))
        if lot.result is Result.NONE:
            settle(soldier, replace(lot, fate=Fate.UNHURT), rules)
        else:
            soldier.lots += (lot,)
    state.next_do([("befall", (each.name,)) for each in soldiers if is_unsettled(each)])


def befall(state: Battle, name: str) -> Asking[None]:
    soldier = state.combatants[name]
    lot = soldier.lots[-1]
    if lot.result is Result.SURROUNDED:
        lot = yield from _surrounded(state, soldier, lot)
    else:
        lot = replace(lot, fate=(yield from _fate(state, soldier, lot.result)))
    assert lot.fate
    if lot.fate.is_wound:
        dice = yield from roll_dice(name, Purpose("wound", "the wound"), wound_dice(lot.fate, state.rules))
        lot = replace(lot, dice=tuple(dice))
    soldier.lots = soldier.lots[:-1]
    lot = settle(soldier, lot, state.rules)
    if lot.fate and lot.fate.is_wound:
        lost, out = lot.damage, not soldier.fighting
        state.tell(Wound(name, lot.fate, lot.dice, lost.value, lost.terms, lot.hp_left, out))


def close(state: Battle) -> None:
    state.fought = state.segment


def is_unsettled(soldier: Soldier) -> bool:
    return bool(soldier.lots) and soldier.lots[-1].fate is None


def judge(state: Battle) -> Outcome | None:
    """The armies decide the battle, not these few: a side wins only where all the others are defeated."""
    if state.fighting() and state.fought < state.phases:
        return None
    unbeaten = [side for side in state.sides() if not state.is_defeated(side)]
    beaten = [side for side in state.sides() if side not in unbeaten]
    everybody = list(state.combatants.values())
    dead = sum(each.dead for each in everybody)
    counts = {
        "still standing": len(state.fighting()),
        "dead": dead,
        "wounded and out": sum(each.status is Status.DOWN for each in everybody) - dead,
        "taken prisoner": sum(each.status is Status.PRISONER for each in everybody),
    }
    counts["gone from the field"] = len(everybody) - sum(counts.values())
    toll = ", ".join(f"{count} {fate}" for fate, count in counts.items() if count) or "nobody is left"
    defeat = f"defeat for {' and '.join(beaten)}; " * bool(beaten)
    return Outcome(unbeaten[0] if beaten and len(unbeaten) == 1 else None, defeat + toll)


def _surrounded(state: Battle, soldier: Soldier, lot: Lot) -> Asking[Lot]:
    if (
        yield from _ask(
            state, soldier, Surrounded, Purpose("surrounded", "being surrounded"), FIGHT_ON, SURRENDER
        )
    ) == SURRENDER:
        fate = Fate(
            (
                yield from _ask(
                    state, soldier, Quarter, Purpose("quarter", "quarter"), Fate.PRISONER, Fate.LET_GO
                )
            )
        )
        after = "is taken prisoner" if fate is Fate.PRISONER else "is let go"
        state.tell(Deed(soldier.name, f"surrenders, and {after}"))
        return replace(lot, fate=fate)
    save = yield _d100(state, soldier, Purpose("new_save", "the new save"))
    found = limits_fighting_on(soldier, lot, state.rules)
    result = result_of(save, found)
    state.tell(FightsOn(soldier.name, result, 2 * lot.danger.value, save, found))
    return replace(
        lot, second_save=save, second_limits=found, fate=(yield from _fate(state, soldier, result))
    )


def _fate(state: Battle, soldier: Soldier, result: Result) -> Asking[Fate]:
    if result is Result.SERIOUS:
        return Fate(
            (yield from _ask(state, soldier, Blow, Purpose("blow", "a serious wound"), Fate.HEAD, Fate.CHEST))
        )
    return _FATES.get(result, Fate.BREAKS_OUT)


def _ask(state: Battle, soldier: Soldier, kind: type[Asked], purpose: Purpose, *keys: str) -> Asking[str]:
    decision = yield kind(soldier.name, purpose, keys, soldier, state.rules)
    state.explain(soldier, decision.reason)
    return str(decision.key)


def _d100(state: Battle, soldier: Soldier, purpose: Purpose) -> Roll:
    return Roll(soldier.name, purpose, 100, open_ended=state.rules.open_dice)


def _alone(label: str, value: int) -> Score:
    """Unlike `score`, it keeps a term of 0, which these dice can show."""
    return Score(value, ((label, value),))


STEPS: dict[str, Callable[..., Asking[None] | None]] = {"roll": roll, "befall": befall, "close": close}
ROUND = ("roll", "close")
