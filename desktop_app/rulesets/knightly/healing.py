"""After the fight: first aid, what stays on the sheet, and the weeks of healing."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.fight.events import Deed
from desktop_app.fight.questions import Asking, Purpose, Roll
from desktop_app.fight.state import Status, Step
from desktop_app.rulesets.careers.career import Update
from desktop_app.rulesets.knightly import scores
from desktop_app.rulesets.knightly.glory import share_out
from desktop_app.rulesets.knightly.injuries import alter, check, lose_statistic
from desktop_app.rulesets.knightly.scores import Grade
from desktop_app.rulesets.knightly.sheet import MOST_GLORY, KnightlyFighter, Severity, total
from desktop_app.rulesets.knightly.state import Knight, KnightlyState


def steps_due(state: KnightlyState) -> list[Step]:
    if state.tended:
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


def sheet_update(
    state: KnightlyState, knight: Knight, sheet: KnightlyFighter
) -> Update[KnightlyFighter] | None:
    times = Counter(knight.lost)
    points = state.rules.lost_points
    lost = {name: max(1, getattr(sheet, name) - times[name] * points) for name in times}
    after = replace(
        sheet,
        injuries=knight.injuries[: limits.LIST_LENGTH],
        needs_chirurgery=knight.needs_chirurgery,
        glory=min(MOST_GLORY, sheet.glory + knight.glory),
        **lost,
    )
    if knight.hp > 0 and is_dead(after):  # a lost point of SIZ or CON does not kill a man who was saved
        after = mended(after, 1 + total(after.injuries) - scores.hit_points(after))
    words = []
    if after.injuries != sheet.injuries:
        words.append(injuries_in_words(after) or "no injuries")
    if knight.needs_chirurgery and not sheet.needs_chirurgery and knight.hp > 0:
        words.append("needs chirurgery")
    words += [f"{name.upper()} falls to {value}" for name, value in lost.items()]
    if knight.glory:
        words.append(f"+{knight.glory} Glory")
    return Update(after, tuple(words)) if words else None


def is_dead(sheet: KnightlyFighter) -> bool:
    return total(sheet.injuries) >= scores.hit_points(sheet)


def injuries_in_words(sheet: KnightlyFighter) -> str:
    listed = ", ".join(f"{each.kind} {each.points}" for each in sheet.injuries)
    heading = "dead of his wounds" if is_dead(sheet) else "wounds"
    return f"{heading}: {listed}" if listed else ""


def mended(sheet: KnightlyFighter, points: int) -> KnightlyFighter:
    """The sheet with so many points healed. The smallest wounds close first."""
    left = dict(enumerate(each.points for each in sheet.injuries))
    for index in sorted(left, key=left.__getitem__):
        healed = min(points, left[index])
        left[index] -= healed
        points -= healed
    kept = (replace(each, points=left[i], treated=True) for i, each in enumerate(sheet.injuries) if left[i])
    return replace(sheet, injuries=tuple(kept))


def after_weeks(sheet: KnightlyFighter, weeks: int) -> KnightlyFighter:
    """The sheet after weeks under care. He needs chirurgery until only light wounds are left."""
    if is_dead(sheet):
        return sheet
    sheet = mended(sheet, weeks * scores.healing_rate(sheet))
    grave = any(each.kind is not Severity.LIGHT for each in sheet.injuries)
    return replace(sheet, needs_chirurgery=sheet.needs_chirurgery and grave)


def weeks_to_heal(sheet: KnightlyFighter) -> int | None:
    rate = scores.healing_rate(sheet)
    return -(-total(sheet.injuries) // rate) if rate and not is_dead(sheet) else None
