"""Days of rest, for a fighter of any ruleset."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.core.tray import Tray
from desktop_app.core.words import counted
from desktop_app.rulesets.careers import journal
from desktop_app.rulesets.careers.career import Career, Update


class Rest(Struct, frozen=True):
    days: int
    healer: Fighter | None = None  # gives first aid to the wounds that still wait for it
    care: int = 0  # see `Career.care_word`
    restocks: bool = True  # his shots are made up again


def rested(career: Career[Any], sheet: Fighter, rest: Rest, tray: Tray) -> Update[Any]:
    if not 0 <= rest.days <= limits.REST_DAYS:
        raise BadInput(f"a rest lasts from 0 to {limits.REST_DAYS:,} days")
    if career.is_dead(sheet):
        return Update(sheet)
    words: list[str] = []
    if rest.healer and career.needs_aid(sheet, 0):
        aid = career.first_aid(sheet, rest.healer, tray).patient
        sheet = aid.sheet
        words += aid.words
    healed = career.rested(sheet, rest.days, tray, rest.care)
    sheet = healed.sheet
    words += healed.words
    spells = {each.name for each in sheet.gear() if not each.is_thing}
    back = [each for each in sheet.spent if (rest.days if each.name in spells else rest.restocks)]
    if back:
        sheet = replace(sheet, spent=tuple(each for each in sheet.spent if each not in back))
        words.append(f"{', '.join(each.name for each in back)} ready again")
    why = f"Rested {length_of(rest.days)}" if rest.days else "Tended"
    return Update(journal.noted(sheet, words, why), tuple(words))


def length_of(days: int) -> str:
    return counted(days, "day") if days % 7 else counted(days // 7, "week")
