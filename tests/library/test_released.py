"""What a released version wrote must open for ever. `make_samples` wrote these."""

import shutil

import pytest

from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.library.library import Library
from desktop_app.library.transfer.exporting import everything
from tests.library.helpers import AXE, WULF, bring, names, played_out
from tests.library.make_samples import FOLDER


def check(library):
    for key in everything(library):
        library.item(*key)
    wulf = library.fighter(WULF)
    assert (wulf.name, wulf.portrait[1:4], wulf.weapons) == ("Wulf Źdźbło", b"PNG", (library.gear(AXE),))
    assert sum(library.tally(WULF)) == 1
    assert len(library.fights()) >= 2
    for fight in library.fights():
        assert played_out(playing.open_fight(library, fight.id)[1]).why


@pytest.mark.parametrize("name", ["schema-1-format-1.sqlite"])
def test_a_library(tmp_path, name):
    with Library(shutil.copy(FOLDER / name, tmp_path / "old.db")) as library:
        check(library)
        assert "Frank" not in names(library, Kind.FIGHTER)


@pytest.mark.parametrize("name", ["format-1.json"])
def test_a_file(library, name):
    bring(library, (FOLDER / name).read_bytes())
    check(library)
