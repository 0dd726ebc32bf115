"""The keys under which a fight on the grid is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import FIGHT, Keys, keys
from desktop_app.grid.figure import Figure
from desktop_app.grid.state import GridState

GRID: dict[type, Keys] = FIGHT | {
    GridState: keys("map revealed surprised last_wound last_deed"),
    Figure: keys(
        "order at facing width prone hidden unaware rides rider "
        "weapon put_away shots ready_at acted running met"
    ),
}
