"""The keys under which a battle is stored. See `fight/stored.py`."""

from desktop_app.fight.stored import FIGHT, Stored, keys
from desktop_app.rulesets.army.state import Battle, Limit, PhaseRecord, Soldier

STORED = Stored(
    keys("roll close", befall="settle"),
    FIGHT
    | {
        Battle: keys("phases fought defeats"),
        Soldier: keys("shift danger", lots="records"),
        PhaseRecord: keys(
            "phase success danger save defeated limits result experience why_earned fate second_save "
            "second_limits dice damage hp_left status overruled",
            boons="modifiers",
        ),
        Limit: keys("result value terms"),
    },
)
