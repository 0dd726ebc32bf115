import json

import pytest

from desktop_app.core.errors import BadInput
from desktop_app.core.settings import Origin, settings_of
from desktop_app.library import edits, house_rules
from desktop_app.library.change import Kind
from desktop_app.library.transfer.exporting import everything, export
from desktop_app.rulesets.registry import ruleset_named
from tests.library.helpers import bring, contents, do


def named(library, ruleset_id="oldschool"):
    return {each.name: each for each in house_rules.saved_for(library, ruleset_id)}


def default(library, ruleset_id="oldschool"):
    return house_rules.default_for(library, ruleset_id).name


def origins(ruleset_id):
    return {each.name: each.origin for each in settings_of(ruleset_named(ruleset_id).house_rules_type)}


@pytest.mark.parametrize("ruleset_id", ["oldschool", "knightly"])
def test_by_the_book_has_none_of_arduins_rules_and_the_full_grid_has_all(library, ruleset_id):
    arduins = [name for name, origin in origins(ruleset_id).items() if origin is Origin.ARDUIN]
    saved = named(library, ruleset_id)
    assert saved["By the book"].rules == dict.fromkeys(arduins, False)
    assert saved["Full grid"].rules == dict.fromkeys(arduins, True)


def test_the_grid_is_arduins_and_so_the_source_of_dexterity_count():
    for name in ("frontage", "shield_side", "pushback", "friendly_fire", "shield_bash"):
        assert {origins(each)[name] for each in ("styles", "oldschool", "knightly")} == {Origin.ARDUIN}
        assert origins("count")[name] is Origin.SOURCED
    assert origins("knightly")["berserk"] is Origin.SOURCED


def test_a_ruleset_has_one_default(library):
    assert default(library) == "Standard"
    do(library, house_rules.make_default(library, named(library)["Full grid"]))
    second = do(library, house_rules.make_default(library, named(library)["By the book"]))
    assert (default(library), default(library, "knightly")) == ("By the book", "Standard")
    library.apply(second.reversed())
    assert not edits.restore_shipped(library)
    deletion = do(library, edits.delete(library, Kind.HOUSE_RULES, [named(library)["Full grid"].id]))
    assert default(library) == "Standard"
    library.apply(deletion.reversed())
    assert default(library) == "Full grid"
    do(library, house_rules.make_default(library, named(library)["Standard"]))
    assert default(library) == "Standard"


def test_a_name_is_needed_and_is_used_once_in_a_ruleset(library):
    for name in (" ", "x" * 201, "standard", "Full Grid "):
        with pytest.raises(BadInput, match="name"):
            house_rules.save_as(library, "oldschool", {}, name)
    do(library, house_rules.save_as(library, "styles", {}, "Full grid"))
    do(library, house_rules.rename(library, named(library, "styles")["Full grid"], "Full Grid"))
    assert list(named(library, "styles")) == ["Standard", "Full Grid"]


def test_a_table_of_numbers_is_saved_and_undone(library):
    before = contents(library)
    saved = do(library, house_rules.save_as(library, "oldschool", {"movement": (4, 3, 2, 1)}, "Slow"))
    library.apply(saved.reversed())
    assert contents(library) == before


def test_they_travel_with_their_default(library, other):
    do(library, house_rules.save_as(library, "oldschool", {"prone_bonus": 2}, "Ours"))
    do(library, house_rules.make_default(library, named(library)["Ours"]))
    do(other, house_rules.save_as(other, "oldschool", {}, "Theirs"))
    do(other, house_rules.make_default(other, named(other)["Theirs"]))
    plan = bring(other, export(library, everything(library, [Kind.HOUSE_RULES])).data)
    assert house_rules.default_for(other, "oldschool") == named(library)["Ours"]
    assert ("Theirs", "is no longer the default") in [(step.name, step.why) for step in plan.steps]
    other.apply(plan.change.reversed())
    assert default(other) == "Theirs"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ([{"ruleset": "chess"}], r"\(A\).ruleset: “chess” is not one of"),
        ([{"rules": {"pushbak": False}}], r"\(A\).rules: unknown key “pushbak”; did you mean"),
        ([{"default": True}, {"name": "B", "default": True}], "“A” is the default too"),
    ],
)
def test_faults_in_a_file_are_named(library, saved, message):
    entries = [{"name": "A", "ruleset": "styles"} | each for each in saved]
    with pytest.raises(BadInput, match=message):
        bring(library, json.dumps({"format": 2, "house_rules": entries}))
