"""The Five Styles numbers that a table might play differently."""

from typing import Annotated

from desktop_app.core.settings import Origin, setting
from desktop_app.grid.house_rules import GridRules

R = Origin.OURS
_LOAD, _BLOWS, _MOVES = "Load and armor", "Blows", "Movement"


class StylesRules(GridRules, frozen=True, kw_only=True):
    brush_cover: Annotated[int, setting("Cover that brush gives against shots", R, "The grid", 0, 20)] = 3
    pack_animal_factor: Annotated[
        int, setting("A pack animal carries this many times as much", R, _LOAD, 1, 20)
    ] = 5
    armor_training: Annotated[
        int, setting("Penalty for each rank that the armor skill is short", R, _LOAD, 0, 5)
    ] = 1
    natural_rolls: Annotated[
        bool, setting("A natural 1 always breaks defense, and a natural 20 never does", R, _BLOWS)
    ] = True
    prone_penalty: Annotated[int, setting("Penalty on attack and defense while prone", R, _BLOWS, 0, 20)] = 4
    disarm_points: Annotated[
        int, setting("Disarm points in one blow at which a weapon falls", R, _BLOWS, 1, 20)
    ] = 1
    fell_percent: Annotated[
        int, setting("Percent of a fighter's size at which an impact is a knockdown", R, _BLOWS, 1, 500)
    ] = 50
    shot_points: Annotated[
        int, setting("Further points that a shot needs, to knock down or disarm", R, _BLOWS, 0, 20)
    ] = 2
    grapple_step: Annotated[int, setting("Grapple points for each −1 on scores", R, _BLOWS, 1, 20)] = 2
    impact_push: Annotated[int, setting("Feet that an impact pushes its target back", R, _BLOWS, 0, 10)] = 3
    walk_ft: Annotated[int, setting("Feet that a fighter may walk and still attack", R, _MOVES, 5, 120)] = 30
    charge_ft: Annotated[int, setting("Feet of straight run that a charge needs", R, _MOVES, 5, 120)] = 20
    slowing: Annotated[
        int, setting("Percent of movement lost for each point of load or wound penalty", R, _MOVES, 0, 20)
    ] = 10
    running_cover: Annotated[
        int, setting("Missile defense of a target who runs that segment", R, _MOVES, 0, 20)
    ] = 2


DEFAULT_RULES = StylesRules()
