import pytest

from tests.cli.conftest import file, run

__all__ = ["file", "run"]


@pytest.fixture
def run_cli(run, file):
    """The JSON of `tiltyard fight` on a file of these fighters."""
    return lambda fighters, *arguments: run(
        "fight", file({"format": 1, "fighters": fighters}), "--json", *arguments
    )
