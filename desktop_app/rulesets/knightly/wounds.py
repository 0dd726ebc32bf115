"""The injuries on a sheet, and the state in which they leave him."""

from collections.abc import Iterable

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.sheet import Fate
from desktop_app.rulesets.careers.career import Update
from desktop_app.rulesets.knightly import scores, skills
from desktop_app.rulesets.knightly.points import LOST, allowed
from desktop_app.rulesets.knightly.sheet import MOST_POINTS, Injury, KnightlyFighter, Severity, total

_BEST_AID = 6  # a critical's 1d3+3


def left(sheet: KnightlyFighter) -> int:
    """Of his hit points."""
    return scores.hit_points(sheet) - total(sheet.injuries)


def is_conscious(sheet: KnightlyFighter) -> bool:
    return left(sheet) >= scores.unconscious(sheet) and not is_dead(sheet)


def is_dead(sheet: KnightlyFighter) -> bool:
    """One whom the best of first aid could not bring to 1 hit point is dead already."""
    hope = sum(min(_BEST_AID, each.points) for each in sheet.injuries if not each.treated)
    return sheet.fate is Fate.DEAD or left(sheet) + hope < 1


def is_dying(sheet: KnightlyFighter) -> bool:
    return left(sheet) < 1 and not is_dead(sheet)


def has_open_mortal_wound(sheet: KnightlyFighter) -> bool:
    return any(each.kind is Severity.MORTAL and not each.treated for each in sheet.injuries)


def in_words(injuries: Iterable[Injury]) -> str:
    return ", ".join(f"{each.kind} {each.points}" for each in injuries)


def resized(injury: Injury, points: int) -> Injury:
    """Larger by so many points. At 0 it is healed, and `with_injuries` leaves it out."""
    return replace(injury, points=max(0, min(MOST_POINTS, injury.points + points)))


def with_injuries(sheet: KnightlyFighter, injuries: Iterable[Injury]) -> KnightlyFighter:
    """On a full list, the last injury takes the points of those for which there is no room."""
    kept = tuple(each for each in injuries if each.points)
    if extra := total(kept[limits.LIST_LENGTH :]):
        last = limits.LIST_LENGTH - 1
        kept = (*kept[:last], resized(kept[last], extra))
    return replace(sheet, injuries=kept, needs_chirurgery=sheet.needs_chirurgery and bool(kept))


def wounded(sheet: KnightlyFighter, points: int) -> KnightlyFighter:
    kind = scores.severity(sheet, left(sheet), points)
    sheet = replace(sheet, needs_chirurgery=sheet.needs_chirurgery or kind is not Severity.LIGHT)
    return with_injuries(sheet, (*sheet.injuries, Injury(kind, min(points, MOST_POINTS))))


def mended(sheet: KnightlyFighter, points: int) -> KnightlyFighter:
    """With so many points healed. The smallest wounds close first."""
    injuries = list(sheet.injuries)
    for index, injury in sorted(enumerate(injuries), key=lambda pair: pair[1].points):
        injuries[index] = resized(injury, -points)
        points = max(0, points - injury.points)
    return with_injuries(sheet, injuries)


def with_worst_resized(sheet: KnightlyFighter, points: int) -> KnightlyFighter:
    injuries = list(sheet.injuries)
    worst = max(injuries, key=lambda each: each.points)
    injuries[injuries.index(worst)] = resized(worst, points)
    return with_injuries(sheet, injuries)


def spared(sheet: KnightlyFighter) -> KnightlyFighter:
    """With 1 hit point at least. His worst wounds shrink, so that he still has every one."""
    while (lacking := 1 - left(sheet)) > 0:
        worst = max(each.points for each in sheet.injuries)
        sheet = with_worst_resized(sheet, -min(lacking, max(1, worst // 2)))
    return sheet


def maimed(sheet: KnightlyFighter, lost: Iterable[str], points: int = 1) -> Update[KnightlyFighter]:
    """`lost` has a statistic for each time that he loses from it. A lost SIZ or CON never kills him."""
    after = sheet
    for name in lost:
        after = skills.raised(after, name.upper(), -points)
    old, new = skills.statistics(sheet), skills.statistics(after)
    words = tuple(f"{name} falls to {value}" for name, value in new.items() if value != old[name])
    return Update(allowed(sheet, spared(after) if left(sheet) > 0 else after, LOST), words)
