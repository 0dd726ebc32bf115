"""First aid as the last steps of a fight. Only fights that the first release stored still end so."""

from collections.abc import Callable

from msgspec.structs import replace

from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Purpose, Roll
from desktop_app.fight.state import Status, Step
from desktop_app.rulesets.knightly.glory import share_out
from desktop_app.rulesets.knightly.injuries import alter, check, lose_statistic
from desktop_app.rulesets.knightly.scores import Grade
from desktop_app.rulesets.knightly.sheet import Severity
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def steps_due(state: KnightlyState) -> list[Step]:
    if state.tended or not state.aid_in_fight:
        return []
    hurt = [name for name, each in state.combatants.items() if not all(i.treated for i in each.injuries)]
    return [*(("first aid", (name,)) for name in hurt), ("glory", ())]


def first_aid(state: KnightlyState, name: str) -> Asking[None]:
    knight = state.combatants[name]
    mortal = any(each.kind is Severity.MORTAL and not each.treated for each in knight.injuries)
    healer = healer_of(state, knight)
    index = 0
    for injury in knight.injuries:
        if healer and not injury.treated:
            healed = yield from _treat(state, healer, knight, index)
            injury = replace(injury, points=injury.points - healed, treated=True)
            alter(knight, index, injury)
        index += injury.points > 0
    if mortal:
        state.tell(Deed(name, "will live" if knight.hp > 0 else "dies of his wounds"))
        for _ in range(3 if knight.hp > 0 else 0):
            yield from lose_statistic(state, knight)


def healer_of(state: KnightlyState, patient: Knight) -> Knight | None:
    """Who gives first aid: the most skilled of his side at hand, himself included; failing that, a foe."""
    fled = patient.status is Status.FLED
    able = [
        each
        for each in state.combatants.values()
        if each.status is not Status.DOWN
        and each.sheet.first_aid
        and (each.status is Status.FLED) == fled
        and (each.side == patient.side or not fled)
    ]
    best = max(able, key=lambda each: (each.side == patient.side, each.sheet.first_aid), default=None)
    return best if state.rules.first_aid else None


def _treat(state: KnightlyState, healer: Knight, patient: Knight, index: int) -> Asking[int]:
    """Give first aid to one injury. Returns the points healed, which are below 0 after a fumble."""
    injury = patient.injuries[index]
    whose = "his own" if healer is patient else f"{patient.name}'s"
    purpose = Purpose("first_aid", f"{whose} {injury.kind} wound of {injury.points}")
    made = yield from check(state, healer, "First Aid", healer.sheet.first_aid, purpose, ("", ""))
    if made is Grade.FAILURE:
        return 0
    roll: int = yield Roll(healer.name, Purpose("healing", "what first aid does"), 3, patient.name)
    if made is Grade.FUMBLE:
        patient.needs_chirurgery = True
        state.tell(Deed(patient.name, f"loses {roll} more on 1d3, and needs chirurgery"))
        return -roll
    extra = 3 if made is Grade.CRITICAL else 0
    dice = "1d3+3" if extra else "1d3"
    healed = min(roll + extra, injury.points)
    state.tell(Deed(patient.name, f"is healed {healed}: {dice} gives {roll + extra}"))
    return healed


def share_glory(state: KnightlyState) -> None:
    share_out(state)
    state.tended = True


STEPS: dict[str, Callable[..., Asking[None] | None]] = {"first aid": first_aid, "glory": share_glory}
