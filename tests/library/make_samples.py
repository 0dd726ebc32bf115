"""Writes a library and a file as this version does: `python -m tests.library.make_samples`.

Every later version must read them, so never run this again for a schema and format that have been released.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from db.tables import REVISION
from desktop_app.library import edits
from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.library.files.upgrades import FORMAT
from desktop_app.library.library import Library
from desktop_app.library.shipped import archetypes
from desktop_app.library.transfer.exporting import everything, export
from desktop_app.rulesets.registry import RULESETS
from tests.library.helpers import AXE, WULF, added, do, duel, edit, picture, played_out

FOLDER = Path(__file__).parent / "released"


def fill(library):
    edit(library, Kind.GEAR, AXE, name="Bearded axe")
    edit(library, Kind.FIGHTER, WULF, name="Wulf Źdźbło", portrait=picture())
    added(library, duel(library))
    played_out(
        playing.open_fight(library, playing.start_fight(library, duel(library), seed=1, name="Finished"))[1]
    )
    kept = {WULF, AXE}
    for ruleset in RULESETS.values():
        first, second = archetypes(ruleset.sheet_ruleset)[:2]
        kept |= {first.id, *(gear.id for gear in first.gear())}
        playing.open_fight(
            library, playing.start_fight(library, ruleset.duel(first, second), seed=1, name=ruleset.name)
        )[1].proceed()
    for kind in (Kind.FIGHTER, Kind.GEAR):
        do(
            library,
            edits.delete(library, kind, [each.id for each in library.entries(kind) if each.id not in kept]),
        )


def main():
    with TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        fill(library)
        (FOLDER / f"format-{FORMAT}.json").write_bytes(export(library, everything(library)).data)
        target = FOLDER / f"schema-{REVISION}-format-{FORMAT}.sqlite"
        target.unlink(missing_ok=True)
        with closing(sqlite3.connect(library.path)) as connection:
            connection.execute("VACUUM INTO ?", (str(target),))


if __name__ == "__main__":
    main()
