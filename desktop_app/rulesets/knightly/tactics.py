"""What Knightly adds to the plain ways of fighting."""

from desktop_app.grid.blows import open_to
from desktop_app.grid.order import GridOrder
from desktop_app.grid.orders import Stand
from desktop_app.rulesets.knightly.arms import PickUp, sword_near
from desktop_app.rulesets.knightly.state import Knight, KnightlyState
from desktop_app.rulesets.on_grid.tactics import Habits, usable_weapons


class KnightlyHabits(Habits):
    def duty(self, state: KnightlyState, knight: Knight, may_move: bool) -> GridOrder | None:
        """Get up if he is down. One who stands fast fights from the ground while a foe is in reach."""
        return Stand() if knight.prone and (may_move or not open_to(state, knight)) else None

    def armed(self, state: KnightlyState, knight: Knight, order: GridOrder) -> GridOrder:
        """The order, with a usable weapon drawn. With nothing to draw, he picks up his sword instead."""
        if not usable_weapons(state, knight) and sword_near(state, knight) is not None:
            return PickUp()
        return super().armed(state, knight, order)
