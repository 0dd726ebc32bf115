"""The keys under which an Old School or Dexterity Count fight is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import Stored, keys
from desktop_app.grid.stored import GRID
from desktop_app.rulesets.oldschool.state import Beat, Enchantment, SchoolState, Soldier

STORED = Stored(
    keys("orders turn ruling", stock="end", line_up="line up"),
    GRID
    | {
        SchoolState: keys("beats lined_up"),
        Soldier: keys("dexterity breaths moved shaken enchantments"),
        Enchantment: keys("name effect until"),
        Beat: keys("actor what count first index kept"),
    },
)
