"""`TILTYARD_KILLS=200 pytest tests/library/test_kills.py` is the long run."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from db import files
from desktop_app.library.change import Kind
from desktop_app.library.fights import playing
from desktop_app.library.library import Filter, Library
from tests.library.helpers import AXE, WULF
from tests.library.victim import BATCH

KILLS = int(os.environ.get("TILTYARD_KILLS", "12"))


def killed(path, run, random):
    """What it had finished, by kind of step."""
    command = [sys.executable, "-m", "tests.library.victim", str(path), str(run)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
    ) as victim:
        # Counting steps first spreads the kills over the work, however slow the machine is.
        lines = [victim.stdout.readline() for _ in range(random.randint(1, 24))]
        time.sleep(random.uniform(0, 0.03))
        assert victim.poll() is None
        victim.kill()
        lines += victim.stdout.readlines()
    return {line.split()[0]: line.split()[1:] for line in lines if line.endswith("\n")}


def test_every_finished_step_survives_a_kill_and_none_is_half_done(path):
    random = Random(7)
    for run in range(KILLS):
        done = killed(path, run, random)
        with Library(path) as library:
            axe = library.gear(AXE)
            assert library.fighter(WULF).weapons == (axe,)
            if "edit" in done:
                assert axe.notes in [f"{run} {int(done['edit'][0]) + more}" for more in (0, 1)]
            imports = int(done["import"][0]) + 1 if "import" in done else 0
            sizes = [library.count(Kind.GEAR, Filter(f"coat-{run}/{step}/")) for step in range(imports + 1)]
            assert sizes[:-1] == [BATCH] * imports
            assert sizes[-1] in (0, BATCH)
            if "fight" in done:
                id, node = done["fight"]
                assert playing.open_fight(library, id)[1].history.head.number - int(node) in (0, 1)
            for entry in library.fights()[:2]:
                playing.open_fight(library, entry.id)
            assert files.examine(library.backups()[0].path)
