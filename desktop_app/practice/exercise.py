"""A fight that puts a question to the learner. It is never stored, and only his own answer moves it on."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.answers import STANDING, ChoicePrompt, OrdersPrompt, RollsPrompt
from desktop_app.fight.engine import Engine
from desktop_app.fight.history import History, Node
from desktop_app.fight.order import Order
from desktop_app.fight.overrides import Override
from desktop_app.fight.questions import Orders
from desktop_app.fight.session import Session
from desktop_app.grid.order import Wait
from desktop_app.grid.orders import HOLD

_BY_HAND = "this is played by hand, a step at a time"
_TYPE_IT = "type the number yourself, and press Enter"


class NotYet(BadInput):
    """An answer that does not pass. Nothing has changed, so he may try again."""


class Exercise(Session[Any]):
    is_done = False

    def __init__(self, engine: Engine[Any], history: History) -> None:
        super().__init__(engine, history)
        self._has_ordered = False  # since orders were last given

    def proceed(self) -> None:
        self._check_open()
        if isinstance(self.prompt, ChoicePrompt):
            raise NotYet("pick one of the buttons under the map, or press its number")
        if isinstance(self.prompt, RollsPrompt):
            raise NotYet(_TYPE_IT)
        if isinstance(self.prompt, OrdersPrompt) and not self._has_ordered:
            raise NotYet("give an order first: click a foe, the ground, or one of the buttons under the map")
        super().proceed()
        self._has_ordered = False

    def order_all(self, orders: Mapping[str, Order | None]) -> None:
        self._check_open()
        super().order_all(orders)
        self._has_ordered = any(orders.values())

    def choose(self, key: str) -> None:
        self._check_open()
        super().choose(key)

    def roll(self, shown: dict[int, int | None]) -> None:
        self._check_open()
        if None in shown.values():
            raise NotYet(_TYPE_IT)
        super().roll(shown)

    def finish_segment(self) -> None:
        raise NotYet(_BY_HAND)

    def choose_always(self, key: str) -> None:
        raise NotYet(_BY_HAND)

    def overrule(self, override: Override) -> None:
        raise NotYet("the game master stays out of lessons and puzzles")

    def correct(self, index: int, value: int) -> None:
        raise NotYet("the dice are set, and cannot be corrected")

    def _think(self, state: Any, question: Orders, defers: bool) -> dict[str, Order]:
        """The learner's fighter waits, or several hold, until ordered: a suggestion would be an answer."""
        own = [name for name in question.actors if state.combatants[name].player]
        return super()._think(state, question, defers) | dict.fromkeys(own, HOLD if len(own) > 1 else Wait())

    def _extend(self, parent: Node, drafts: list[Node]) -> None:
        """No order stands into the next segment, for the same reason."""
        pools = (tuple(each for each in node.pool if each.purpose != STANDING) for node in drafts)
        super()._extend(parent, [replace(node, pool=pool) for node, pool in zip(drafts, pools, strict=True)])

    def _move(self, node: Node | None) -> None:
        raise NotYet(_BY_HAND)

    def _check_open(self) -> None:
        if self.is_done:
            raise NotYet("that is all there is to do here")
