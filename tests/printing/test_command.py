import json

import pytest
import typer
from typer.testing import CliRunner

from desktop_app.cli.printing import print_file
from desktop_app.core.errors import BadInput
from tests.cast import CASES, case
from tests.printing.paper import cards_on, is_grey, pages_of, text_of


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(print_file)

    def command(file, *more, output=tmp_path / "out.pdf"):
        result = CliRunner().invoke(app, [str(file), "-o", str(output), *more], catch_exceptions=False)
        assert result.exit_code == 0
        return pages_of(output.read_bytes()), result.stderr

    return command


def filed(folder, fighters):
    (folder / "in.json").write_text(json.dumps({"format": 1, "fighters": fighters}))
    return folder / "in.json"


def test_cards_are_the_default(run):
    pages, complaints = run(CASES / "fighters.json", "--paper", "Letter")
    assert (pages[0].width, complaints) == (792, "")
    assert all(each["name"] in text_of(pages) for each in case("fighters.json")["fighters"])


def test_an_encounters_mob_shares_a_card(run):
    pages, _ = run(CASES / "corridor.json")
    assert len(cards_on(pages)) == 2 * 2
    assert "Bandit ×3" in text_of(pages)


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ("sheet", "= size 3"),
        ("encounter", "Matchups"),
        ("MAP", "1 inch = 5'"),
        ("standees", "Standees at"),
        ("pack", "The rules in brief"),
    ],
)
def test_each_layout_of_an_encounter_and_of_a_duel(run, tmp_path, layout, said):
    for file in (CASES / "corridor.json", filed(tmp_path, case("fighters.json")["fighters"][:2])):
        assert said in text_of(run(file, "--layout", layout)[0])


def test_a_missing_glyph_is_a_warning(run, tmp_path):
    assert "U+0905" in run(filed(tmp_path, [{"name": "अ", "ruleset": "styles"}]))[1]


def test_bad_input_writes_nothing(run, tmp_path):
    with pytest.raises(BadInput, match=r"fighters\.json: it has no encounter"):
        run(CASES / "fighters.json", "--layout", "map")
    file = filed(tmp_path, [])
    with pytest.raises(BadInput, match="nobody to print"):
        run(file)
    with pytest.raises(BadInput, match="would replace"):
        run(file, output=file)
    with pytest.raises(BadInput, match="folder does not exist"):
        run(CASES / "fighters.json", output=tmp_path / "nowhere" / "out.pdf")
    assert list(tmp_path.iterdir()) == [file]


def test_the_size_the_backs_and_the_ink_can_be_chosen(run, tmp_path):
    file = filed(tmp_path, case("fighters.json")["fighters"][:1])
    pages, _ = run(file, "--size", "Poker", "--backs", "stock", "--save-ink")
    assert [(page.width, page.height) for page in pages] == [(180, 252)] * 2
    assert is_grey(pages)
