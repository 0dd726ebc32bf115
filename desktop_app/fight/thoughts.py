"""The computer's orders, worked out once for each state in which they are asked for."""

from collections import defaultdict

from desktop_app.fight.answers import ThinkingPrompt
from desktop_app.fight.order import Order


class Thoughts:
    """Tactics keep nothing and never roll, so equal states have equal orders."""

    def __init__(self) -> None:
        self._by_segment: dict[int, list[tuple[ThinkingPrompt, dict[str, Order]]]] = defaultdict(list)

    def recall(self, asked: ThinkingPrompt) -> dict[str, Order] | None:
        return next((orders for each, orders in self._by_segment[asked.state.segment] if each == asked), None)

    def keep(self, asked: ThinkingPrompt, orders: dict[str, Order]) -> dict[str, Order]:
        self._by_segment[asked.state.segment].append((asked, orders))
        return orders
