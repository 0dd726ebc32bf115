"""The worked fights. Each is data: a set-up, orders and dice, which the real engine plays."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec import convert, json

import resources
from desktop_app.core.sheet import Record
from desktop_app.fight.answers import ORDER, Answer
from desktop_app.fight.encounter import Setup
from desktop_app.fight.history import History
from desktop_app.fight.questions import Decision, Purpose
from desktop_app.fight.session import Session, first_node
from desktop_app.rulesets.registry import RULESETS, AnyFighter, ruleset_named


class Said(Record, frozen=True):
    """A roll of a die, or with no die a choice."""

    actor: str
    purpose: str  # its key
    value: int | str
    die: int = 0
    remark: str = ""


class Turn(Record, frozen=True):
    """One segment. Whoever has no order in it waits, unless he is the user's."""

    orders: dict[str, dict[str, Any]]  # each with its "verb"
    answers: tuple[Said, ...] = ()
    remark: str = ""


def script_of(setup: Setup[Any], segments: Sequence[Turn]) -> list[Answer]:
    ruleset, answers = ruleset_named(setup.ruleset), []
    for segment, turn in enumerate(segments, 1):
        remarks = {next(iter(turn.orders), ""): turn.remark}
        for each in setup.encounter.combatants:
            if ruleset.contest and (each.name in turn.orders or not each.player):
                plain = turn.orders.get(each.name, {"verb": "wait"})
                order = convert(plain, ruleset.order_type(plain["verb"]))
                answers.append(Answer(segment, each.name, ORDER, order, remark=remarks.get(each.name, "")))
        for said in turn.answers:
            value = Decision(said.value) if isinstance(said.value, str) else said.value
            purpose = Purpose(said.purpose, said.purpose)
            answers.append(Answer(segment, said.actor, purpose, value, said.die, remark=said.remark))
    return answers


class Example(Record, frozen=True):
    name: str
    title: str
    summary: str
    setup: Setup[AnyFighter]
    segments: tuple[Turn, ...]

    @property
    def script(self) -> list[Answer]:
        return script_of(self.setup, self.segments)

    def played(self) -> Session[Any]:
        """As far as the source goes."""
        ruleset = ruleset_named(self.setup.ruleset)
        session = Session(ruleset, History([first_node(ruleset.begin(self.setup), 0, self.script)]))
        for _ in self.segments:
            session.finish_segment()
        return session


@cache
def examples() -> dict[str, Example]:
    files = sorted((resources.FOLDER / "examples").glob("*.json"))
    found = [json.decode(file.read_bytes(), type=Example) for file in files]
    found.sort(key=lambda each: list(RULESETS).index(each.setup.ruleset))
    return {each.name: each for each in found}
