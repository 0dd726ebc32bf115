"""One position of a solved duel: what may follow it, and what a master does there."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress, product
from math import prod
from typing import NamedTuple, TypeVar

from desktop_app.rulesets.styles.blow import DamageDie, damage_die
from desktop_app.rulesets.styles.house_rules import StylesRules
from desktop_app.rulesets.styles.master.arms import Arsenal
from desktop_app.rulesets.styles.master.numbers import LEAD, NEED
from desktop_app.rulesets.styles.master.table import BLOWS, TRIFLE, solved
from desktop_app.rulesets.styles.sheet import DISARM, GRAPPLE, HARMS, IMPACT, WOUND
from desktop_app.rulesets.styles.striking import SWITCH

T = TypeVar("T")
Both = tuple[int, int]  # of the first and of the second


class Position(NamedTuple):
    """How a duel stands between two segments, or once weapons are chosen for one."""

    wounds: Both
    arms: Both
    holds: Both = (0, 0)  # the grapple points on each
    prone: tuple[bool, bool] = (False, False)
    close: bool = False
    holder: int | None = None  # nobody, until the initiative is rolled


class End(NamedTuple):
    winner: int | None  # nobody: both are down
    pinned: bool = False


class Plan(NamedTuple):
    """What the two have ordered for a segment."""

    position: Position  # with the weapons that they have drawn
    regained: int | None = None  # the arms that the holder takes back, in place of his attack


class Swing(NamedTuple):
    through: float
    dice: dict[str, DamageDie]  # for each of `BLOWS` that he could then make


Next = Position | End
Strokes = tuple[tuple[int, str, int], ...]  # for each who broke through: who, his blow, and its points


class Duel:
    """Chances are the first's. The holder chooses his weapon as if his foe could see it before choosing."""

    def __init__(self, first: Arsenal, second: Arsenal, rules: StylesRules) -> None:
        self.arsenals = first, second
        self.sides = solved(first, second, rules)
        self._healths = self.sides[0].before.shape[-2:]
        self.swing = lru_cache(maxsize=16_384)(self._swing)
        self._opening = lru_cache(maxsize=4096)(self._choose_unrolled)
        self._unrolled = lru_cache(maxsize=4096)(self._weigh_unrolled)
        self.roughly = lru_cache(maxsize=16_384)(self._roughly)
        self._blow_on_a_tie = lru_cache(maxsize=4096)(self._choose_on_a_tie)

    # Chances

    def chance(self, at: Next) -> float:
        """Before weapons are chosen. Where initiative is still to be rolled, one tie is looked into."""
        if isinstance(at, End):
            return 0.5 if at.winner is None else float(at.winner == 0)
        if at.holder is None:
            return self._unrolled(self._opening(at).position)
        if at.prone[at.holder]:
            return self.chance(self.after(at, ()))
        return _firsts(at.holder, self.sides[at.holder].before.item(self._index(at, at.holder)))

    def chance_of_plan(self, plan: Plan) -> float:
        at, who = plan.position, plan.position.holder
        if who is None:
            return self._unrolled(at)
        if plan.regained is not None or at.prone[who]:
            return self.chance(self._without_attack(plan))
        return _firsts(who, self.sides[who].after.item(self._index(at, who)))

    def chances_of_blows(self, at: Position, who: int) -> dict[str, float]:
        """His own chance after each blow, once he is through. On a tie it is as if he alone were."""
        keys = [key for key in self.swing(at, who).dice if key != SWITCH or at.holder is not None]
        return {key: _firsts(who, self._mean(self._rolled(at, ((who, key),)))) for key in keys}

    # A master's play

    def plan(self, at: Position) -> Plan:
        if at.holder is None:
            return self._opening(at)
        return _best(
            self.plans(at, at.holder), lambda plan: _firsts(at.holder or 0, self.chance_of_plan(plan))
        )

    def plans(self, at: Position, who: int) -> Iterator[Plan]:
        """Each thing that he could order, with the foe's best answer to it. The first is no change."""
        if at.holder is not None and at.prone[at.holder]:
            yield Plan(at)  # nobody strikes, and a weapon can as well be drawn next time
            return
        for arms in self.arsenals[who].draws[at.arms[who]]:
            answers = (
                Plan(at._replace(arms=_with(_with(at.arms, who, arms), 1 - who, his)))
                for his in self.arsenals[1 - who].draws[at.arms[1 - who]]
            )
            yield _best(answers, lambda plan: _firsts(1 - who, self.chance_of_plan(plan)))
        if who == at.holder and not at.close:
            yield from (Plan(at, arms) for arms in self.arsenals[who].regains[at.arms[who]])

    def blow(self, at: Position, who: int) -> str:
        if at.holder is None:
            return self._blow_on_a_tie(at, who)
        return BLOWS[self.sides[who].best.item(self._index(at, who))]

    def outcomes(self, plan: Plan) -> Iterator[tuple[float, Next]]:
        """All that the segment may end in between two masters, each with its chance."""
        at, who = plan.position, plan.position.holder
        if who is None:
            ahead, behind, tie = self.initiative(at)
            for each, chance in enumerate((ahead, behind)):
                yield from _scaled(chance, self.outcomes(Plan(at._replace(holder=each))))
            yield from _scaled(tie, self._attacks(at, (0, 1)))
        elif plan.regained is not None:
            yield 1, self._without_attack(plan)
        else:
            yield from self._attacks(at, (who,))

    # The rules, as the engine plays them

    def initiative(self, at: Position) -> tuple[float, float, float]:
        """The chances that the first wins it, that the second does, and of a tie."""
        lead = self._sums(at, 0)[LEAD] - self._sums(at, 1)[LEAD]
        ahead = sum(max(0, min(6, roll + lead - 1)) for roll in range(1, 7))
        tie = max(0, 6 - abs(lead))
        return ahead / 36, (36 - ahead - tie) / 36, tie / 36

    def after(self, at: Position, strokes: Strokes) -> Next:
        """The end of a segment in which these blows told."""
        wounds, arms, holds = list(at.wounds), list(at.arms), list(at.holds)
        prone = [each and at.holder not in (None, who) for who, each in enumerate(at.prone)]
        close, damaging = at.close, []
        for who, key, points in strokes:
            foe, side = 1 - who, self.sides[who]
            if key == SWITCH:
                close = not close
                continue
            damaging.append(who)
            if key == WOUND:
                wounds[foe] += points
                close = close and not at.holds[who]
            elif key == GRAPPLE:
                holds[foe] += points
            elif key == DISARM and points >= side.to_disarm:
                arms[foe] = side.his.lost[arms[foe]]
            elif key == IMPACT and points >= side.numbers.to_fell and not at.prone[foe]:
                prone[foe], close = True, False
        if holds[0] and holds[1]:
            holds = [each if each > other else 0 for each, other in (holds, holds[::-1])]
        down = [wounds[who] >= self._healths[who] for who in (0, 1)]
        if down[0] or down[1]:
            return End(None if down[0] and down[1] else int(down[0]))
        for who in (0, 1):
            if holds[1 - who] >= self.sides[who].to_pin:
                return End(who, pinned=True)
        holder = damaging[0] if len(damaging) == 1 else None if at.holder is None else 1 - at.holder
        held = (holds[0], holds[1]) if close else (0, 0)
        return Position((wounds[0], wounds[1]), (arms[0], arms[1]), held, (prone[0], prone[1]), close, holder)

    def _attacks(self, at: Position, attackers: tuple[int, ...]) -> Iterator[tuple[float, Next]]:
        chances = [0 if at.prone[who] else self.swing(at, who).through for who in attackers]
        for breaks in product((True, False), repeat=len(attackers)):
            chance = prod(p if is_through else 1 - p for p, is_through in zip(chances, breaks, strict=True))
            through = list(compress(attackers, breaks))
            if chance:
                blows = tuple((who, self.blow(at, who)) for who in through)
                yield from _scaled(chance, self._rolled(at, blows))

    def _rolled(self, at: Position, blows: tuple[tuple[int, str], ...]) -> Iterator[tuple[float, Next]]:
        rolls = []
        for who, key in blows:
            die = self.swing(at, who).dice[key]
            faces = [
                (1 / die.sides, (who, key, points))
                for points in range(1, 2 if die.glancing else die.sides + 1)
            ]
            rolls.append([*faces, (1 - die.chance, (who, key, 0))] if die.glancing else faces)
        for shown in product(*rolls):
            yield prod(p for p, _ in shown), self.after(at, tuple(each for _, each in shown if each[2]))

    def _without_attack(self, plan: Plan) -> Next:
        at, who = plan.position, plan.position.holder
        if who is not None and plan.regained is not None and not at.prone[who]:
            at = at._replace(arms=_with(at.arms, who, plan.regained))
        return self.after(at, ())

    def _swing(self, at: Position, who: int) -> Swing:
        numbers, sums = self.sides[who].numbers, self._sums(at, who)
        index = at.arms[who], at.arms[1 - who], int(at.close)
        able = compress(zip(HARMS, sums, strict=False), numbers.can[index])
        dice: dict[str, DamageDie] = {harm.value: damage_die(over) for harm, over in able}
        if at.holds[who]:
            dice.pop(GRAPPLE, None)
        elif WOUND in dice:
            dice[SWITCH] = dice[WOUND]
        through = numbers.through_once(sums[NEED], index)
        return Swing(through if dice else 0, dice)

    def _sums(self, at: Position, who: int) -> list[int]:
        numbers, foe = self.sides[who].numbers, 1 - who
        sums = numbers.base[at.arms[who], at.arms[foe], int(at.close)]
        sums = sums + numbers.own_wounds[at.wounds[who]] + numbers.his_wounds[at.wounds[foe]]
        if at.holds != (0, 0):
            sums = sums + numbers.own_hold[at.holds[who]] + numbers.his_hold[at.holds[foe]]
        if at.prone != (False, False):
            sums = sums + numbers.own_prone * at.prone[who] + numbers.his_prone * at.prone[foe]
        return list(sums.tolist())

    def _index(self, at: Position, who: int) -> tuple[int, ...]:
        foe = 1 - who
        stance = self.sides[who].stance(at.close, at.prone[foe], at.holds[who], at.holds[foe])
        return at.arms[who], at.arms[foe], stance, at.wounds[who], at.wounds[foe]

    def _mean(self, outcomes: Iterable[tuple[float, Next]]) -> float:
        return sum(chance * self.roughly(at) for chance, at in outcomes)

    def _roughly(self, at: Next) -> float:
        """As `chance`, but a tie is taken as a reroll, and before the roll nobody changes weapons."""
        if isinstance(at, End) or at.holder is not None:
            return self.chance(at)
        ahead, behind, _ = self.initiative(at)
        first, second = (self.chance(at._replace(holder=each)) for each in (0, 1))
        return (ahead * first + behind * second) / (ahead + behind)

    def _weigh_unrolled(self, at: Position) -> float:
        ahead, behind, tie = self.initiative(at)
        first, second = (self.chance_of_plan(Plan(at._replace(holder=each))) for each in (0, 1))
        tied = list(self._attacks(at, (0, 1))) if tie else []
        again = sum(chance for chance, then in tied if then == at)
        others = self._mean(each for each in tied if each[1] != at)
        return (ahead * first + behind * second + tie * others) / (1 - tie * again)

    def _choose_unrolled(self, at: Position) -> Plan:
        return _best(self.plans(at, 0), self.chance_of_plan)

    def _choose_on_a_tie(self, at: Position, who: int) -> str:
        chances = self.chances_of_blows(at, who)
        return _best(chances, chances.__getitem__)


def _firsts(who: int, chance: float) -> float:
    """The first's chance, from that of `who`; and so also the other way."""
    return 1 - chance if who else chance


def _with(both: Both, who: int, value: int) -> Both:
    return (both[0], value) if who else (value, both[1])


def _scaled(share: float, outcomes: Iterable[tuple[float, Next]]) -> Iterator[tuple[float, Next]]:
    return ((share * chance, at) for chance, at in outcomes) if share else iter(())


def _best(options: Iterable[T], worth: Callable[[T], float]) -> T:
    """The first, unless another is better by more than a trifle."""
    first, *others = options
    if not others:
        return first
    other = max(others, key=worth)
    return other if worth(other) > worth(first) + TRIFLE else first
