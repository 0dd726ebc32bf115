"""The stage of a fight on the grid."""

from itertools import chain
from math import dist
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from desktop_app.fight.answers import RollsPrompt
from desktop_app.fight.encounter import Facing, Point
from desktop_app.fight.order import Verb
from desktop_app.grid.order import GridOrder
from desktop_app.grid.situation import rank
from desktop_app.grid.state import GridState
from desktop_app.ui.encounter import sketches
from desktop_app.ui.encounter.ordering import Ordering
from desktop_app.ui.encounter.play import Play
from desktop_app.ui.encounter.stage import Stage
from desktop_app.ui.map.canvas import MapCanvas
from desktop_app.ui.map.marks import Ghost, Litter, Mark, reach_of
from desktop_app.ui.map.terrain import GROUND_NAMES
from desktop_app.ui.map.token import Token, tokens_of
from desktop_app.ui.map.view import MapView
from desktop_app.ui.widgets.controls import column, frame, row
from desktop_app.ui.widgets.text import label, sentence

_FREE_HAND = "Drag anybody to a new place. Turn the selected one by the knob, or with [ and ]."


class MapStage(Stage):
    has_map = True

    def __init__(self, play: Play, ordering: Ordering) -> None:
        super().__init__(play, ordering)
        self.view, self.caption = MapView(), label(role="small")
        self.caption.setMinimumWidth(1)
        self._free = False
        foot = row(self.caption, self.view.zoom_buttons())
        foot.setStretch(0, 1)
        foot.setContentsMargins(8, 0, 2, 0)
        self.setLayout(column(frame(column(self.view, foot, spacing=2, margin=3), "card")))
        self.setFocusProxy(self.view)
        for layer in ("litter", "reach", "past", "news", "orders", "outlook"):
            self.view.set_marks(layer, [])
        self.view.clicked.connect(self._clicked)
        self.view.hovered.connect(self._hovered)
        self.view.moved.connect(self._moved)
        self.view.turned.connect(self._turned)
        self.view.menu_wanted.connect(self.menu_wanted)
        play.selection_changed.connect(self._show_selection)
        ordering.aiming.connect(self._aim)
        ordering.changed.connect(self._show_outlook)

    @property
    def state(self) -> GridState[Any]:
        return _field(self.play)

    def show_fight(self) -> None:
        _draw(self.view, self.play, tokens_of(self.state, self.play.sides))
        self._show_selection()
        self._describe(None, "")

    def for_players(self, side: str) -> QWidget:
        return PlayersMap(self.play, side)

    def set_free_hand(self, free: bool) -> None:
        self._free = free
        self.ordering.put_down()
        self._show_selection()
        self._describe(None, "")

    def _show_selection(self) -> None:
        view, awaited, figure = self.view, self.play.awaited, self.state.combatants.get(self.play.selected)
        view.movable = self._free or bool(self.ordering.name)
        view.select([figure.name] if figure else [])
        reaches = figure and figure.fighting
        view.set_marks(
            "reach",
            [reach_of(self.state, figure, view.tokens[figure.name].side)] if figure and reaches else [],
        )
        others = {name: order for name, order in awaited.orders.items() if name != self.ordering.name}
        intents = (
            sketches.intent(view.tokens[n], o, view.tokens, n in awaited.given) for n, o in others.items()
        )
        prompt = self.play.session.prompt
        rolling = sketches.awaited(prompt.rolls if isinstance(prompt, RollsPrompt) else (), view.tokens)
        view.set_marks("orders", list(chain(*intents, rolling)))
        self._show_outlook()

    def _show_outlook(self) -> None:
        ordering, marks = self.ordering, list[Mark]()
        if token := self.view.tokens.get(ordering.name):
            if ordering.walk:
                marks.append(Ghost(replace(token, at=ordering.walk)))
            if ordering.considered or not ordering.verb or ordering.verb.aim == "nothing":
                marks += sketches.outlook(
                    token, ordering.shown, ordering.forecast(ordering.shown), self.view.tokens
                )
        for name, order in ordering.plan.items() if ordering.is_group else ():
            if order.to and (token := self.view.tokens.get(name)):  # his place among the others
                marks.append(Ghost(replace(token, at=order.to, facing=order.facing or token.facing)))
        self.view.set_marks("outlook", marks)

    def _aim(self, verb: Verb) -> None:
        """Put the cursor where Enter would most likely be wanted."""
        me = self.state.combatants[self.ordering.name]
        seen = self.state.seen_by(me.side)
        sensible = verb.kind.candidates(seen, me) if issubclass(verb.kind, GridOrder) else ()
        marks = [seen.combatants[name] for order in sensible for name in order.targets if name != me.name]
        self.view.setFocus()
        if verb.aim == "place" or not marks:
            self.view.put_cursor(me.at, me.name)
        else:
            nearest = min(marks, key=lambda each: dist(each.at, me.at))
            self.view.put_cursor(nearest.at, nearest.name)

    def _mark_of(self, name: str) -> str:
        """Those who are out of the fight are mere ground, unless the order in hand is for such as they."""
        other, verb = self.state.combatants.get(name), self.ordering.verb
        if other and verb and issubclass(verb.kind, GridOrder) and verb.kind.can_name(other):
            return name
        return name if other and other.fighting else ""

    def _hovered(self, at: Point | None, name: str) -> None:
        self._describe(at, name)
        if not self._free:
            self.ordering.consider(at, self._mark_of(name), self.view.adding)

    def _clicked(self, at: Point, name: str) -> None:
        if self._free or not self.ordering.point(at, self._mark_of(name), self.view.adding):
            self.play.select(name)

    def _moved(self, name: str, at: Point) -> None:
        if self._free:
            self.play.select(name)
            self.play.amend([name], f"{name} is moved", at=at)
        elif self._takes_orders(name):
            self.ordering.put_down()
            self.ordering.point(at, "")

    def _turned(self, name: str, facing: Facing) -> None:
        if self._free:
            self.play.amend([name], f"{name} is turned to face {facing}", facing=facing.value)
        elif self._takes_orders(name):
            self.ordering.turn(facing)

    def _takes_orders(self, carrier: str) -> bool:
        name = self.state.combatants[carrier].rider or carrier
        if name in self.play.awaited.orders:
            self.play.select(name)
        else:
            self.play.refused.emit(
                f"{name} is not yours to order. Switch on “Move anybody” to move that figure."
            )
        return name in self.play.awaited.orders

    def _describe(self, at: Point | None, name: str) -> None:
        state, words = self.state, []
        if figure := state.combatants.get(name):
            words = [name, figure.weapon_names()[figure.weapon], *self.play.ruleset.status_words(state, name)]
            if figure.standing and (own := rank(state, figure)).penalty:
                words.append(f"−{own.penalty} to attack, with {len(own.names)} crowded in one rank")
            elif figure.standing and own.phalanx:
                bonus = f", +{own.defense} defense" if own.defense else ""
                words.append(f"in a phalanx of {len(own.names)}{bonus}")
        elif at and state.board.holds(at):
            words = [sentence(GROUND_NAMES[state.board.ground(at)])]
            words += [f"{thing} lies here" for thing, place in state.litter() if dist(place, at) <= 2]
        if words and at and (me := state.combatants.get(self.play.selected)) and me is not figure:
            words.append(f"{dist(me.at, figure.at if figure else at):.0f}' from {me.name}")
        self.caption.setText(" · ".join(words) or _FREE_HAND * self._free)


