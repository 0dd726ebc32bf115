"""The keys under which a battle is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import FIGHT, Stored, keys
from desktop_app.rulesets.army.state import Battle, Limit, Lot, Soldier

STORED = Stored(
    keys("roll befall close"),
    FIGHT
    | {
        Battle: keys("phases fought defeats"),
        Soldier: keys("shift danger lots"),
        Lot: keys(
            "phase success danger save defeated boons limits result experience why_earned fate second_save "
            "second_limits dice damage hp_left status overruled"
        ),
        Limit: keys("result value terms"),
    },
)
