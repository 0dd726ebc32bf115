"""The lessons. Each is data: a set-up, the foes' orders, set dice, and steps that the learner plays."""

from functools import cache
from typing import Any

from msgspec import json
from msgspec.structs import replace

import resources
from desktop_app.core.sheet import Fighter, Record
from desktop_app.fight.encounter import Encounter, Setup
from desktop_app.library.fights.examples import Turn
from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.registry import ruleset_named


class Step(Record, frozen=True, kw_only=True):
    """With `options` it is a question. Otherwise he plays, and is judged by what the log then tells."""

    task: str
    hint: str
    taught: str
    options: tuple[str, ...] = ()
    tells: tuple[str, ...]  # the right option; or phrases that must all come
    never: tuple[str, ...] = ()  # phrases that must not
    wrong: dict[str, str] = {}  # why not, by a phrase that the wrong answer brings
    otherwise: str  # why not, for any other
    drops: bool = False  # he may drop things
    figures: str = ""  # whose tables are opened for it


class Lesson(Record, frozen=True, kw_only=True):
    id: str
    title: str
    summary: str
    encounter: Encounter  # among the shipped fighters
    segments: tuple[Turn, ...]
    skips: int = 0  # so many segments have been played when he takes over
    steps: tuple[Step, ...]
    quotes: tuple[str, ...]  # the engine's own words for every number that the steps give; a test compares

    @property
    def setup(self) -> Setup[Any]:
        ruleset = ruleset_named(self.encounter.ruleset)
        named = {each.fighter for each in self.encounter.combatants}
        sheets: list[Fighter] = [each for each in archetypes(ruleset.sheet_ruleset) if each.name in named]
        return Setup(tuple(sheets), replace(self.encounter, name=self.title))


@cache
def lessons() -> tuple[Lesson, ...]:
    files = sorted((resources.FOLDER / "lessons").glob("*.json"))
    return tuple(json.decode(file.read_bytes(), type=Lesson) for file in files)


def after(lesson: Lesson) -> Lesson | None:
    return next(iter(lessons()[lessons().index(lesson) + 1 :]), None)
