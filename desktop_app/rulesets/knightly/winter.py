"""A knight's winter: his checks are rolled, he trains, and his Glory gives him points."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from desktop_app.core.dice import Dice
from desktop_app.core.pronouns import about
from desktop_app.core.tray import AverageTray, Tray
from desktop_app.core.words import counted, listed
from desktop_app.rulesets.careers.career import Pick, Update
from desktop_app.rulesets.knightly import points, roles, skills
from desktop_app.rulesets.knightly.points import BEST_SKILL, BEST_STATISTIC, GOOD_SKILL
from desktop_app.rulesets.knightly.sheet import MOST_SKILL, MOST_STATISTIC, MOST_YEARS, KnightlyFighter, Skill

TRAINING = "Training"
GLORY_A_POINT = 1000
_GLORY_POINTS = 10  # in one winter; any more wait for the next
_D20, _SHARED = Dice(1, 20), Dice(1, 6, 1)


class _Gain(NamedTuple):
    name: str
    is_shared: bool = False  # it is the first of the skills that share the points of a die

    @property
    def words(self) -> str:
        return f"1d6+1 points on skills up to 15, {self.name} first" if self.is_shared else f"{self.name} +1"


def prospects(sheet: KnightlyFighter) -> tuple[bool, str]:
    checks = [name for name, each in skills.all_skills(sheet).items() if each.checked]
    due = len(_glory_labels(sheet))
    rolls = f"Checks to roll: {listed(checks)}." if checks else "No checks."
    glory = f"His Glory gives {counted(due, 'point')}."
    if not due:
        glory = f"A point for Glory comes at {sheet.glory_spent + GLORY_A_POINT:,}; he has {sheet.glory:,}."
    return bool(checks or due), f"{rolls} {about(sheet, glory)} Every winter brings training."


def picks(sheet: KnightlyFighter, tray: Tray) -> list[Pick]:
    sheet = _checks_rolled(sheet, tray).sheet
    found = []
    for label in (TRAINING, *_glory_labels(sheet)):
        if gains := _gains(sheet, label):
            found.append(Pick(label, tuple(gains)))
            # The next default allows for this one. No die is thrown for what he may not choose.
            sheet = _gained(sheet, next(iter(gains.values())), AverageTray())
    return found


def passed(sheet: KnightlyFighter, picked: Mapping[str, str], tray: Tray) -> Update[KnightlyFighter]:
    """What is not `picked`, or can no longer be, is chosen as his role would."""
    rolled = _checks_rolled(sheet, tray)
    sheet, words = points.allowed(sheet, rolled.sheet, "checks"), list(rolled.words)
    glory = _glory_labels(sheet)
    for label in (TRAINING, *glory):
        if gains := _gains(sheet, label):
            why = "training" if label == TRAINING else "Glory"
            after = _gained(sheet, gains.get(picked.get(label, "")) or next(iter(gains.values())), tray)
            old, new = skills.values(sheet), skills.values(after)
            words += [f"{name} {old[name]} → {new[name]} by {why}" for name in old if old[name] != new[name]]
            sheet = points.allowed(sheet, after, why)
    spent = sheet.glory_spent + GLORY_A_POINT * len(glory)
    return Update(replace(sheet, years=min(MOST_YEARS, sheet.years + 1), glory_spent=spent), tuple(words))


def _checks_rolled(sheet: KnightlyFighter, tray: Tray) -> Update[KnightlyFighter]:
    words = []
    for name, skill in skills.all_skills(sheet).items():
        if skill.checked:
            needs = f"over {skill.value}" if skill.value < 20 else "a 20"
            roll = tray.roll(f"Check of {name}: {needs}", _D20)
            value = min(MOST_SKILL, skill.value + (roll > skill.value or roll == 20))
            sheet = skills.with_skill(sheet, Skill(name, value))
            result = f"{skill.value} → {value} by" if value > skill.value else f"stays {value} after"
            words.append(f"{name} {result} a check ({roll})")
    return Update(replace(sheet, checks=()), tuple(words))


def _glory_labels(sheet: KnightlyFighter) -> list[str]:
    marks = range(sheet.glory_spent + GLORY_A_POINT, sheet.glory + 1, GLORY_A_POINT)
    return [f"Point for {mark:,} Glory" for mark in marks[:_GLORY_POINTS]]


def _gains(sheet: KnightlyFighter, label: str) -> dict[str, _Gain]:
    """What he may choose, by its words. The first is what his role would."""
    single = roles.skills_wanted(sheet, BEST_SKILL)
    statistics = roles.statistics_wanted(sheet, BEST_STATISTIC)
    if label == TRAINING:
        low = roles.skills_wanted(sheet, GOOD_SKILL)
        ways = [
            [_Gain(name) for name in single if name not in low],
            [_Gain(name, is_shared=True) for name in low],
            [_Gain(name) for name in statistics],
        ]
        turn = sheet.years % len(ways)  # left to himself, he takes each way in turn
        gains = [gain for way in ways[turn:] + ways[:turn] for gain in way]
    else:
        beyond = roles.skills_wanted(sheet, MOST_SKILL) + roles.statistics_wanted(sheet, MOST_STATISTIC)
        gains = [_Gain(name) for name in (*single, *statistics, *beyond)]
    return {gain.words: gain for gain in gains}


def _gained(sheet: KnightlyFighter, gain: _Gain, tray: Tray) -> KnightlyFighter:
    if gain.is_shared:
        return roles.shared(sheet, tray.roll("Points of training", _SHARED), GOOD_SKILL, gain.name)
    return skills.raised(sheet, gain.name)
