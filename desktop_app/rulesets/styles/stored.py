"""The keys under which a Five Styles fight is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import Stored, keys
from desktop_app.grid.pushback import Shove
from desktop_app.grid.stored import GRID
from desktop_app.rulesets.styles.state import Bout, StylesState, Warrior

STORED = Stored(
    keys(
        "orders shots movement charges engage bout pushes melee", stock="end", parting_blows="parting blows"
    ),
    GRID
    | {
        StylesState: keys("bouts dropped shoves followers volleys pins"),
        Warrior: keys(
            "grapple disarm fresh_wounds fresh_grapple was_prone burden charging last_targets owner"
        ),
        Bout: keys("close lone others holder fought"),
        Shove: keys("actor target way feet"),
    },
)
