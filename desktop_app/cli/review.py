"""What `tiltyard fight --review` adds."""

from typing import TYPE_CHECKING, Any

from desktop_app.cli.common import console
from desktop_app.core.errors import BadInput

if TYPE_CHECKING:
    from desktop_app.fight.state import State
    from desktop_app.odds.adviser import Candidate
    from desktop_app.odds.review import Played, Review
    from desktop_app.rulesets.ruleset import Ruleset

_MOST_SLIPS = 10


def reviewed(ruleset: "Ruleset[Any, Any]", steps: "list[Played]", end: "State[Any]") -> "Review":
    from desktop_app.odds.review import review_steps

    if not ruleset.contest:
        raise BadInput(f"no side wins in {ruleset.name}, so there is no chance to review", "--review")
    *_, last = review_steps(ruleset, steps, end)
    return last.found


def review_json(found: "Review") -> dict[str, Any]:
    decisions = [
        {
            "segment": each.segment,
            "actor": each.actor,
            "chosen": _named(each.chosen),
            "best": _named(each.advice.best),
            "cost": each.cost,
        }
        for each in found.decisions
        if each.cost > 0
    ]
    return {
        "method": found.method,
        "start": found.start,
        "end": found.end,
        "luck": found.luck,
        "errors": found.errors,
        "decisions": decisions,
        "unjudged": found.unjudged,
    }


def print_review(found: "Review", segment_word: str) -> None:
    from desktop_app.odds.adviser import points

    out = console()
    out.print("\nReview", style="bold")
    out.print(f"  {found.words()}", soft_wrap=True)
    for each in found.slips[:_MOST_SLIPS]:
        cost = points(each.cost, each.advice.is_exact)
        out.print(f"  {segment_word.capitalize()} {each.segment}, {cost}: {each.words()}", soft_wrap=True)
    out.print(f"  {found.basis()}", style="dim", soft_wrap=True)


def _named(candidate: "Candidate") -> str:
    """A choice by its key, and an order in words."""
    return str(getattr(candidate.answer, "key", candidate.words))
