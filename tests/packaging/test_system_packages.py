import sys

import pytest
import system_packages

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all that it needs")


@pytest.fixture
def machine(monkeypatch):
    """Pretends to be a machine that lacks two libraries, and returns the commands that it is given."""

    def pretend(installer, user):
        commands = []
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        monkeypatch.setattr(system_packages, "loads", lambda name: "EGL" not in name and "cursor" not in name)
        monkeypatch.setattr("shutil.which", lambda name: name == installer)
        monkeypatch.setattr("os.geteuid", lambda: user)
        monkeypatch.setattr("subprocess.call", lambda command, **_: commands.append(" ".join(command)))
        return commands

    return pretend


def test_root_installs_what_is_missing(machine):
    commands = machine("apt-get", user=0)
    system_packages.require_qt(window=True)
    assert commands == ["apt-get update", "apt-get install -y --no-install-recommends libegl1 libxcb-cursor0"]


def test_the_libraries_of_x11_are_wanted_only_for_a_window(machine):
    commands = machine("pacman", user=0)
    system_packages.require_qt(window=False)
    assert commands == ["pacman -S --needed --noconfirm libglvnd"]


@pytest.mark.parametrize(
    ("installer", "advice"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libegl1 libxcb-cursor0"),
        ("dnf", "sudo dnf install -y 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("something else", "libEGL.so.1 libxcb-cursor.so.0"),
    ],
)
def test_anybody_else_is_told_the_command(machine, installer, advice):
    commands = machine(installer, user=1000)
    with pytest.raises(SystemExit) as ending:
        system_packages.require_qt(window=True)
    assert advice in str(ending.value)
    assert not commands


def test_a_library_is_missing_if_it_does_not_load():
    assert system_packages.loads("libm.so.6")
    assert not system_packages.loads("libtiltyard-has-no-such.so.1")
