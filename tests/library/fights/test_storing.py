"""A stored fight cannot drift: not when the code is renamed or reworded, and not when a rule changes."""

import zlib
from typing import get_args

import pytest
from msgspec import Struct, msgpack, structs
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.core.score import Score
from desktop_app.core.sheet import Record
from desktop_app.fight.answers import Answer
from desktop_app.fight.events import Attack, Event
from desktop_app.fight.overrides import Join, Override
from desktop_app.fight.questions import Decision, Purpose
from desktop_app.grid.order import Wait
from desktop_app.library.fights import playing
from desktop_app.library.fights.storing import fields_of
from desktop_app.library.nodes.packing import VERSION, packed
from desktop_app.library.shipped import archetypes
from desktop_app.rulesets.army import saves, tables
from desktop_app.rulesets.army.state import Verdict
from desktop_app.rulesets.registry import RULESETS, ruleset_named
from desktop_app.rulesets.styles import striking
from desktop_app.rulesets.styles.veteran.tactics import Veteran
from tests.fights import man, setup, with_all
from tests.library.fights.write_shape import FOLDER, today, written
from tests.library.helpers import WULF, duel, picture, played_out, sql
from tests.shapes import differences

WHAT_TO_DO = f"""A stored fight is no longer version {VERSION}:

{{}}

To rename a field or a step, keep its key in the ruleset's stored.py. Otherwise, if a release has had version
{VERSION}, add an upgrader to desktop_app/library/nodes/upgrades.py, which raises the number. If none has,
extend the last upgrader and delete tests/library/fights/shapes/{VERSION}.json.
Then run `python -m tests.library.fights.write_shape`."""

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def test_the_shape_is_as_it_is_written_down():
    if changes := differences(written(VERSION), today()):
        pytest.fail(WHAT_TO_DO.format("\n".join(changes)), pytrace=False)


def test_each_shape_since_the_first_has_an_upgrader():
    assert sorted(int(path.stem) for path in FOLDER.iterdir()) == list(range(2, VERSION + 1))


def classes_in(kind):
    """Those that a state holds, but for records, which are stored under their public names."""
    if isinstance(kind, type) and issubclass(kind, Struct):
        if not issubclass(kind, Record | Score | Event):
            yield kind
            for field in structs.fields(kind):
                yield from classes_in(field.type)
    else:
        for inner in get_args(kind):
            yield from classes_in(inner)


@every_ruleset
def test_every_field_and_every_step_has_a_stored_key(ruleset):
    passing = {"events", "verdict"}  # never there between two steps
    for kind in {
        *classes_in(ruleset.state_type),
        *classes_in(Answer),
        *classes_in(Override),
        *ruleset.order_types,
    }:
        if kind is not Verdict:
            assert {name for _, name, _ in fields_of(ruleset, kind)} == set(
                kind.__struct_fields__
            ) - passing, kind
    assert set(ruleset.stored.steps.values()) == set(ruleset.steps)


def nodes_of(library):
    return [msgpack.decode(zlib.decompress(data)) for (data,) in sql(library.path, "SELECT data FROM nodes")]


@every_ruleset
def test_a_node_holds_every_house_rule(library, ruleset):
    playing.start_fight(library, ruleset.duel(*archetypes(ruleset.sheet_ruleset)[:2]))
    (node,) = nodes_of(library)
    assert list(node["state"]["rules"]) == list(ruleset.house_rules_type.__struct_fields__)


def test_no_node_holds_a_picture(library):
    sheet = replace(library.fighter(WULF), portrait=picture())
    _, fight = playing.open_fight(
        library, playing.start_fight(library, ruleset_named("styles").duel(sheet, sheet))
    )
    fight.overrule(Join(sheet, (man("Third", sheet, "c", 5, 5)[1],)))
    assert "portrait" not in repr(nodes_of(library))


def test_a_typed_die_outlives_the_rewording_of_its_label(library, monkeypatch):
    men = man("Wulf", "Wulf", "a", 50, 50, "E"), man("Frank", "Frank", "b", 55, 50, "W")
    scene = with_all(setup(*men, man("Hob", "Farmer", "b", 50, 45, "S")), real_dice=True)
    id = playing.start_fight(library, scene, 1)
    fight = playing.open_fight(library, id)[1]
    fight.proceed()
    fight.roll({1: 17})
    monkeypatch.setattr(striking, "ATTACK_ROLL", Purpose("attack", "breaking his defense"))
    prompt = playing.open_fight(library, id)[1].prompt
    assert (str(prompt.rolls[1].purpose), prompt.shown) == ("breaking his defense", (None, 17, None))


def test_a_correction_replays_the_computers_own_past_after_its_tactics_have_changed(library, monkeypatch):
    id = playing.start_fight(library, duel(library), 5)
    fight = playing.open_fight(library, id)[1]
    played_out(fight)
    monkeypatch.setattr(Veteran, "orders", lambda _, state, all: {each.name: Wait() for each in all})
    monkeypatch.setattr(Veteran, "decide", lambda _, state, choice: Decision(choice.keys[-1]))
    later = playing.open_fight(library, id)[1]
    later.correct(0, later.rolls()[0].value)
    assert later.events == fight.events
    assert sum(isinstance(event, Attack) for event in later.events) > 2


def test_experience_that_was_earned_outlives_a_change_of_the_rule(library, monkeypatch):
    army = ruleset_named("army")
    id = playing.start_fight(library, army.duel(*archetypes("army")[:2]), 1)
    fight = playing.open_fight(library, id)[1]
    played_out(fight)
    report = tables.report(fight.state)
    monkeypatch.setattr(saves, "experience", lambda *_: 1.0)
    later = playing.open_fight(library, id)[1]
    assert tables.report(later.state) == report
    assert max(each.experience for each in later.state.combatants.values()) > 10


def test_corrections_leave_no_copies_and_each_can_be_undone(library):
    id = playing.start_fight(library, duel(library), 5)
    fight = playing.open_fight(library, id)[1]
    for _ in range(4):
        fight.proceed()
    logs = []
    for _ in range(5):
        logs.append(fight.events)
        fight.correct(0, fight.rolls()[0].value % 6 + 1)
    assert len(library.fights()) == 1
    last = fight.events
    for log in reversed(logs):
        fight.undo()
        assert playing.open_fight(library, id)[1].events == fight.events == log
    for _ in logs:
        fight.redo()
    assert fight.events == last


def test_a_node_of_a_later_version_is_refused_by_name(library):
    id = playing.start_fight(library, duel(library), 5)
    (node,) = nodes_of(library)
    sql(library.path, "UPDATE nodes SET data = ?", packed(node | {"version": VERSION + 1}))
    with pytest.raises(BadInput, match="newer version"):
        playing.open_fight(library, id)
