"""The one adviser: what each answer to a question does to a fighter's chance to win.

    for advice in advise(ruleset, position, "Wulf"):  # ever sharper; or `advice_for`, for the last alone
        print(advice.best.words, advice.best.chance, advice.verdict())

It assumes the best play that we know, by everybody, and a draw counts as half a win. Where the ruleset has
solved the fight it is exact. Otherwise it plays each answer out, with the same dice for all, within a budget
of work: so one position always gets one advice, on any machine.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.chances import Unsolved, percent, within
from desktop_app.fight.order import Order
from desktop_app.fight.position import Position
from desktop_app.fight.questions import Choice, Decision, Orders
from desktop_app.fight.state import State
from desktop_app.odds.trying import Z, tried
from desktop_app.rulesets.rollouts import Line, Rollout, at_their_best, has_hidden, lead, mean
from desktop_app.rulesets.ruleset import Ruleset

Answer = Order | Decision
WORK = 9_000  # some four seconds of a processor
_MOST_ORDERS = 6
_CLEARLY = 2.5  # standard errors; more than for a margin, since the best of several is partly the luckiest
TRIFLE = 0.0005  # a lead that rounds to 0.0 points


class Candidate(Struct, frozen=True):
    answer: Answer
    words: str  # "Impact d4", "Attack Frank"
    chance: float  # for his side to win
    margin: float = 0  # at 95%; 0 where it is exact
    reason: str = ""  # what it makes of the ground, the shields and the ranks
    cost: float = 0  # the chance that it gives away beside the best; 0 unless that is clear

    def chance_words(self) -> str:
        """`61.2%`, or `64% ± 3%`."""
        return within(self.chance, self.margin) if self.margin else percent(self.chance)


class Advice(Struct, frozen=True):
    """The first candidate is the suggestion. It is never one that is clearly worse than another."""

    actor: str
    candidates: tuple[Candidate, ...]
    assumes: str  # the tactics that everybody is taken to play from then on
    why_sampled: str = ""  # reads after "because"; empty where it is exact
    tries: int = 0  # how often each candidate was played out
    work: int = 0  # what that took

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def is_exact(self) -> bool:
        return not self.why_sampled

    @property
    def rivals(self) -> list[Candidate]:
        """The others that cannot be told from the best."""
        return [each for each in self.candidates[1:] if each.cost < TRIFLE]

    @property
    def lead(self) -> float:
        """How much better the best is than all the others; 0 if it is too close to call."""
        return min((each.cost for each in self.candidates[1:]), default=0)

    def verdict(self) -> str:
        """A sentence."""
        best, rivals = self.best, self.rivals
        if len(self.candidates) == 1:
            return "There is nothing else to weigh."
        if rivals and self.is_exact:
            return f"There is nothing in it between “{best.words}” and “{rivals[0].words}”."
        if len(rivals) == len(self.candidates) - 1:
            return "Too close to call."
        if rivals:
            return f"Too close to call between “{best.words}” and “{rivals[0].words}”."
        by = points(self.lead, self.is_exact)
        return f"“{best.words}” is best, by {by}{best.reason and ': '}{best.reason}."

    def basis(self) -> str:
        """How it was found, and what it assumes."""
        if self.is_exact:
            return f"Exact, if both then play as {self.assumes}s."
        return f"From {self.tries:,} tries each, if all then play as {self.assumes}s."


def points(chance: float, is_exact: bool = True) -> str:
    return f"{chance * 100:.1f} points" if is_exact else f"about {max(1, round(chance * 100))} points"


def advise(
    ruleset: Ruleset[Any, Any],
    position: Position[Any],
    name: str,
    usual: Answer | None = None,
    also: Iterable[Answer] = (),
    friends: Mapping[str, Order] | None = None,
    work: int = WORK,
) -> Generator[Advice, None, None]:
    """Ever sharper advice, of which the last is the answer. Close it to cancel.

    Nothing comes if he is not asked, sees no foe, or is in a fight too large to be weighed within `work`.
    `usual` is suggested unless another is clearly better; without it, that is what the assumed tactics do.
    Those in `also` are weighed whatever else is. `friends` has the orders of his side, where they are known.
    """
    question, side = position.question, position.state.combatants[name].side
    if not ruleset.contest or name not in _asked(question):
        return
    if isinstance(question, Orders) and has_hidden(position.start, side):
        position = Position(ruleset, position.start.seen_by(side))
    state, question = position.state, position.question
    if not isinstance(question, Orders | Choice) or not _sees_a_foe(state, side):
        return
    best_play = at_their_best(ruleset, state)
    weighing = _Weighing(ruleset, best_play, question, name)
    named = [*filter(None, [usual]), *also]
    try:
        solved = ruleset.solved_answers(best_play, question, name)
    except Unsolved as unsolved:
        why, solved = str(unsolved), []
    else:
        if exact := weighing.exact(solved, usual, named):
            yield exact
            return
        why = "the solution has no such order in it"
    answers = [*filter(None, [usual]), *(answer for answer, _ in solved)]
    if isinstance(question, Orders):
        orders = ruleset.orders(best_play, question.actors) | dict(friends or {})
        answers = weighing.distinct([*answers, orders[name], *also])
        most = max(_MOST_ORDERS, len(answers))
        answers = weighing.distinct([*answers, *ruleset.candidates(state, name)])[:most]
        lines: list[Line] = [[*position.answers, orders | {name: each}] for each in answers]
    else:
        own = ruleset.decide(best_play, question)
        answers = weighing.distinct([*answers, own, *map(Decision, question.keys)])
        lines = [[*position.answers, each] for each in answers]
    described = [weighing.described(each) for each in answers]
    with closing(tried(ruleset, at_their_best(ruleset, position.start), lines, side, work)) as rounds:
        for results in rounds:
            spent = sum(each.work for line in results for each in line)
            yield Advice(name, _ranked(described, results), weighing.assumes, why, len(results[0]), spent)


def advice_for(ruleset: Ruleset[Any, Any], position: Position[Any], name: str, **how: Any) -> Advice | None:
    """The last word of `advise`."""
    return [None, *advise(ruleset, position, name, **how)][-1]


def candidate_for(
    ruleset: Ruleset[Any, Any], state: State[Any], advice: Advice, answer: Answer
) -> Candidate | None:
    """The one that comes to the same as this answer, if it was weighed."""
    wanted = _gist(ruleset, state, advice.actor, answer)
    return next(
        (c for c in advice.candidates if _gist(ruleset, state, advice.actor, c.answer) == wanted), None
    )


class _Weighing:
    def __init__(
        self, ruleset: Ruleset[Any, Any], state: State[Any], question: Orders | Choice, name: str
    ) -> None:
        self._ruleset = ruleset
        self._state = state
        self._question = question
        self._name = name
        self.assumes = state.combatants[name].tactics

    def gist(self, answer: Answer) -> object:
        return _gist(self._ruleset, self._state, self._name, answer)

    def distinct(self, answers: Iterable[Answer]) -> list[Answer]:
        found: dict[object, Answer] = {}
        for each in answers:
            found.setdefault(self.gist(each), each)
        return list(found.values())

    def described(self, answer: Answer) -> Candidate:
        state, question, name = self._state, self._question, self._name
        if isinstance(answer, Order):
            words = self._ruleset.order_words(state, name, answer)
        else:
            assert isinstance(question, Choice)
            words = next(each.label for each in question.options() if each.key == answer.key)
        reason = self._ruleset.reason(state, question, name, answer)
        return Candidate(answer, state.about(name, words), 0, reason=reason)

    def exact(
        self, solved: Sequence[tuple[Answer, float]], usual: Answer | None, named: list[Answer]
    ) -> Advice | None:
        """None if one of those that are `named` is beyond the solution."""
        chances: dict[object, float] = {}
        for answer, chance in solved:
            chances.setdefault(self.gist(answer), chance)
        if any(self.gist(each) not in chances for each in named):
            return None
        top = solved[0][1]
        is_new = usual and self.gist(usual) != self.gist(solved[0][0])
        as_good = [usual] if usual and is_new and chances[self.gist(usual)] >= top else []
        first, *others = (
            replace(self.described(each), chance=chances[self.gist(each)])
            for each in self.distinct([*as_good, *(answer for answer, _ in solved)])
        )
        others = [replace(each, cost=max(0, top - each.chance)) for each in others]
        return Advice(self._name, (first, *sorted(others, key=lambda each: each.cost)), self.assumes)


def _ranked(described: list[Candidate], results: list[list[Rollout]]) -> tuple[Candidate, ...]:
    """The first keeps its place, unless another is clearly better."""

    def cost(line: list[Rollout], beside: list[Rollout]) -> float:
        gain, error = lead(beside, line)
        return gain if gain > _CLEARLY * error else 0

    by_chance = sorted(range(len(results)), key=lambda index: -mean(results[index])[0])
    best = by_chance[0] if any(cost(results[0], each) for each in results) else 0
    found = []
    for index in dict.fromkeys([best, *by_chance]):
        chance, error = mean(results[index])
        lost = cost(results[index], results[best])
        found.append(replace(described[index], chance=chance, margin=Z * error, cost=lost))
    return tuple(found)


def _gist(ruleset: Ruleset[Any, Any], state: State[Any], name: str, answer: Answer) -> object:
    return answer.key if isinstance(answer, Decision) else ruleset.gist(state, name, answer)


def _asked(question: object) -> tuple[str, ...]:
    if isinstance(question, Orders):
        return question.actors
    return (question.actor,) if isinstance(question, Choice) else ()


def _sees_a_foe(state: State[Any], side: str) -> bool:
    return any(each.side != side for each in state.seen_by(side).fighting())
