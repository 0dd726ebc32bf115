import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest

from desktop_app.core.dice import parse_dice
from desktop_app.core.errors import BadInput
from desktop_app.odds import pool


def python(script):
    """Its output. That ends only when the workers too have gone, since they share the pipe."""
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=root, capture_output=True, text=True, timeout=120
    )
    return done.stdout.strip()


def test_a_job_runs_in_another_process():
    assert pool.submit(os.getpid).result() != os.getpid()


def test_bad_input_comes_back_as_it_was_raised():
    with pytest.raises(BadInput, match="not a roll of dice"):
        pool.submit(parse_dice, "many").result()


def test_the_pool_recovers_from_the_death_of_a_worker():
    with pytest.raises(BrokenExecutor):
        pool.submit(os._exit, 1).result()
    assert pool.submit(abs, -3).result() == 3


def test_importing_starts_no_process_and_loads_no_qt():
    script = """
import multiprocessing, sys, desktop_app.__main__, desktop_app.odds.sampling
print(multiprocessing.active_children(), {"PySide6", "sqlalchemy", "reportlab"} & set(sys.modules))
"""
    assert python(script) == "[] set()"


def test_workers_leave_when_the_parent_dies_without_a_word():
    script = """
import os, time
from desktop_app.odds import pool
print(pool.submit(abs, -3).result(), flush=True)
pool.submit(time.sleep, 300)
os._exit(1)
"""
    assert python(script) == "3"
