import shutil

import pytest

from desktop_app.library.library import Library


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    path = tmp_path_factory.mktemp("first") / "library.db"
    Library(path).close()
    return path


@pytest.fixture
def path(first_start, tmp_path):
    return shutil.copy(first_start, tmp_path / "library.db")


@pytest.fixture
def library(path):
    with Library(path) as opened:
        yield opened


@pytest.fixture
def other(first_start, tmp_path):
    """Somebody else's library."""
    with Library(shutil.copy(first_start, tmp_path / "other.db")) as opened:
        yield opened
