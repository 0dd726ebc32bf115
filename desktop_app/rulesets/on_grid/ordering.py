"""How a ruleset on the grid offers, lists and assesses orders. It knows no kind of order: it asks each."""

from abc import abstractmethod
from collections.abc import Mapping
from math import dist
from typing import Any, TypeVar

from msgspec.structs import replace

from desktop_app.fight.order import Forecast, Order, Verb
from desktop_app.grid.events import Moved
from desktop_app.grid.order import GridOrder
from desktop_app.grid.refusals import why_malformed, why_not_there, why_stuck
from desktop_app.grid.standing_orders import ways_on
from desktop_app.grid.state import GridState
from desktop_app.grid.taking import rehearsal
from desktop_app.rulesets.ruleset import F, Ruleset

D = TypeVar("D", bound=GridState[Any])


class TakesOrders(Ruleset[F, D]):
    order_types: tuple[type[GridOrder], ...]
    order_hints: Mapping[type[GridOrder], str] = {}  # where a shared order works differently in this ruleset

    @abstractmethod
    def rehearse_move(self, trial: D, figure: Any, /) -> None:
        """Move him as his order says, with the ruleset's own step."""

    @abstractmethod
    def forecast_attack(self, trial: D, figure: Any, /) -> Forecast:
        """The blow or shot that his order would have him make from where he stands, if any."""

    def refusal(self, trial: D, figure: Any, /) -> str:
        """Why the ruleset refuses his order, whatever its kind; empty if it does not."""
        return ""

    def verb(self, state: D, figure: Any, kind: type[GridOrder], /) -> Verb:
        return Verb(kind, self.order_hints.get(kind, kind.hint), kind.aim, kind.may_walk)

    def verbs(self, state: D, name: str) -> tuple[Verb, ...]:
        figure = state.combatants[name]
        return tuple(self.verb(state, figure, kind) for kind in self.offered(state, figure))

    def options(self, state: D, name: str) -> list[Order]:
        """Every order that he may give, found from what his side sees so as to give no hidden foe away."""
        seen = state.seen_by(state.combatants[name].side)
        figure = seen.combatants[name]
        found: list[Order] = []
        others = [index for index in range(len(figure.weapon_names())) if index != figure.weapon]
        for kind in self.offered(seen, figure):
            for order in kind.candidates(seen, figure):
                found.append(order)
                if order.targets and (order.strikes or order.shoots):
                    found += [replace(order, weapon=index) for index in others]
        return [order for order in found if not self.assess(state, name, order).refusal]

    def carry_on(self, state: D, name: str, order: Order) -> Order | None:
        ways = ways_on(state, state.combatants[name], order) if isinstance(order, GridOrder) else ()
        return next((each for each in ways if not self.assess(state, name, each).refusal), None)

    def assess(self, state: D, name: str, order: Order) -> Forecast:
        """Forecast or refuse an order, by rehearsing it with the real steps on a copy of the fight."""
        if not isinstance(order, GridOrder) or type(order) not in self.order_types:
            return Forecast(refusal=f"there is no order “{order.label}” in {self.name}")
        before = state.combatants[name]
        if refusal := why_malformed(state, before, order, self.verb(state, before, type(order))):
            return Forecast(refusal=refusal)
        trial = rehearsal(state, name, order)
        figure = trial.combatants[name]
        if refusal := (
            trial.why_not_wield(figure, figure.in_hand)
            or why_stuck(trial, figure)
            or order.refusal(trial, figure)
            or why_not_there(trial, figure)
            or self.refusal(trial, figure)
        ):
            return Forecast(refusal=refusal)
        acts_first = (order.from_afar or order.flees) and not trial.takes_turns
        if not acts_first:
            self.rehearse_move(trial, figure)
        if refusal := order.refusal_there(trial, figure):
            return Forecast(refusal=refusal)
        if order.weapon is not None and before.has_put_away(order.weapon):
            when = ", once he has the initiative" if state.waits_for_turn(before) else ""
            found = Forecast(
                note=f"taking back his {before.weapon_at(order.weapon).name} costs an attack{when}"
            )
        else:
            found = self.forecast(trial, figure)
        if acts_first:
            self.rehearse_move(trial, figure)
        path = tuple(at for event in trial.events if isinstance(event, Moved) for at in event.path[1:])
        if order.makes_for and order.to and (left := round(dist(figure.at, order.to))):
            rest = f"he goes on next {self.segment_word}, with {left}' left"
            found = replace(found, note="; ".join(filter(None, (found.note, rest))))
        return replace(found, path=path, facing=figure.facing)

    def forecast(self, trial: D, figure: Any, /) -> Forecast:
        order: GridOrder = figure.order
        if figure.acted and (order.strikes or order.from_afar):
            return Forecast(
                note="he runs, and makes no attack" if figure.running else "turning costs his attack"
            )
        return order.forecast(trial, figure, self.forecast_attack(trial, figure))

    def offered(self, state: D, figure: Any) -> list[type[GridOrder]]:
        return [kind for kind in self.order_types if kind.is_offered(state, figure)]
