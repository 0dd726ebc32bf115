"""One to one: the solver's policy, bettered where grappling or another weapon is surely worth more.

Each chance here is that of a policy that he could really follow, so taking the highest never plays worse than
the solver alone.
"""

from msgspec import Struct
from msgspec.structs import replace

from desktop_app.fight.chances import percent
from desktop_app.fight.questions import Decision
from desktop_app.rulesets.styles.blow import Blow, damage_die, margin
from desktop_app.rulesets.styles.sheet import CLOSE, DUEL, Harm
from desktop_app.rulesets.styles.solver.duel import Duel, Wounds, duel_of
from desktop_app.rulesets.styles.state import StylesState, Warrior
from desktop_app.rulesets.styles.striking import SWITCH
from desktop_app.rulesets.styles.veteran.arms import best_arm, best_of
from desktop_app.rulesets.styles.veteran.rating import Rating, is_wily, rating_of
from desktop_app.rulesets.styles.veteran.worth import edge, odds, pin, trade

_GAIN = 1e-9  # more than rounding
_WORTH_CLOSING = 0.005  # for less, a sure winner would close in and break away until it was a draw


class ClosePolicy(Struct, frozen=True):
    """A way to fight in close combat: with which weapon, whether to grapple, and its chance to win."""

    chance: float
    rating: Rating
    grapples: bool


class OneToOne:
    """Weighs his options against one foe, as if they were alone on open ground and fought to the finish."""

    def __init__(self, state: StylesState, warrior: Warrior, foe: Warrior) -> None:
        self._state = state
        self._warrior = warrior
        self._foe = foe
        self._rating, self._his = rating_of(warrior, state), rating_of(foe, state)

    def close_policy(self, own_turn: bool) -> ClosePolicy:
        """The best that he can do in close combat, with any weapon."""
        rating, his = self._rating, self._his
        if is_wily(self._foe):
            his = best_arm(his, rating, CLOSE)
        blade = best_of(rating, lambda each: edge(trade(each, his, CLOSE)))
        hands = best_of(rating, lambda each: pin(each, his)[0])
        policies = [
            ClosePolicy(self._solved(each, his, True, own_turn), each, False)
            for each in {rating: 0, blade: 0}
        ]
        policies.append(ClosePolicy(self._grappling(hands, his, own_turn), hands, True))
        best = max(policies, key=lambda policy: policy.chance)
        if is_wily(self._foe):
            pinned = pin(his, best.rating)[0] * (1 - own_turn * odds(best.rating, his, CLOSE, Harm.WOUND)[0])
            return replace(best, chance=best.chance * (1 - pinned * (not best.grapples)))
        return best

    def chances(self, made: Blow, keys: tuple[str, ...]) -> dict[str, float]:
        """His chance to win after wounding, and after switching and grappling if he may."""
        state = self._state
        rating = self._rating
        his = self._his
        close = made.style is CLOSE
        duel, wounds, who = self._duel(rating, his)
        succeeds = damage_die(margin(state, made, Harm.WOUND).value).chance
        wound, switch = duel.stakes(wounds, 2 * close + who, succeeds)
        failed = (1 - succeeds) * self._solved(rating, his, close, False)
        found = {Harm.WOUND.value: wound}
        if SWITCH in keys and close:
            found[SWITCH] = max(switch, failed + succeeds * self._apart(0))
        elif SWITCH in keys:
            found[SWITCH] = failed + succeeds * self.close_policy(own_turn=False).chance
        if Harm.GRAPPLE in keys:
            die = damage_die(margin(state, made, Harm.GRAPPLE).value)
            points = [die.points(roll) for roll in range(1, die.sides + 1)]
            after = (self._grappling(rating, his.grappled(his.grapple + each), each > 0) for each in points)
            found[Harm.GRAPPLE.value] = sum(after) / die.sides
        return found

    def decide(self, made: Blow, keys: tuple[str, ...]) -> tuple[float, Decision]:
        """The best of the options in `chances`, with its chance to win."""
        found = self.chances(made, keys)
        wound = found[Harm.WOUND]
        switch = found.get(SWITCH)
        grapple = found.get(Harm.GRAPPLE, 0)
        if grapple > max(wound, switch or 0) + _GAIN:
            why = f"grapples: about {percent(grapple, 0)} to win, against {percent(wound, 0)} by wounding"
            return grapple, Decision(Harm.GRAPPLE.value, why)
        if switch is None:
            return wound, Decision(Harm.WOUND.value, "wounds, to shake off the hold")
        other = "break away" if made.style is CLOSE else "close in"
        if switch > wound + (_GAIN if made.style is CLOSE else _WORTH_CLOSING):
            why = (
                f"tries to {other}: {percent(switch)} to win their duel, against {percent(wound)} by wounding"
            )
            return switch, Decision(SWITCH, why)
        return wound, Decision(Harm.WOUND.value)

    def _grappling(self, rating: Rating, his: Rating, own_turn: bool) -> float:
        """His chance to win by grappling: he pins the foe, or is shaken off and fights it out."""
        shakes, faces = odds(his, rating, CLOSE, Harm.WOUND)
        pins = pin(rating, his)[0] * (1 if own_turn else 1 - shakes)
        return pins + (1 - pins) * self._apart((faces + 1) // 2)

    def _apart(self, wounded: int) -> float:
        """His chance to win at duelling distance and on the foe's turn, after taking so many more wounds."""
        rating, his = self._rating.grappled(0), self._his.grappled(0)
        his = best_arm(his, rating, DUEL) if is_wily(self._foe) else his
        return self._solved(best_arm(rating, his, DUEL), his, False, False, wounded)

    def _solved(self, rating: Rating, his: Rating, close: bool, own_turn: bool, wounded: int = 0) -> float:
        if rating.wounds + wounded >= rating.sheet.health:
            return 0
        duel, (first, second), who = self._duel(rating, his)
        wounds = first + wounded * (1 - who), second + wounded * who
        return duel.chance(who, wounds, 2 * close + (who if own_turn else 1 - who))

    def _duel(self, rating: Rating, his: Rating) -> tuple[Duel, Wounds, int]:
        """The solved duel with these weapons, their wounds in its order, and his own place in that order."""
        one = replace(self._warrior, weapon=rating.weapon, grapple=0)
        duel, (first, second) = duel_of(self._state, one, replace(self._foe, weapon=his.weapon, grapple=0))
        return duel, (first.wounds, second.wounds), int(second is one)
