"""What is stored cannot change its meaning unnoticed. `formats/` has the shape of each format."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from desktop_app.library.files.document import from_plain
from desktop_app.library.files.upgrades import FORMAT, UPGRADES
from tests.cast import CASES
from tests.library.files.write_format import FOLDER, today, written
from tests.shapes import differences

WHAT_TO_DO = f"""What is stored is no longer format {FORMAT}:

{{}}

To rename a field and keep its stored key, write `new_name: int = msgspec.field(name="old_key")`.
Otherwise, if a release has had format {FORMAT}, add an `Upgrade` to desktop_app/library/files/upgrades.py,
which raises the format's number. It must make an old document mean what it did: rename its keys, write
out a default that has changed, and bring its values within new bounds. If no release has had it, extend
the last upgrade and delete tests/library/files/formats/{FORMAT}.json.
Then run `python -m tests.library.files.write_format`."""


def test_the_shape_is_as_it_is_written_down():
    assert (FOLDER / f"{FORMAT}.json").exists(), "run `python -m tests.library.files.write_format`"
    if changes := differences(written(FORMAT), today()):
        pytest.fail(WHAT_TO_DO.format("\n".join(changes)), pytrace=False)


def test_each_format_has_a_shape_and_an_upgrade():
    assert sorted(int(path.stem) for path in FOLDER.iterdir()) == list(range(1, len(UPGRADES) + 2))


@pytest.mark.parametrize("format", range(2, FORMAT + 1))
def test_an_upgrade_lists_its_new_fields_for_shipped_entries_to_gain(format):
    own_field = re.compile(r"(?:encounter|\w+ (?!rules|condition)[\w()]+)\.(\w+)")
    old, new = ([*filter(None, map(own_field.fullmatch, written(each)))] for each in (format - 1, format))
    kinds = {match[0].partition(".")[0] for match in old}  # a new kind of gear arrives whole
    # The list is of bare names, so it must not have one that the older format had in another ruleset.
    fields = {match[1] for match in new if match[0].partition(".")[0] in kinds} - {match[1] for match in old}
    assert fields <= set(UPGRADES[format - 2].new_fields)


def values_of(shape, place):
    """The extremes that a house rule could have."""
    kind = shape[place]
    if kind == "tuple":
        parts = [values_of(shape, each) for each in shape if each.startswith(f"{place}[")]
        return [list(values) for values in zip(*parts, strict=True)]
    if kind.startswith("one of"):
        return re.findall("'(.*?)'", kind)
    if kind.startswith("int"):
        return [int(bound) for bound in re.findall(r"=(-?\d+)", kind)]
    return {"bool": [True, False], "str": ["d6"]}[kind]


@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_every_house_rule_of_every_format_is_still_accepted(format):
    shape, tried = written(format), set()
    for place in shape:
        if match := re.fullmatch(r"(\w+) rules\.(\w+)", place):
            ruleset, name = match.groups()
            for value in values_of(shape, place):
                encounter = {"ruleset": ruleset, "rules": {name: value}}
                tried.add(from_plain({"format": format, "encounter": encounter}).encounter.ruleset)
    assert tried >= {"styles", "oldschool", "count", "knightly", "army"}


# A later version, in which a fighter runs 150' unless his sheet says otherwise.
LATER = """
import json, pathlib, sys
from typing import Annotated
from msgspec import Meta
from desktop_app.library.files import upgrades
from desktop_app.rulesets.styles import sheet

class Later(sheet.StylesFighter, frozen=True, kw_only=True, tag="styles"):
    run_ft: Annotated[int, Meta(ge=0, le=2000)] = 150

def keep_the_old_run(document):
    for each in upgrades.sheets_in(document):
        if each.get("ruleset") == "styles":
            each.setdefault("run_ft", 120)

sheet.StylesFighter = Later
if sys.argv[1] == "upgraded":
    upgrades.UPGRADES += (upgrades.Upgrade(keep_the_old_run),)
    upgrades.FORMAT += 1

from desktop_app.library.files.document import from_plain, read_document
from desktop_app.library.library import Library
from tests.library.files.write_format import today, written
from tests.shapes import differences

with Library(pathlib.Path(sys.argv[2])) as library:
    new = from_plain({"format": upgrades.FORMAT, "fighters": [{"name": "New", "ruleset": "styles"}]})
    fighters = (
        read_document(pathlib.Path("tests/cases/duel.json")).fighters[0],
        library.fighter("styles-wulf"),
        library.setup("styles-encounter-three-abreast").fighters[0],
        new.fighters[0],
    )
changes = differences(written(int(sys.argv[3])), today())
print(json.dumps({"runs": [each.run_ft for each in fighters], "changes": changes}))
"""


def later_version(how, path):
    command = [sys.executable, "-c", LATER, how, shutil.copy(path, path.with_stem(how)), str(FORMAT)]
    return json.loads(
        subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=CASES.parents[1]).stdout
    )


def test_a_changed_default_is_caught_and_an_upgrade_keeps_the_old_value(path):
    careless = later_version("careless", path)
    assert careless["runs"] == [150] * 4
    (change,) = careless["changes"]
    assert re.fullmatch(r"styles fighter.*run_ft: was .* default 120, is .* default 150", change)
    assert later_version("upgraded", path)["runs"] == [120, 120, 120, 150]
