"""Old School and Dexterity Count, as the rest of the app sees them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from desktop_app.core.profile import Profile, Table
from desktop_app.core.score import number
from desktop_app.core.sheet import Gear
from desktop_app.core.units import Units
from desktop_app.fight.encounter import Entrant
from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Cue, Forecast, Verb
from desktop_app.fight.state import Status
from desktop_app.grid.events import GRID_EVENTS
from desktop_app.grid.orders import take_orders
from desktop_app.grid.reference import grid_reference
from desktop_app.rulesets.oldschool import aids, count, forecast, orders, recruit, rounds
from desktop_app.rulesets.oldschool.events import SCHOOL_EVENTS
from desktop_app.rulesets.oldschool.house_rules import CountRules, SchoolRules
from desktop_app.rulesets.oldschool.profile import figures, profile
from desktop_app.rulesets.oldschool.sheet import Armor, SchoolFighter, Shield, Weapon
from desktop_app.rulesets.oldschool.state import CountState, SchoolState, Soldier
from desktop_app.rulesets.oldschool.stored import STORED
from desktop_app.rulesets.oldschool.tactics import Brawler, Duellist, Hold
from desktop_app.rulesets.oldschool.veteran import Veteran
from desktop_app.rulesets.on_grid import GridRuleset

TACTICS = {"hold": Hold(), "brawler": Brawler(), "duellist": Duellist(), "veteran": Veteran()}


class OldSchool(GridRuleset[SchoolFighter, SchoolState]):
    id = "oldschool"
    name = "Old School"
    segment_word = "round"
    succeeds = "or more"
    countdown = "Order of play"
    sheet_type = SchoolFighter
    gear_types = (Weapon, Armor, Shield)
    house_rules_type: type[SchoolRules] = SchoolRules
    tacticians = TACTICS
    tactics = {name: each.summary for name, each in TACTICS.items()}
    state_type: type[SchoolState] = SchoolState
    stored = STORED
    event_types = GRID_EVENTS + SCHOOL_EVENTS
    steps = rounds.STEPS
    round = rounds.ROUND

    # Sheets

    def profile(self, sheet: SchoolFighter, units: Units = Units.METRIC, rules: Any = None) -> Profile:
        return profile(sheet, rules or self.house_rules_type())

    def figures(self, sheet: SchoolFighter) -> dict[str, Any]:
        return figures(sheet, self.house_rules_type())

    def vary(self, sheet: SchoolFighter, random: Random) -> SchoolFighter:
        return recruit.vary(sheet, random)

    def generate(self, random: Random, armory: Sequence[Gear]) -> SchoolFighter:
        return recruit.recruit(random, armory)

    def shoots(self, sheet: SchoolFighter) -> bool:
        return not sheet.arms[0].strikes

    # Fights

    def combatant(self, sheet: SchoolFighter, entrant: Entrant) -> Soldier:
        return Soldier(sheet=sheet, dexterity=sheet.dexterity, **self.placed(entrant))

    def mend_figure(self, state: SchoolState, soldier: Soldier) -> None:
        if soldier.fighting and soldier.hp <= 0:
            soldier.status = Status.DOWN

    def mend(self, state: SchoolState, name: str) -> None:
        super().mend(state, name)
        state.strike_off()

    def verbs(self, state: SchoolState, name: str) -> tuple[Verb, ...]:
        return orders.verbs(state, state.combatants[name])

    def assess(self, state: SchoolState, name: str, order: Order) -> Forecast:
        return forecast.assess(state, name, order)

    def upcoming(self, state: SchoolState, orders: Mapping[str, Order]) -> tuple[Cue, ...]:
        """Those whose orders are not known are taken to be brawlers, so that it gives no plan away."""
        known, now = all(each.dexterity for each in state.fighting()), len(state.due())
        if state.lined_up < state.segment and known and not state.outcome:
            state = state.copy()
            others = [s for s in state.fighting() if s.name not in orders and not state.is_surprised(s)]
            take_orders(state, TACTICS["brawler"].orders(state, others) | dict(orders))
            self.steps["line up"](state)
        return tuple(Cue(beat.when, beat.actor, beat.what, i < now) for i, beat in enumerate(state.beats))

    def standing(self, state: SchoolState, name: str) -> list[str]:
        soldier = state.combatants[name]
        words = super().standing(state, name)
        if soldier.fighting:
            words.append(f"AC {number(state.armor_class(soldier).value)}")
            words += [f"dexterity {state.dexterity(soldier)}"] * bool(soldier.dexterity)
            left, breaths = soldier.shots_left(soldier.in_hand), soldier.breaths_left
            if soldier.in_hand.range_ft and left is not None:
                words.append(f"{left} shot{'s' * (left != 1)} left")
            words += [f"{breaths} breath{'s' * (breaths != 1)} left"] * bool(soldier.sheet.breath)
        return words

    def condition(self, state: SchoolState, name: str) -> dict[str, Any]:
        soldier = state.combatants[name]
        kept = {"shots": soldier.shots, "breaths": soldier.breaths, "dexterity": soldier.dexterity}
        return super().condition(state, name) | kept

    def current_profile(self, state: SchoolState, name: str, units: Units = Units.METRIC) -> Profile:
        soldier = state.combatants[name]
        return profile(replace(soldier.sheet, dexterity=soldier.dexterity), state.rules)

    def matchups(self, state: SchoolState) -> tuple[Table, ...]:
        return aids.matchups(state)

    def reference(self, rules: Any) -> tuple[tuple[str, str], ...]:
        return aids.round_reference() + aids.common_reference(rules) + grid_reference(rules)


class DexterityCount(OldSchool):
    id = "count"
    name = "Dexterity Count"
    segment_word = "turn"
    countdown = "The count"
    house_rules_type = CountRules
    state_type = CountState
    steps = count.STEPS

    def reference(self, rules: Any) -> tuple[tuple[str, str], ...]:
        return aids.count_reference(rules) + aids.common_reference(rules) + grid_reference(rules)
