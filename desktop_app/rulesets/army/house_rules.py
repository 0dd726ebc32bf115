"""How a battle is planned, and the Army Combat numbers that a table might play differently."""

from typing import Annotated

from desktop_app.core.dice import parse_dice
from desktop_app.core.settings import Origin, setting
from desktop_app.core.sheet import Record

MOST_PHASES = 1000
MOST_DANGER = 999
S, K, R = Origin.SOURCED, Origin.KINDRED, Origin.OURS
_BATTLE, _SAVE, _WOUNDS, _RING, _GAIN = "The battle", "The save", "Wounds", "Surrounded", "Experience"


class ArmyRules(Record, frozen=True, kw_only=True):
    phases: Annotated[int, setting("Phases that it is planned to last", R, _BATTLE, 1, MOST_PHASES)] = 6
    phase_minutes: Annotated[int, setting("Minutes in a phase", S, _BATTLE, 1, 1440)] = 30
    danger_shift: Annotated[
        int, setting("Added to everybody's Danger", S, _BATTLE, -MOST_DANGER, MOST_DANGER)
    ] = 0
    defeat_from: Annotated[
        int, setting("Phase from which a side is defeated (0 for never)", S, _BATTLE, 0, MOST_PHASES)
    ] = 0
    defeated_side: Annotated[str, setting("That side, if it is not the first", S, _BATTLE)] = ""

    older_table: Annotated[bool, setting("The older table: 1, 3 and 6, doubled in defeat", S, _SAVE)] = False
    open_dice: Annotated[bool, setting("A d100 rolls on, up from 100 and down from 1", K, _SAVE)] = True
    round_limits: Annotated[bool, setting("Round what Danger adds to a whole number", R, _SAVE)] = False

    light_share: Annotated[
        int,
        setting("Percent of hit points at which several light wounds put a fighter out", R, _WOUNDS, 1, 100),
    ] = 50
    heavy_blows: Annotated[
        bool, setting("A serious wound is a heavier weapon's blow to the chest", S, _WOUNDS)
    ] = False
    heavy_dice: Annotated[str, setting("Damage of that heavier weapon", R, _WOUNDS)] = "2d6+2"

    prisoners: Annotated[bool, setting("One who surrenders is taken prisoner", R, _RING)] = True
    morale: Annotated[bool, setting("A veteran may surrender", R, _RING)] = True
    nerve: Annotated[
        int, setting("Percent chance of death above which a veteran surrenders", R, _RING, 0, 100)
    ] = 10

    divisor: Annotated[int, setting("Success is divided by", R, _GAIN, 1, 1000)] = 10
    defeat_share: Annotated[int, setting("Percent of it that is earned in defeat", R, _GAIN, 0, 100)] = 50

    def __post_init__(self) -> None:
        parse_dice(self.heavy_dice)


DEFAULT_RULES = ArmyRules()
