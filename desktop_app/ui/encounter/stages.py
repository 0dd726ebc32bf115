"""The stage for each kind of state. A ruleset that is not played on the grid takes a line here."""

from desktop_app.grid.state import GridState
from desktop_app.ui.army.stage import BattleStage
from desktop_app.ui.encounter.map_stage import MapStage
from desktop_app.ui.encounter.stage import Stage

STAGES: dict[type, type[Stage]] = {GridState: MapStage, BattleStage.state_type: BattleStage}
