"""Placeholder."""

from collections.abc import Mapping
from typing import Any

from desktop_app.core.tray import Tray
from desktop_app.core.units import Units
from desktop_app.rulesets.careers.career import Armory, Award, Career, Recipe, Role, Update
from desktop_app.rulesets.knightly.sheet import KnightlyFighter, total


class KnightlyCareer(Career[KnightlyFighter]):
    roles = {"fighter": Role("", "")}
    tiers = {}
    methods = {}
    healing = ""

    def begin(self, recipe: Recipe, tray: Tray, armory: Armory) -> KnightlyFighter:
        return KnightlyFighter(name="New")

    def tier_of(self, sheet: KnightlyFighter) -> int:
        return 1

    def title(self, sheet: KnightlyFighter) -> str:
        return ""

    def gear_figures(self, sheet: KnightlyFighter, units: Units) -> dict[str, int | str]:
        return {}

    def health(self, sheet: KnightlyFighter) -> int:
        return sheet.siz + sheet.con

    def tracked(self, sheet: KnightlyFighter) -> dict[str, float]:
        return {}

    def award(self, state: Any, name: str) -> Award:
        return Award(0, "")

    def awarded(self, sheet: KnightlyFighter, amount: float) -> KnightlyFighter:
        return sheet

    def prospects(self, sheet: KnightlyFighter) -> tuple[bool, str]:
        return False, ""

    def advanced(
        self, sheet: KnightlyFighter, picked: Mapping[str, str], tray: Tray, armory: Armory
    ) -> Update[KnightlyFighter]:
        return Update(sheet)

    def wounds(self, sheet: KnightlyFighter) -> int:
        return total(sheet.injuries)
