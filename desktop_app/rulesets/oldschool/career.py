"""Placeholder."""

from collections.abc import Mapping
from typing import Any

from desktop_app.core.tray import Tray
from desktop_app.core.units import Units
from desktop_app.rulesets.careers.career import Armory, Award, Career, Recipe, Role, Update
from desktop_app.rulesets.oldschool.sheet import SchoolFighter


class SchoolCareer(Career[SchoolFighter]):
    roles = {"fighter": Role("", "")}
    tiers = {}
    methods = {}
    healing = ""

    def begin(self, recipe: Recipe, tray: Tray, armory: Armory) -> SchoolFighter:
        return SchoolFighter(name="New")

    def tier_of(self, sheet: SchoolFighter) -> int:
        return 1

    def title(self, sheet: SchoolFighter) -> str:
        return ""

    def gear_figures(self, sheet: SchoolFighter, units: Units) -> dict[str, int | str]:
        return {}

    def health(self, sheet: SchoolFighter) -> int:
        return sheet.hp

    def tracked(self, sheet: SchoolFighter) -> dict[str, float]:
        return {}

    def award(self, state: Any, name: str) -> Award:
        return Award(0, "")

    def awarded(self, sheet: SchoolFighter, amount: float) -> SchoolFighter:
        return sheet

    def prospects(self, sheet: SchoolFighter) -> tuple[bool, str]:
        return False, ""

    def advanced(
        self, sheet: SchoolFighter, picked: Mapping[str, str], tray: Tray, armory: Armory
    ) -> Update[SchoolFighter]:
        return Update(sheet)
