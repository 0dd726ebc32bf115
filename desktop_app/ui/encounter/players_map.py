"""The map as the players see it."""

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.grid import sight
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.scenery import FightMap, field, fog
from desktop_app.ui.map.marks import name_of
from desktop_app.ui.map.token import tokens_of


class PlayersMap(FightMap):
    """It holds nothing that one side could not know: no foe who is hidden or unseen, and no number of any."""

    def __init__(self, play: Play, side: str) -> None:
        super().__init__(play)
        self.side = side
        self.hovered.connect(self._name)
        play.changed.connect(self._show)
        play.selection_changed.connect(self._show_selection)
        self._show()

    def _show(self) -> None:
        state = field(self.play)
        known = sight.in_sight_of(state, self.side)
        own = {name for name, each in known.combatants.items() if each.side == self.side}
        self.set_marks("fog", fog(state, self.side, thick=True))
        self.set_marks("pointed", [])
        tokens = tokens_of(known, self.play.sides)
        self.show_fight([t if t.name in own else replace(t, health=None, unaware=False) for t in tokens])
        self._show_selection()

    def _show_selection(self) -> None:
        everybody = self.play.state.combatants
        self.select([name for name in self.play.selection if everybody[name].side == self.side])

    def _name(self, at: Point | None, name: str) -> None:
        self.set_marks("pointed", [name_of(self.tokens[name])] if name else [])