class PlayersMap(MapCanvas):
    """It holds nothing that one side could not know: no hidden foe, and no figure of any foe."""

    def __init__(self, play: Play, side: str) -> None:
        super().__init__()
        self._play, self._side = play, side
        self.setDragMode(MapCanvas.DragMode.ScrollHandDrag)
        play.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        seen, tokens = _field(self._play).seen_by(self._side), []
        for token in tokens_of(seen, self._play.sides):
            is_own = seen.combatants[token.name].side == self._side
            tokens.append(token if is_own else replace(token, health=None, badge=""))
        _draw(self, self._play, tokens)


def _field(play: Play) -> GridState[Any]:
    assert isinstance(play.state, GridState)
    return play.state


def _draw(canvas: MapCanvas, play: Play, tokens: list[Token]) -> None:
    state, named, told = (
        _field(play),
        {token.name: token for token in tokens},
        sketches.latest(play.session.events),
    )
    fresh = {id(event) for event in play.fresh}
    known = [token.name for token in tokens if token.health is not None]
    wounds = sketches.losses(play.session, told[0].segment, named, known) if told else []
    news = list(sketches.deeds([event for event in told if id(event) in fresh], named))
    past = list(sketches.deeds([event for event in told if id(event) not in fresh], named))
    canvas.set_map(state.map)
    canvas.set_marks("litter", [Litter(at) for _, at in state.litter()])
    canvas.set_marks("past", past if news else past + wounds)
    canvas.set_tokens(tokens, news + wounds if news else None)
