import subprocess

import environment
import pytest


@pytest.fixture
def done(tmp_path, monkeypatch):
    """What set-up has done, in a scratch folder where venv and pip only keep a record."""
    record = []
    for name in ("PLAYER", "DEVELOPER", "PYTHON", "STAMP"):
        monkeypatch.setattr(environment, name, tmp_path / name)
    environment.PLAYER.write_text("app")
    environment.DEVELOPER.write_text("app and tools")

    def create():
        environment.PYTHON.touch()
        record.append("create")

    monkeypatch.setattr(environment, "create", create)
    monkeypatch.setattr(environment, "install", lambda lock: record.append(lock.read_text()))
    return record


def test_set_up_happens_once_and_keeps_off_standard_output(done, capsys):
    environment.prepare(environment.PLAYER)
    environment.prepare(environment.PLAYER)
    assert done == ["create", "app"]
    assert not capsys.readouterr().out


def test_the_tools_are_added_when_wanted_and_then_serve_the_app_too(done):
    for lock in (environment.PLAYER, environment.DEVELOPER, environment.PLAYER):
        environment.prepare(lock)
    assert done == ["create", "app", "app and tools"]


def test_a_changed_lock_sets_up_afresh(done):
    environment.prepare(environment.PLAYER)
    environment.PLAYER.write_text("newer app")
    environment.prepare(environment.PLAYER)
    assert done == ["create", "app", "create", "newer app"]


def test_an_environment_whose_python_has_gone_is_made_again(done):
    environment.prepare(environment.PLAYER)
    environment.PYTHON.unlink()
    environment.prepare(environment.PLAYER)
    assert done == ["create", "app"] * 2


@pytest.mark.parametrize(
    ("fault", "ending"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (subprocess.CalledProcessError(1, "pip"), SystemExit)],
)
def test_an_unfinished_set_up_is_not_trusted(done, monkeypatch, fault, ending):
    def fail(_):
        raise fault

    environment.prepare(environment.PLAYER)
    with monkeypatch.context() as patch:
        patch.setattr(environment, "install", fail)
        with pytest.raises(ending):
            environment.prepare(environment.DEVELOPER)
    environment.prepare(environment.PLAYER)
    assert done == ["create", "app"] * 2
