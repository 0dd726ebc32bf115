"""Placeholder."""

from collections.abc import Mapping
from typing import Any

from desktop_app.core.tray import Tray
from desktop_app.core.units import Units
from desktop_app.rulesets.careers.career import Armory, Award, Career, Recipe, Role, Update
from desktop_app.rulesets.styles.sheet import StylesFighter


class StylesCareer(Career[StylesFighter]):
    roles = {"fighter": Role("", "")}
    tiers = {}
    methods = {}
    healing = ""

    def begin(self, recipe: Recipe, tray: Tray, armory: Armory) -> StylesFighter:
        return StylesFighter(name="New")

    def tier_of(self, sheet: StylesFighter) -> int:
        return 1

    def title(self, sheet: StylesFighter) -> str:
        return ""

    def gear_figures(self, sheet: StylesFighter, units: Units) -> dict[str, int | str]:
        return {}

    def health(self, sheet: StylesFighter) -> int:
        return sheet.health

    def tracked(self, sheet: StylesFighter) -> dict[str, float]:
        return {}

    def award(self, state: Any, name: str) -> Award:
        return Award(0, "")

    def awarded(self, sheet: StylesFighter, amount: float) -> StylesFighter:
        return sheet

    def prospects(self, sheet: StylesFighter) -> tuple[bool, str]:
        return False, ""

    def advanced(
        self, sheet: StylesFighter, picked: Mapping[str, str], tray: Tray, armory: Armory
    ) -> Update[StylesFighter]:
        return Update(sheet)
