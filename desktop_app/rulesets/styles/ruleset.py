"""Five Styles, as the rest of the app sees it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from msgspec.structs import asdict, replace

from desktop_app.core.profile import Profile, Table
from desktop_app.core.sheet import Gear
from desktop_app.core.units import Units
from desktop_app.fight.chances import Chances, Stakes
from desktop_app.fight.encounter import Entrant, Setup
from desktop_app.fight.questions import Choice, Order
from desktop_app.fight.rules import Forecast, Verb
from desktop_app.fight.state import Status
from desktop_app.grid.events import GRID_EVENTS
from desktop_app.grid.reference import grid_reference
from desktop_app.rulesets.on_grid import GridRuleset
from desktop_app.rulesets.styles import aids, forecast, loadout, orders, segment
from desktop_app.rulesets.styles.bouts import alone_together
from desktop_app.rulesets.styles.duellist import Duellist
from desktop_app.rulesets.styles.events import STYLES_EVENTS
from desktop_app.rulesets.styles.house_rules import DEFAULT_RULES, StylesRules
from desktop_app.rulesets.styles.profile import figures, profile
from desktop_app.rulesets.styles.recruit import recruit
from desktop_app.rulesets.styles.sheet import Armor, Shield, Skills, StylesFighter, Weapon
from desktop_app.rulesets.styles.solver.odds import exact_odds, stakes
from desktop_app.rulesets.styles.solver.scope import PERFECT
from desktop_app.rulesets.styles.state import Bout, StylesState, Warrior
from desktop_app.rulesets.styles.stored import STORED
from desktop_app.rulesets.styles.tactics import Brawler, Hold
from desktop_app.rulesets.styles.veteran.single import stakes_against_a_veteran
from desktop_app.rulesets.styles.veteran.tactics import Veteran
from desktop_app.rulesets.swaps import Hint

TACTICS: dict[str, Hold | Veteran] = {
    "hold": Hold(),
    "brawler": Brawler(),
    "duellist": Duellist(),
    "veteran": Veteran(),
}


class FiveStyles(GridRuleset[StylesFighter, StylesState]):
    id = "styles"
    name = "Five Styles"
    sheet_type = StylesFighter
    gear_types = (Weapon, Armor, Shield)
    house_rules_type = StylesRules
    tacticians = TACTICS
    tactics = {name: each.summary for name, each in TACTICS.items()}
    solved_tactics = PERFECT
    state_type = StylesState
    stored = STORED
    event_types = GRID_EVENTS + STYLES_EVENTS
    steps = segment.STEPS
    round = segment.ROUND

    # Sheets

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

    def generate(self, random: Random, armory: Sequence[Gear]) -> StylesFighter:
        return recruit(random, armory)

    def hints(
        self, sheet: StylesFighter, armory: Iterable[Gear] = (), units: Units = Units.METRIC
    ) -> list[Hint]:
        return loadout.hints(sheet, armory, units, DEFAULT_RULES)

    def shoots(self, sheet: StylesFighter) -> bool:
        return bool(sheet.weapons) and sheet.weapons[0].combat is None

    # Fights

    def combatant(self, sheet: StylesFighter, entrant: Entrant) -> Warrior:
        return Warrior(sheet=sheet, **self.placed(entrant))

    def begin(self, setup: Setup[StylesFighter]) -> StylesState:
        state = super().begin(setup)
        if setup.encounter.duel and len(fighting := state.fighting()) == 2:
            one, other = fighting
            if one.side != other.side and alone_together(state, one, other):
                state.add_bout(Bout(False, one.name, (other.name,)))
        return state

    def mend_figure(self, state: StylesState, warrior: Warrior) -> None:
        if warrior.fighting and warrior.hurt >= warrior.health:
            warrior.status = Status.DOWN

    def mend(self, state: StylesState, name: str) -> None:
        warrior = state.combatants.get(name)
        super().mend(state, name)
        bout = state.bout_of.get(name)
        if bout and not (warrior and warrior.fighting and _still_in(state, warrior, bout.against(name))):
            state.leave_bout(name)
        for each in state.combatants.values():
            if each.rider or each.burden:
                state.rearm(each)
        if warrior and not state.agenda:
            warrior.was_prone = warrior.prone

    def verbs(self, state: StylesState, name: str) -> tuple[Verb, ...]:
        return orders.verbs(state, state.combatants[name])

    def assess(self, state: StylesState, name: str, order: Order) -> Forecast:
        return forecast.assess(state, name, order)

    def exact_odds(self, state: StylesState) -> Chances:
        return exact_odds(self, state)

    def stakes(self, state: StylesState, choice: Choice) -> Stakes | None:
        return stakes_against_a_veteran(state, choice) or stakes(state, choice)

    def standing(self, state: StylesState, name: str) -> list[str]:
        warrior, bout = state.combatants[name], state.bout_of.get(name)
        words = super().standing(state, name)
        if bout:
            foes = ", ".join(bout.against(name))
            words.append(f"in close combat with {foes}" if bout.close else f"duels {foes}")
            words += ["has the initiative"] * (bout.holder == name)
        if warrior.fighting and warrior.in_hand.missile:
            left = warrior.shots_left(warrior.in_hand)
            words += [f"{left} {'shot' if left == 1 else 'shots'} left"] * (left is not None)
            words += [f"ready in segment {warrior.ready_at}"] * (warrior.ready_at > state.segment)
        return words

    def condition(self, state: StylesState, name: str) -> dict[str, Any]:
        return super().condition(state, name) | {"shots": state.combatants[name].shots}

    def current_profile(self, state: StylesState, name: str, units: Units = Units.METRIC) -> Profile:
        warrior = state.combatants[name]
        return profile(warrior.sheet, state.rules, units, warrior.burden)

    def matchups(self, state: StylesState) -> tuple[Table, ...]:
        return aids.matchups(state)

    def reference(self, rules: Any) -> tuple[tuple[str, str], ...]:
        return aids.reference(rules) + grid_reference(rules)


def _still_in(state: StylesState, warrior: Warrior, foes: tuple[str, ...]) -> bool:
    """The game master may have changed his side, or moved him out of a close combat."""
    others = [state.combatants[name] for name in foes]
    if any(other.side == warrior.side for other in others):
        return False
    near = (state.reaches(warrior, other) or state.reaches(other, warrior) for other in others)
    return not state.in_close(warrior) or any(near)
