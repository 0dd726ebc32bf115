"""The keys under which a Knightly fight is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import Stored, keys
from desktop_app.grid.stored import GRID
from desktop_app.rulesets.knightly.state import Knight, KnightlyState

STORED = Stored(
    keys(
        "orders shots movement melee berserk pass",
        stock="end",
        reckoning="glory",
        parting_blows="parting blows",
        first_aid="first aid",
    ),
    GRID
    | {
        KnightlyState: keys("dropped aid_in_fight tended passes_run"),
        Knight: keys(
            "horsed horse_at injuries needs_chirurgery old_injuries shocks lost glory beaten_by counted "
            "charging exerted checks lances_broken"
        ),
    },
)
