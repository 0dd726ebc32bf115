"""Turning what the user points at into the selected fighter's order."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.order import Forecast, Order, Verb
from desktop_app.ui.encounter.play import Play

_AT_FOES = ("foe", "foes")


class Ordering(QObject):
    """With no verb in hand, pointing at a foe means to attack or shoot him, and at the ground to go there."""

    changed = Signal()
    aiming = Signal(Verb)  # a verb has been taken up, and needs pointing

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._play = play
        self.verbs: tuple[Verb, ...] = ()
        self.verb: Verb | None = None  # in hand
        self.walk: Point | None = None  # where he is to walk first
        self.considered: Order | None = None  # pointed at or refused, and not given
        self._forecasts: dict[Order, Forecast] = {}
        play.changed.connect(self._start_afresh)
        play.selection_changed.connect(self._start_afresh)
        self._start_afresh()

    @property
    def name(self) -> str:
        """Whose order is being made, if anybody's."""
        return self._play.selected if self._play.selected in self._play.awaited.orders else ""

    @property
    def order(self) -> Order:
        return self._play.awaited.orders[self.name]

    @property
    def shown(self) -> Order:
        return self.considered or self.order

    def forecast(self, order: Order) -> Forecast:
        if order not in self._forecasts:
            self._forecasts[order] = self._play.ruleset.assess(self._play.state, self.name, order)
        return self._forecasts[order]

    def select_next(self, step: int = 1) -> None:
        if names := list(self._play.awaited.orders):
            self._play.select(names[(names.index(self.name) + step) % len(names)] if self.name else names[0])

    def take_up(self, verb: Verb) -> None:
        refused = verb.aim == "nothing" and not self.give(self._fresh(verb))
        self.verb = verb if verb.aim != "nothing" or verb.may_walk else None
        self.walk, self.considered = None, self.considered if refused else None
        self.changed.emit()
        if verb.aim != "nothing":
            self.aiming.emit(verb)

    def put_down(self) -> None:
        self.verb = self.walk = self.considered = None
        self.changed.emit()

    def consider(self, at: Point | None, whom: str, adding: bool = False) -> None:
        if (order := self._meant(at, whom, adding)) != self.considered:
            self.considered = order
            self.changed.emit()

    def point(self, at: Point | None, whom: str, adding: bool = False) -> bool:
        """False if this means no order, as with a friend when no verb is in hand."""
        if at and not whom and self.verb and self.verb.may_walk and self.verb.aim != "nothing":
            self.walk = at
            self.changed.emit()
            return True
        if order := self._meant(at, whom, adding):
            self.give(order)
        return order is not None

    def alter(self, **values: Any) -> None:
        """Change his weapon, what he drops and so on. If that rules out the order, he stays where he is."""
        order = replace(self.order, reason="", **values)
        if "weapon" in values and self.forecast(self.order).shares:
            order = replace(order, amounts=())  # he has another skill to divide
        still = replace(self._still(), **values)
        self.give(still if self.forecast(order).refusal and not self.forecast(still).refusal else order)

    def turn(self, facing: Facing | None) -> None:
        """Unless he has been given something else to do, he turns on the spot."""
        given = self.name in self._play.awaited.given
        self.give(replace(self.order if given else self._still(), facing=facing))

    def give(self, order: Order | None) -> bool:
        """None goes back to the suggestion."""
        if order and self.forecast(order).refusal:
            self.considered = order
            self.changed.emit()
            return False
        return self._play.attempt(lambda: self._play.session.order(self.name, order))

    def _start_afresh(self) -> None:
        self._forecasts = {}
        self.verbs = self._play.ruleset.verbs(self._play.state, self.name) if self.name else ()
        self.put_down()

    def _fresh(self, verb: Verb, targets: tuple[str, ...] = (), to: Point | None = None) -> Order:
        now = self.order
        # A weapon that was only suggested goes with the suggested order: a sword is no use for Shoot.
        keeps_weapon = verb.kind is type(now) or self.name in self._play.awaited.given
        order = verb.kind(
            targets, to, weapon=now.weapon if keeps_weapon else None, drop=now.drop, yields=now.yields
        )
        # A spell that is aimed elsewhere is still the same spell.
        same = verb.kind is type(now) and not any(each.per_target for each in now.needs)
        if verb.called:
            return replace(order, called=verb.called)
        return replace(order, amounts=now.amounts, called=now.called) if same else order

    def _still(self) -> Order:
        return self._fresh(next(verb for verb in self.verbs if verb.aim == "nothing"))

    def _meant(self, at: Point | None, whom: str, adding: bool) -> Order | None:
        if not self.name:
            return None
        everybody, verb = self._play.state.combatants, self.verb
        if verb and verb.aim in ("place", "nothing"):
            return self._fresh(verb, to=at) if at else None
        if verb and verb.aim == "friend" and whom:
            return self._at(whom, adding)
        if whom and whom != self.name and (verb or everybody[whom].side != everybody[self.name].side):
            return self._at(whom, adding)
        walks = [each for each in self.verbs if each.aim == "place"]
        return self._fresh(walks[0], to=at) if at and walks and not whom and not verb else None

    def _at(self, whom: str, adding: bool) -> Order | None:
        now = self.order
        same = [verb for verb in self.verbs if verb.gives(now) and verb.aim in _AT_FOES]
        if adding and same and self.verb in (None, same[0]):
            return replace(now, targets=tuple(dict.fromkeys((*now.targets, whom))), reason="")
        if self.verb:
            return self._fresh(self.verb, (whom,), self.walk)
        # Best is what he was about to do; next, whatever he can do from where he stands, such as shooting.
        orders = [
            self._fresh(verb, (whom,))
            for verb in same + [v for v in self.verbs if v.aim in _AT_FOES and not v.called]
        ]
        for order in orders:
            found = self.forecast(order)
            if not found.refusal and (type(order) is type(now) or (found.prospects and not found.path)):
                return order
        return orders[0] if orders else None
