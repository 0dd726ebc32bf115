"""The user's own mistakes, as puzzles. Each comes back until he has solved it."""

from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import closing, suppress
from functools import partial
from hashlib import sha256

from desktop_app.core.errors import BadInput
from desktop_app.library.change import Kind
from desktop_app.library.fights.storing import history_of
from desktop_app.library.files.practice import PuzzleTried
from desktop_app.library.files.saved_fight import SavedFight
from desktop_app.library.library import Library
from desktop_app.odds.review import Judged, Review, review
from desktop_app.practice import records
from desktop_app.practice.finding import Search
from desktop_app.practice.puzzle import CLEAR, NEGLIGIBLE, Puzzle
from desktop_app.rulesets.registry import ruleset_named
from desktop_app.rulesets.staging.draft import amend

RECENT = 20  # fights
_reviews: dict[tuple[str, int], Review] = {}  # by fight and node, since one takes seconds


def reviewed(fight: SavedFight) -> Generator[None, None, Review]:
    """The user's decisions on the line that is furthest played."""
    history = history_of(fight)
    history.head = history.tip
    key = fight.id, history.tip.number
    if key not in _reviews:
        with closing(review(ruleset_named(fight.setup.ruleset), history, only_users=True)) as reports:
            for report in reports:  # noqa: B007
                yield
        _reviews[key] = report.found
        for stale in list(_reviews)[: -2 * RECENT]:
            _reviews.pop(stale, None)
    return _reviews[key]


def search(library: Library, but: str = "") -> Callable[[], Search]:
    """The library is read now, so that the search may run on another thread."""
    ids = [each.id for each in library.fights() if each.over][:RECENT]
    fights = library.items(Kind.FIGHT, ids)
    tries = records.stored(library, PuzzleTried)[::-1]
    solved = {each.mistake for each in tries if each.cost < NEGLIGIBLE}
    return partial(
        _search, [fights[id] for id in ids if id in fights], solved | {but}, [each.mistake for each in tries]
    )


def _search(fights: Iterable[SavedFight], left_out: Collection[str], tried: list[str]) -> Search:
    """The costliest of the latest fight. Those that he has failed as puzzles wait until no other is left.

    `tried` has the latest first.
    """
    failed = []
    for fight in fights:
        with suppress(BadInput):  # a damaged fight must not bar the way to the others
            if not _was_played(fight):
                continue
            for slip in (yield from reviewed(fight)).slips:
                if slip.by_user and slip.cost >= CLEAR and (id := _id_of(fight, slip)) not in left_out:
                    setup = amend(fight.setup, name=fight.name)
                    puzzle = Puzzle(setup, slip.position, slip.advice, id, slip.chosen.words)
                    if id not in tried:
                        yield puzzle
                        return
                    failed.append(puzzle)
    yield max(failed, key=lambda each: tried.index(each.mistake), default=None)


def _was_played(fight: SavedFight) -> bool:
    """By the user, against somebody. To review one that he only watched would take seconds for nothing."""
    at_the_end = history_of(fight).tip.state().combatants.values()
    is_his = any(each.player for each in (*fight.setup.encounter.combatants, *at_the_end))
    return is_his and ruleset_named(fight.setup.ruleset).contest


def _id_of(fight: SavedFight, slip: Judged) -> str:
    """The same in a copy of the fight, whose first node is the same."""
    nodes = fight.nodes()
    place = f"{slip.segment} {slip.actor} {slip.chosen.words}"
    return sha256(nodes[min(nodes)] + place.encode()).hexdigest()[:32]
