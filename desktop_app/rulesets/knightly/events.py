"""What happens in Knightly."""

from desktop_app.core.score import Term, number, sum_of
from desktop_app.fight.events import Attack, Event
from desktop_app.rulesets.knightly.sheet import Severity

_VERBS = {
    "missile": "shoots at",
    "charge": "charges",
    "guard": "guards against",  # only in older fights
    "berserk": "goes berserk at",
}


def _rolled(need: int, roll: int, result: str) -> str:
    excess = f" + {need - 20}" if need > 20 else ""
    return f"needs {number(need)}, rolls {roll}{excess}: a {result}"


class WeaponRoll(Attack, tag="attack"):
    """A roll with a weapon, opposed or not. It is a `hit` if it wins."""

    weapon: str = ""
    opposed: bool = False
    result: str = ""  # "fumble", "failure", "success" or "critical"

    def words(self) -> str:
        how = self.weapon + ("" if self.opposed or self.style == "missile" else ", unopposed")
        won = ""
        if self.hit:
            won = ", and he wins" if self.opposed else ", and he hits"
        verb = _VERBS.get(self.style, "fights")
        return (
            f"{self.actor} {verb} {self.target} ({how}): {_rolled(self.need, self.roll, self.result)}{won}."
        )

    def in_brief(self) -> str:
        if self.result == "fumble":
            return f"{self.actor} fumbles against {self.target}"
        return super().in_brief() + (" with a critical" if self.hit and self.result == "critical" else "")

    def arithmetic(self) -> str:
        return super().arithmetic() if len(self.terms) > 1 else ""


class Check(Event, tag="check"):
    """A roll against a statistic or a skill. `what` reads after "rolls"."""

    actor: str
    what: str
    need: int
    roll: int
    result: str
    then: str = ""

    def words(self) -> str:
        then = f" {self.then}." if self.then else ""
        return f"{self.actor} rolls {self.what}: {_rolled(self.need, self.roll, self.result)}.{then}"


class Hurt(Event, tag="damage"):
    """Damage taken. `terms` add up to `points`, which is what armor lets through."""

    actor: str
    target: str
    cause: str
    points: int
    terms: tuple[Term, ...]
    wound: Severity | None = None

    def words(self) -> str:
        result = f"takes {self.points}, a {self.wound} wound" if self.wound else "is not hurt"
        return f"{self.cause}: {self.target} {result}."

    def upshot(self) -> str:
        return f"{self.points}, a {self.wound} wound" if self.wound else "no harm"

    def arithmetic(self) -> str:
        return f"{self.points} = {sum_of(self.terms)}" if len(self.terms) > 1 else ""


class Renown(Event, tag="glory"):
    actor: str
    target: str
    points: int
    why: str

    def words(self) -> str:
        return f"{self.actor} wins {self.points} Glory for beating {self.target}."

    def arithmetic(self) -> str:
        return self.why


class Tally(Event, tag="tally"):
    """The score of a joust, after a pass."""

    number: int
    of: int
    broken: tuple[tuple[str, int], ...]  # lances, by rider

    def words(self) -> str:
        score = ", ".join(f"{name} {count}" for name, count in self.broken)
        return f"Pass {self.number} of {self.of} is run. Lances broken: {score}."


KNIGHTLY_EVENTS = (WeaponRoll, Check, Hurt, Renown, Tally)
