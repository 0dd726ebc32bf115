"""What has happened, and what is about to, as marks on the map."""

from collections.abc import Collection, Iterator, Sequence
from math import dist
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt

from desktop_app.core.score import number
from desktop_app.fight.events import Attack, Event, Ruling
from desktop_app.fight.order import Forecast, Order
from desktop_app.fight.questions import Roll
from desktop_app.fight.session import Session
from desktop_app.grid.events import Moved, Push
from desktop_app.ui.encounter.wording import percent
from desktop_app.ui.map.marks import Arrow, Ghost, Mark, Note, Trail
from desktop_app.ui.map.token import Token

_ASIDE_FT = 0.7
Tokens = dict[str, Token]


def latest(events: Sequence[Event]) -> list[Event]:
    """Those of the last segment in which anything was played."""
    segment = next((each.segment for each in reversed(events) if not isinstance(each, Ruling)), 0)
    return [each for each in events if each.segment == segment]


def deeds(events: Sequence[Event], tokens: Tokens) -> Iterator[Mark]:
    """Only of those who are among `tokens`."""
    for event in events:
        match event:
            case Attack(actor=actor, target=target, hit=hit) if actor in tokens and target in tokens:
                look = (Arrow, "danger", 3.5) if hit else (Trail, "muted", 1.25)
                yield _blow(tokens[actor], tokens[target], *look)
            case Moved(actor=actor, path=path) if actor in tokens:
                yield Trail(path, "outline", 2, Qt.PenStyle.DotLine, (0, tokens[actor].radius))
            case Push(target=target, start=start, end=end) if target in tokens:
                yield Arrow((start, end), "warning", 4, short=(0, tokens[target].radius))


def losses(session: Session[Any], segment: int, tokens: Tokens, among: Collection[str]) -> list[Mark]:
    """The wounds that each has taken since that segment began."""
    start = next((node for node in session.timeline() if node.segment == segment), None)
    before, now = start.state().combatants if start else {}, session.state.combatants
    lost = {name: now[name].wounds - before[name].wounds for name in among if name in before}
    return [
        Note(tokens[n].at, f"−{points}", "danger", tokens[n].radius * 0.7)
        for n, points in lost.items()
        if points > 0
    ]


def intent(token: Token, order: Order, tokens: Tokens, given: bool) -> Iterator[Mark]:
    """An order in outline, which costs no forecast."""
    style = Qt.PenStyle.DashLine if given else Qt.PenStyle.DotLine
    if order.to:
        yield Trail((token.at, order.to), "accent", 1.5, style, (token.radius, 0))
    for name in order.targets:
        if name in tokens:
            start = replace(token, at=order.to or token.at)
            yield Trail(
                (start.at, tokens[name].at), "accent", 1.5, style, (token.radius, tokens[name].radius)
            )


def awaited(rolls: Sequence[Roll], tokens: Tokens) -> Iterator[Mark]:
    """The blows for which real dice are being rolled."""
    for roll in rolls:
        if roll.actor in tokens and roll.target in tokens:
            yield _blow(tokens[roll.actor], tokens[roll.target], Trail, "accent", 2)


def outlook(token: Token, order: Order, forecast: Forecast, tokens: Tokens) -> Iterator[Mark]:
    if forecast.refusal:
        for at in [tokens[name].at for name in order.targets if name in tokens] or filter(None, [order.to]):
            yield Trail((token.at, at), "outline", 1.5, Qt.PenStyle.DotLine, (token.radius, 0))
            yield Note(at, "✕", "warning", 1)
        return
    there = replace(token, at=(token.at, *forecast.path)[-1], facing=forecast.facing or token.facing)
    if forecast.path:
        yield Trail(
            (token.at, *forecast.path), "accent", 2.5, Qt.PenStyle.DashLine, (token.radius, token.radius)
        )
    if there != token:
        yield Ghost(there)
    if not forecast.prospects:  # such as a spell, which takes no roll
        yield from intent(there, replace(order, to=None), tokens, given=True)
    for each in forecast.prospects:
        if foe := tokens.get(each.target):
            yield replace(_blow(there, foe, Arrow, "accent", 2.5), aside=0)
            covers_him = any(dist(one.at, foe.at) < 8 and one.at[1] < foe.at[1] for one in (token, there))
            lift = (foe.radius + 0.2) * (-1 if covers_him else 1)
            yield Note(foe.at, f"{number(each.need.value)} · {percent(each.chance)}", "accent", lift)


def _blow(actor: Token, target: Token, kind: type[Arrow], role: str, weight: float) -> Arrow:
    short = (actor.radius * 0.8, target.radius * (0.9 if kind.under else 0.7))
    return kind((actor.at, target.at), role, weight, short=short, aside=_ASIDE_FT)
