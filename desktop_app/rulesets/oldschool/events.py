"""What happens in Old School and Dexterity Count."""

from desktop_app.core.score import Term, number, sum_of
from desktop_app.fight.events import Attack, Event


class Dexterity(Event, tag="dexterity"):
    minor = True

    actor: str
    rolls: tuple[int, ...]

    def words(self) -> str:
        return f"{self.actor} rolls 3d6 for dexterity: {sum(self.rolls)}."

    def arithmetic(self) -> str:
        return f"{sum(self.rolls)} = {' + '.join(map(str, self.rolls))}"


class SchoolAttack(Attack, tag="attack"):
    weapon: str = ""
    count: str = ""  # on which it falls, in Dexterity Count

    def words(self) -> str:
        verb = "shoots at" if self.style == "missile" else "attacks"
        when = {"": "", "first": "Before the count, "}.get(self.count, f"On {self.count}, ")
        return (
            f"{when}{self.actor} {verb} {self.target} ({self.weapon}): needs {number(self.need)}, "
            f"rolls {self.roll}: {'a hit' if self.hit else 'a miss'}."
        )


class Damage(Event, tag="damage"):
    """A damage roll. `terms` add up to `points`."""

    actor: str
    target: str
    die: str
    points: int
    terms: tuple[Term, ...]

    def words(self) -> str:
        return f"{self.actor} rolls {self.die}: {self.points} damage to {self.target}."

    def upshot(self) -> str:
        return f"{self.points} damage"

    def arithmetic(self) -> str:
        return f"{self.points} = {sum_of(self.terms)}" if len(self.terms) > 1 else ""


class Parried(Event, tag="parry"):
    """`actor` spends an attack on stopping the hit of `target`."""

    actor: str
    target: str
    how: str  # "parry" or "block"
    need: int
    roll: int
    terms: tuple[Term, ...]

    def words(self) -> str:
        result = "the blow is stopped" if self.roll >= self.need else "the blow gets through"
        return f"{self.actor} tries to {self.how}: needs {number(self.need)}, rolls {self.roll}: {result}."

    def arithmetic(self) -> str:
        return f"{number(self.need)} = {sum_of(self.terms)}"


class Casting(Event, tag="spell"):
    """A spell or a breath. It is rolled once, and each target takes the whole of it unless he saves."""

    actor: str
    what: str  # reads before the targets: "casts Fireball at", "breathes on"
    targets: tuple[str, ...]
    die: str
    points: int
    heals: bool = False

    def words(self) -> str:
        deed = f"{self.actor} {self.what} {', '.join(self.targets)}".rstrip()
        each = " each" if len(self.targets) > 1 else ""
        effect = f"heals {self.points}" if self.heals else f"does {self.points} damage{each}"
        return f"{deed}: {self.die} {effect}." if self.die else f"{deed}."


class Saved(Event, tag="save"):
    """A saving throw, made or not."""

    actor: str
    against: str
    need: int
    roll: int
    terms: tuple[Term, ...]
    halves: bool = False

    def words(self) -> str:
        made = "he takes half" if self.halves else "he is unharmed"
        return (
            f"{self.actor} tries to save against {self.against}: needs {self.need}, "
            f"rolls {self.roll}: {made if self.roll >= self.need else 'he fails'}."
        )

    def arithmetic(self) -> str:
        return f"{self.need} = {sum_of(self.terms)}" if len(self.terms) > 1 else ""


class Morale(Event, tag="morale"):
    actor: str
    occasion: str
    score: int
    roll: int

    def words(self) -> str:
        result = "he breaks" if self.roll > self.score else "he stands firm"
        return (
            f"{self.actor} checks morale, {self.occasion}: needs {self.score} or less, "
            f"rolls {self.roll}: {result}."
        )


SCHOOL_EVENTS = (Dexterity, SchoolAttack, Damage, Parried, Casting, Saved, Morale)
