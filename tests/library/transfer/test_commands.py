import json

import pytest

from desktop_app.cli.transfer import Part, export, import_file
from desktop_app.core.errors import BadInput
from desktop_app.library.change import Kind
from tests.library.helpers import AXE, HAMMER, names


@pytest.fixture(autouse=True)
def chosen(library, monkeypatch):
    monkeypatch.setenv("TILTYARD_LIBRARY", str(library.path))


def test_import_while_the_library_is_open_elsewhere(library, tmp_path, capsys):
    (file := tmp_path / "gear.csv").write_text(HAMMER)
    import_file(file, dry_run=True)
    assert "War hammer" in capsys.readouterr().out
    assert not library.poll()
    import_file(file, as_json=True)
    assert json.loads(capsys.readouterr().out)["added"] == 1
    assert library.poll()
    assert "War hammer" in names(library, Kind.GEAR)


def test_an_import_that_overwrites_backs_up_first(library, tmp_path):
    (file := tmp_path / "gear.csv").write_text(f"Id,Name,Kg\n{AXE},Hatchet,1")
    import_file(file)
    library.restore(library.backups()[1].path)
    assert library.gear(AXE).name == "Hand axe"


def test_faults_name_the_file(tmp_path):
    (file := tmp_path / "gear.csv").write_text(HAMMER.replace("1.8,1", "x,y"))
    with pytest.raises(BadInput, match=r"gear\.csv: 2 faults:\n  row 2, column B"):
        import_file(file)


@pytest.mark.parametrize(
    ("name", "only", "parts"),
    [
        (
            "all.json",
            None,
            ["fighters", "gear", "encounters", "fights", "house_rules", "parties", "maps", "practice"],
        ),
        ("list.csv", None, ["gear"]),
        ("My Roster.CSV", None, ["fighters"]),
        ("list.tsv", Part.FIGHTERS, ["fighters"]),
    ],
)
def test_export(tmp_path, capsys, name, only, parts):
    export(tmp_path / name, only, as_json=True)
    counts = json.loads(capsys.readouterr().out)
    assert list(counts) == ["file", *parts]
    import_file(tmp_path / name, as_json=True)
    assert json.loads(capsys.readouterr().out)["skipped"] == sum(counts[part] for part in parts) > 0


def test_export_never_overwrites_the_library(library):
    with pytest.raises(BadInput, match="the library itself"):
        export(library.path)
