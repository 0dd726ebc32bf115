import zlib

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.fight.answers import Answer
from desktop_app.fight.questions import Purpose
from desktop_app.library import edits
from desktop_app.library.change import Kind
from desktop_app.library.errors import Stale
from desktop_app.library.fights import playing
from desktop_app.library.library import Library
from desktop_app.library.nodes.packing import packed
from tests.library.helpers import FRANK, WULF, contents, do, duel, edit, played_out, sql


def by_hand(setup):
    combatants = tuple(replace(each, player=True) for each in setup.encounter.combatants)
    return replace(setup, encounter=replace(setup.encounter, combatants=combatants))


def begun(library, steps=6):
    id = playing.start_fight(library, by_hand(duel(library)), seed=1, name="Bout")
    _, session = playing.open_fight(library, id)
    for _ in range(steps):
        session.proceed()
    return id, session


def test_a_fight_resumes_at_the_same_question(library):
    id, session = begun(library, 0)
    edit(library, Kind.FIGHTER, WULF, strength=1)
    for act in [session.proceed] * 8 + [session.undo] * 2:
        act()
        with Library(library.path) as later:
            setup, resumed = playing.open_fight(later, id)
        assert (resumed.prompt, resumed.state, resumed.events) == (
            session.prompt,
            session.state,
            session.events,
        )
    assert resumed.history.after.number == session.history.after.number
    assert setup.fighters[0].strength == 12


def test_the_listing_and_the_records(library):
    _, session = playing.open_fight(library, playing.start_fight(library, duel(library), seed=1, name="Bout"))
    assert [(each.name, each.segment, each.over) for each in library.fights()] == [("Bout", 1, False)]
    assert played_out(session).winner == "Wulf"
    (entry,) = library.fights()
    assert (entry.over, entry.winner, entry.segment) == (True, "Wulf", session.state.segments_played)
    session.rewind(1)  # looking back changes no result
    assert (library.tally(WULF), library.tally(FRANK)) == ((1, 0, 0), (0, 1, 0))


def test_a_line_that_is_left_becomes_a_copy_that_does_not_count(library):
    id, session = begun(library)
    played_out(session)
    ending = session.events
    session.rewind(1)
    session.finish_segment()
    copy = next(each for each in library.fights() if each.id != id)
    assert (copy.name, copy.over) == ("Bout (copy)", True)
    assert playing.open_fight(library, copy.id)[1].events == ending
    assert library.tally(WULF) == (0, 0, 0)
    played_out(session)
    assert sum(library.tally(WULF)) == 1


def test_examples_and_fights_with_oneself_do_not_count(library):
    script = [Answer(1, "Wulf", Purpose("initiative", "initiative"), 3, 6)]
    for id in (
        playing.start_fight(library, duel(library), 1, script),
        playing.start_fight(library, duel(library, WULF, WULF), 1),
    ):
        assert played_out(playing.open_fight(library, id)[1]).winner
    assert library.tally(WULF) == (0, 0, 0)


def test_deleting_and_renaming_can_be_undone(library):
    id, session = begun(library)
    renamed = do(library, edits.rename_fight(library, id, "Final"))
    played_out(session)
    before = contents(library), library.fights(), library.tally(WULF)
    deleted = do(library, edits.delete(library, Kind.FIGHT, [id]))
    assert (library.fights(), library.tally(WULF), sql(library.path, "SELECT * FROM nodes")) == (
        [],
        (0, 0, 0),
        [],
    )
    with pytest.raises(Stale):
        session.undo()
    library.apply(deleted.reversed())
    assert (contents(library), library.fights(), library.tally(WULF)) == before
    library.apply(renamed.reversed())
    session.undo()
    assert [(each.name, each.over) for each in library.fights()] == [("Bout", True)]


def test_two_windows_on_one_fight_lose_nothing(library):
    id, first = begun(library)
    _, second = playing.open_fight(library, id)
    first.proceed()
    question = second.prompt
    with pytest.raises(Stale):
        second.finish_segment()
    assert second.prompt == question
    assert playing.open_fight(library, id)[1].history.head.number == first.history.head.number


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE nodes SET data = x'00' WHERE number = 2",
        "DELETE FROM nodes WHERE number = 1",
        "DELETE FROM nodes",
        "UPDATE fights SET head = 99",
        "UPDATE documents SET body = x'7b' WHERE kind = 'fight'",
    ],
)
def test_a_blank_is_never_saved_over_a_fight_that_fails_to_open(path, damage):
    def dump():
        return [
            sql(path, f"SELECT * FROM {table} ORDER BY 1, 2") for table in ("documents", "fights", "nodes")
        ]

    with Library(path) as library:
        id, _ = begun(library)
    sql(path, damage)
    before = dump()
    with Library(path) as library:
        with pytest.raises(BadInput, match=r"“Bout” cannot be .* left as it is"):
            playing.open_fight(library, id)
        assert dump() == before
        assert library.fighter(WULF).name == "Wulf"
        library.apply(do(library, edits.delete(library, Kind.FIGHT, [id])).reversed())
    assert dump() == before


def test_a_state_of_the_wrong_shape_is_refused(library):
    id, _ = begun(library, 0)
    node = msgpack.decode(zlib.decompress(sql(library.path, "SELECT data FROM nodes")[0][0]))
    sql(library.path, "UPDATE nodes SET data = ?", packed(node | {"events": 1}))
    with pytest.raises(BadInput, match="cannot be opened"):
        playing.open_fight(library, id)
