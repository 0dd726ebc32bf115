"""Advice in and after a fight: what hangs on a choice, the odds along the timeline, and a review."""

from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.core.dice import Roller
from desktop_app.fight.answers import Answer, Answerer
from desktop_app.fight.chances import Stakes, percent
from desktop_app.fight.history import History, Node
from desktop_app.fight.overrides import overrule
from desktop_app.fight.position import Position
from desktop_app.fight.questions import Choice, Decision
from desktop_app.fight.state import State
from desktop_app.fight.stepper import Autopilot
from desktop_app.odds.estimates import Odds, beyond_solving, left_to_tactics
from desktop_app.odds.progress import Progress, Reports, odds_of_each
from desktop_app.rulesets.ruleset import Ruleset

_FIGHTS_EACH = 200
_TRIFLE = 0.0005  # a cost that rounds to 0.0%


class Slip(Struct, frozen=True):
    """A choice of the user's that was not the best. Both options are given by their labels."""

    segment: int
    actor: str
    chosen: str
    better: str
    got: float  # his chance to win after the chosen one
    best: float
    caveat: str = ""  # as in `Stakes`

    @property
    def cost(self) -> float:
        return self.best - self.got

    def words(self) -> str:
        about = "about " if self.caveat else ""
        return (
            f"{self.actor} chose “{self.chosen}”, for {about}{percent(self.got)} to win; "
            f"“{self.better}” would have given {about}{percent(self.best)}."
        )


class Review(Struct, frozen=True):
    judged: int = 0  # the choices that could be
    slips: tuple[Slip, ...] = ()  # the costliest first
    caveat: str = ""  # that of the first choice which could not be judged exactly


def stakes_of(ruleset: Ruleset[Any, Any], state: State[Any], choice: Choice) -> Stakes | None:
    """What hangs on the user's open choice, if that can be worked out."""
    stakes = ruleset.stakes(state, choice)
    if stakes and not stakes.caveat and (cleverer := beyond_solving(ruleset, state)):
        foe = cleverer[0]
        return replace(
            stakes, caveat=f"{foe.name}, a {foe.tactics}, is reckoned as a {ruleset.perfect_tactics}"
        )
    return stakes


def along(
    ruleset: Ruleset[Any, Any], nodes: Sequence[Node], fights: int = _FIGHTS_EACH
) -> Reports[dict[int, Odds]]:
    """The odds at these nodes of a duel's timeline, by node number. Nodes never change, so ask once for each.

    The computer keeps to its tactics. Where those can be solved, the user is taken to play perfectly.
    """
    found: dict[int, Odds] = {}
    yield Progress(0, len(nodes), {})
    results = odds_of_each(
        ruleset, nodes, lambda node: left_to_tactics(ruleset, node.state(), solvable=True), fights
    )
    with closing(results):
        for result in results:
            if result:
                found = found | {result[0].number: result[1]}
            yield Progress(len(found), len(nodes), found)


def review(ruleset: Ruleset[Any, Any], history: History) -> Reports[Review]:
    """The user's choices up to the head, judged by what he knew: how the dice then fell does not count."""
    steps = [(before, node) for before, node in pairwise(history.line(history.head)) if _decides(node.used)]
    return _review(ruleset, steps)


def _review(ruleset: Ruleset[Any, Any], steps: list[tuple[Node, Node]]) -> Reports[Review]:
    judged, slips, caveat = 0, list[Slip](), ""
    yield Progress(0, len(steps), Review())
    for done, (before, node) in enumerate(steps, 1):
        verdicts = _verdicts(ruleset, before, node)
        judged += len(verdicts)
        caveat = caveat or next((each.caveat for each in verdicts if each.caveat), "")
        slips += [each for each in verdicts if each.cost >= _TRIFLE]
        slips.sort(key=lambda slip: -slip.cost)
        yield Progress(done, len(steps), Review(judged, tuple(slips), caveat))


def _verdicts(ruleset: Ruleset[Any, Any], before: Node, node: Node) -> list[Slip]:
    """A choice is not stored, only its answer; so the node's steps are played again, to meet it afresh."""
    start = before.state()
    if node.override:
        overrule(ruleset, start, node.override)
    # All the rolls are known; should a rule have changed since, none is waited for.
    for each in start.combatants.values():
        each.real_dice = False
    position, pool, roller, verdicts = Position(ruleset, start), node.used, Roller(*before.dice), []
    while position.question is not None and position.state.segment == before.segment and _decides(pool):
        state, question = position.state, position.question
        answerer = Answerer(Autopilot(ruleset, state, roller), pool, suggested=True)
        given = answerer(question)
        if isinstance(question, Choice) and state.combatants[question.actor].player:
            stakes = stakes_of(ruleset, state, question)
            if stakes and given.key in stakes.win:
                verdicts.append(_verdict(state.segment, question, given.key, stakes))
        position, pool = position.after(given), tuple(answerer.pool)
    return verdicts


def _verdict(segment: int, choice: Choice, key: str, stakes: Stakes) -> Slip:
    labels = {option.key: option.label for option in choice.options()}
    win, best = stakes.win, max(stakes.win, key=lambda each: stakes.win[each])
    return Slip(segment, choice.actor, labels[key], labels[best], win[key], win[best], stakes.caveat)


def _decides(answers: Sequence[Answer]) -> bool:
    return any(answer.by_user and isinstance(answer.value, Decision) for answer in answers)
