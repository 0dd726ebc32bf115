"""Days of rest, for a fighter of any ruleset."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.core.tray import AverageTray, Tray
from desktop_app.core.words import counted
from desktop_app.rulesets.careers import journal
from desktop_app.rulesets.careers.career import Career, Update

WEEK = 7
_YEAR = 366
_MOST_CARE = 40


class Rest(Struct, frozen=True):
    days: int
    healer: Fighter | None = None  # gives first aid to the wounds that still wait for it
    care: int = 0  # see `Career.care_word`
    restocks: bool = True  # his shots are made up again


def rested(career: Career[Any], sheet: Fighter, rest: Rest, tray: Tray) -> Update[Any]:
    if not 0 <= rest.days <= limits.REST_DAYS:
        raise BadInput(f"a rest lasts from 0 to {limits.REST_DAYS:,} days")
    if not 0 <= rest.care <= _MOST_CARE:
        raise BadInput(f"a skill is from 0 to {_MOST_CARE}")
    if career.is_dead(sheet):
        return Update(sheet)
    words: list[str] = []
    if rest.healer and career.needs_aid(sheet, 0):
        aid = career.first_aid(sheet, rest.healer, tray).patient
        sheet = aid.sheet
        words += aid.words
    healed = Update(sheet) if career.is_dead(sheet) else career.rested(sheet, rest.days, tray, rest.care)
    sheet = healed.sheet
    words += healed.words
    spells = {each.name for each in sheet.gear() if not each.is_thing}
    back = [each for each in sheet.spent if (rest.days if each.name in spells else rest.restocks)]
    if back:
        sheet = replace(sheet, spent=tuple(each for each in sheet.spent if each not in back))
        words.append(f"{', '.join(each.name for each in back)} ready again")
    why = f"Rested {length_of(rest.days)}" if rest.days else "Tended"
    return Update(journal.noted(sheet, words, why), tuple(words))


def days_to_heal(career: Career[Any], sheet: Fighter, rest: Rest) -> int:
    """On average dice. If he would not heal within a year, the least rest that could help."""
    for days in range(career.rest_days, _YEAR, career.rest_days):
        if not career.wounds(rested(career, sheet, replace(rest, days=days), AverageTray()).sheet):
            return days
    return career.rest_days


def length_of(days: int) -> str:
    return counted(days, "day") if days % WEEK else counted(days // WEEK, "week")
