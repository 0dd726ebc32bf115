"""Edits, imports and fights without end, saying which steps are finished. `test_kills` kills it."""

import sys
from itertools import count
from pathlib import Path

from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.library.library import Library
from tests.library.helpers import AXE, bring, duel, edit

BATCH = 20


def work(path, run):
    library, session = Library(path), None
    print("open", flush=True)
    for step in count():
        edit(library, Kind.GEAR, AXE, notes=f"{run} {step}")  # and with it Wulf
        print("edit", step, flush=True)
        rows = (f"Coat-{run}/{step}/ {n},1,1\n" for n in range(BATCH))
        bring(library, "Name,Absorption,Rank\n" + "".join(rows))
        print("import", step, flush=True)
        for _ in range(3):
            if not session or session.state.outcome:
                id = playing.start_fight(library, duel(library), seed=step)
                _, session = playing.open_fight(library, id)
            session.proceed()
            print("fight", id, session.history.head.number, flush=True)
        if step % 4 == 3:
            library.back_up()


if __name__ == "__main__":
    work(Path(sys.argv[1]), sys.argv[2])
