import json
import os
import runpy
import subprocess
import sys

import pytest
from environment import HERE

from tests.cast import CASES

# run.py as it is, but with the Python of the tests for its environment.
RUN = f"""
import runpy, sys, environment
environment.PYTHON, environment.prepare = sys.executable, lambda lock: None
runpy.run_path({str(HERE / "run.py")!r}, run_name="__main__")
"""


def run(folder, *arguments):
    variables = {**os.environ, "PYTHONPATH": str(HERE), "TILTYARD_LIBRARY": str(folder / "library.db")}
    command = [sys.executable, "-c", RUN, *arguments]
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")


def test_arguments_reach_the_app_from_any_folder(tmp_path):
    (tmp_path / "my duel.json").write_bytes((CASES / "duel.json").read_bytes())
    (tmp_path / "resources.py").write_text("raise SystemExit('this is not part of the app')")
    done = run(tmp_path, "scores", "my duel.json", "--json")
    assert done.returncode == 0, done.stderr
    assert [each["name"] for each in json.loads(done.stdout)] == ["Wulf", "Frank"]


def test_the_exit_status_is_the_apps(tmp_path):
    done = run(tmp_path, "scores", "missing.json")
    assert done.returncode == 2
    assert "missing.json" in done.stderr


def test_an_old_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 13))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
            runpy.run_path(str(HERE / "run.py"))
