"""Five Styles, as the rest of the app sees it."""

from random import Random
from typing import Any

from msgspec.structs import asdict, replace

from desktop_app.core.profile import Profile
from desktop_app.core.units import Units
from desktop_app.rulesets.ruleset import Ruleset
from desktop_app.rulesets.styles.house_rules import DEFAULT_RULES, StylesRules
from desktop_app.rulesets.styles.profile import figures, profile
from desktop_app.rulesets.styles.sheet import Armor, Shield, Skills, StylesFighter, Weapon


class FiveStyles(Ruleset[StylesFighter, Any]):
    id = "styles"
    name = "Five Styles"
    sheet_type = StylesFighter
    gear_types = (Weapon, Armor, Shield)
    house_rules_type = StylesRules

    def profile(self, sheet: StylesFighter, units: Units = Units.METRIC, rules: Any = None) -> Profile:
        return profile(sheet, rules or DEFAULT_RULES, units)

    def figures(self, sheet: StylesFighter) -> dict[str, Any]:
        return figures(sheet, DEFAULT_RULES)

    def vary(self, sheet: StylesFighter, random: Random) -> StylesFighter:
        def near(value: int, least: int, most: int) -> int:
            return max(least, min(most, value + random.randint(-1, 1) + random.randint(-1, 1)))

        # Armor skill stays, so that his armor still suits him; so does a skill that he never learned.
        skills = {k: near(v, 0, 99) if v and k != "armor" else v for k, v in asdict(sheet.skills).items()}
        strength, health = near(sheet.strength, 1, 60), near(sheet.health, 1, 200)
        return replace(sheet, strength=strength, health=health, skills=Skills(**skills))


FiveStyles.__abstractmethods__ = frozenset()
