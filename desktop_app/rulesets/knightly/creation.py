"""Making a knight, and spending the points that he has left."""

from collections.abc import Iterator

from msgspec.structs import replace

from desktop_app.core.dice import Dice
from desktop_app.core.tray import AverageTray, Tray
from desktop_app.rulesets.careers.career import Armory, Recipe, Training, Trial, from_armory
from desktop_app.rulesets.knightly import points, roles, skills, winter
from desktop_app.rulesets.knightly.points import BEST_SKILL, BEST_STATISTIC, GOOD_SKILL, LEAST_STATISTIC
from desktop_app.rulesets.knightly.roles import BUILDS
from desktop_app.rulesets.knightly.sheet import (
    STATISTICS,
    Allowance,
    Armor,
    Horse,
    KnightlyFighter,
    Shield,
    Weapon,
)

BY_POINTS, BY_DICE = "60 points", "Dice"
YEARS_A_TIER = 3
_POINTS = 60
_SKILL_POINTS = 10
_GLORY_A_YEAR = 250
_WORTH_A_TIER = 25


def begin(recipe: Recipe, tray: Tray, armory: Armory) -> KnightlyFighter:
    build = BUILDS[recipe.role]
    if recipe.method == BY_DICE:
        statistics = {name: _rolled(name, tray) for name in STATISTICS}
        given = Allowance("statistics", "rolled", sum(statistics.values()))
    else:
        statistics = dict(zip(STATISTICS, build.statistics, strict=True))
        given = Allowance("statistics", "new knight", _POINTS)
    best = build.skills[0]
    sheet = KnightlyFighter(
        name="New knight",
        role=recipe.role,
        worth=_WORTH_A_TIER * recipe.tier,
        armor=from_armory(armory, "knightly-armor-chain", Armor),
        shield=from_armory(armory, "knightly-shield-shield", Shield),
        horse=from_armory(armory, "knightly-horse-charger", Horse),
        allowances=(given, Allowance("skills", "new knight", _SKILL_POINTS)),
    )
    weapons = (from_armory(armory, f"knightly-weapon-{each}", Weapon) for each in build.weapons)
    sheet = replace(sheet, weapons=tuple(each.taken_by(sheet) for each in weapons), **statistics)
    gifted = skills.raised(sheet, best, GOOD_SKILL - skills.values(sheet)[best])
    sheet = finished(points.allowed(sheet, gifted, "free raise of one skill"))
    for _ in range(YEARS_A_TIER * (recipe.tier - 1)):
        sheet = winter.passed(replace(sheet, glory=sheet.glory + _GLORY_A_YEAR), {}, AverageTray()).sheet
    return sheet


def _rolled(statistic: str, tray: Tray) -> int:
    dice = Dice(2, 6, 6) if statistic == "siz" else Dice(3, 6)
    return max(LEAST_STATISTIC, tray.roll(statistic.upper(), dice))


def finished(sheet: KnightlyFighter) -> KnightlyFighter:
    for _ in range(points.budgets(sheet)[0].left):
        if wanted := roles.statistics_wanted(sheet, BEST_STATISTIC):
            sheet = skills.raised(sheet, wanted[0])
    # His other skills cost nothing, so they would never use his points up.
    counted = replace(sheet, other_skills=())
    for most in (GOOD_SKILL,) if points.is_new(sheet) else (GOOD_SKILL, BEST_SKILL):
        while (left := points.budgets(counted)[1].left) > 0 and roles.skills_wanted(counted, most):
            counted = roles.shared(counted, left, most)
    return replace(counted, other_skills=sheet.other_skills)


def trainings(sheet: KnightlyFighter) -> Iterator[Training]:
    """One point, on each thing that tells in a fight."""
    is_being_made = points.is_new(sheet) and points.budgets(sheet)[1].left > 0
    trials = {each.skill_name: Trial.RANGE if each.shoots else Trial.DUEL for each in sheet.weapons}
    telling = {*trials, "Valorous", *(["Horsemanship"] if sheet.horse else [])}
    names = [
        n for n in roles.skills_wanted(sheet, GOOD_SKILL if is_being_made else BEST_SKILL) if n in telling
    ]
    names += [name for name in roles.statistics_wanted(sheet, BEST_STATISTIC) if name != "APP"]
    has = skills.values(sheet)
    for name in names:
        words = f"{name} {has[name]} → {has[name] + 1}"
        yield Training(words, 1, skills.raised(sheet, name), trials.get(name, Trial.DUEL))
