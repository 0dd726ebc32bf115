"""That bringing in many at once costs no more for each than bringing in a few."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from desktop_app.fight.overrides import Join
from desktop_app.library.fights import playing
from desktop_app.library.library import Library
from tests.benchmarks.ratio import Ratio, best_of
from tests.cast import CAST
from tests.fights import man, setup


def measure() -> Iterator[Ratio]:
    scene = setup(man("Wulf", "Wulf", "a", 20, 20), man("Frank", "Frank", "b", 25, 20))
    farmer = man("Farmer", "Farmer", "b", 100, 100)[1]
    with TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:

        def seconds(count):
            fights = [playing.open_fight(library, playing.start_fight(library, scene))[1] for _ in range(9)]
            join = Join(CAST["Farmer"], tuple(replace(farmer, name=f"Farmer {n}") for n in range(count)))
            return best_of(9, lambda: fights.pop().overrule(join))

        yield Ratio("100 reinforcements, placed and stored, against 10", seconds(100), seconds(10), "s", 10)
