"""The switches and rulings that every ruleset on the grid shares."""

from typing import Annotated

from desktop_app.core.settings import Origin, setting
from desktop_app.core.sheet import Record

A, R = Origin.ARDUIN, Origin.OURS
_GRID, _MORE, _END = "The grid", "Further options", "The end of a fight"
# Named, so that a ruleset can give them another default.
ShieldSlip = Annotated[bool, setting("A skilled attack may slip past a shield", A, _MORE)]
ShieldBash = Annotated[bool, setting("A fighter may strike with a shield", A, _MORE)]
ShortenedGrip = Annotated[
    bool, setting("A spear or pole arm is at −2 against a foe who has stepped inside it", A, _MORE)
]


class GridRules(Record, frozen=True, kw_only=True):
    shield_side: Annotated[
        bool,
        setting("A shield guards only the front and the shield side, and hampers blows across it", A, _GRID),
    ] = True
    frontage: Annotated[bool, setting("Only two fight side by side in 10' at full effect", A, _GRID)] = True
    crush_penalty: Annotated[int, setting("Penalty in a rank of more than four swords", R, _GRID, 0, 20)] = 6
    pushback: Annotated[bool, setting("A blow that misses by 1 pushes its target back 3'", A, _GRID)] = True
    trip_over: Annotated[
        int, setting("One who is pushed onto rubble or a body falls on a d20 over", R, _GRID, 0, 20)
    ] = 10
    fall_die: Annotated[int, setting("Sides of the damage die for stairs or a drop", R, _GRID, 1, 100)] = 6
    friendly_fire: Annotated[bool, setting("A shot into a crowd may hit the wrong person", A, _GRID)] = True
    crowd_ft: Annotated[int, setting("Feet between bodies that still make a crowd", R, _GRID, 0, 20)] = 3
    holding_ground: Annotated[
        bool,
        setting("A ready foe's reach ends a move, and nobody squeezes between a foe and a wall", R, _GRID),
    ] = True
    engaged_step: Annotated[int, setting("Feet that an engaged fighter may move", R, _GRID, 0, 30)] = 5
    least_reach: Annotated[int, setting("Feet that the shortest weapon reaches", R, _GRID, 1, 10)] = 2
    brush_cover: Annotated[int, setting("Cover that brush gives against shots", R, _GRID, 0, 20)] = 2
    shield_slip: ShieldSlip = False
    shield_bash: ShieldBash = False
    shortened_grip: ShortenedGrip = False
    morale: Annotated[bool, setting("Computer fighters may yield or flee when beaten", R, _END)] = True
    quiet_segments: Annotated[int, setting("Segments without damage that make a draw", R, _END, 1, 1000)] = (
        100
    )
