"""What pip cannot install: the libraries that Qt expects a Linux system to have."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys

# Each library, with its package on Debian and on Arch. Those that they depend on come along.
QT = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
INSTALLERS = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends"]],
    "dnf": [["dnf", "install", "-y"]],
    "zypper": [["zypper", "install", "-y"]],
    "pacman": [["pacman", "-S", "--needed", "--noconfirm"]],
}


def require_qt(window: bool) -> None:
    if sys.platform != "linux":
        return
    wanted = QT | X11 if window and "WAYLAND_DISPLAY" not in os.environ else QT
    if missing := [library for library in wanted if not loads(library)]:
        require("Qt's system libraries", sorted({package(library) for library in missing}))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def installer() -> str | None:
    return next((name for name in INSTALLERS if shutil.which(name)), None)


def package(library: str) -> str:
    debian, arch = (QT | X11)[library]
    by_file = f"{library}()(64bit)"  # RPM finds the package by what it provides
    return {"apt-get": debian, "pacman": arch, "dnf": by_file, "zypper": by_file}.get(
        installer() or "", library
    )


def require(what: str, packages: list[str]) -> None:
    """Install `packages` as root. Anybody else is told the one command that does, and that is the end."""
    name = installer()
    if not name:
        sys.exit(f"Tiltyard needs {what}. Install these, and try again: {' '.join(packages)}")
    *first, last = INSTALLERS[name]
    commands = [*first, [*last, *packages]]
    if sys.platform == "win32" or os.geteuid() != 0:
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        sys.exit(f"Tiltyard needs {what}. Run this, and try again:\n\n    {line}\n")
    print(f"Installing {what}.", file=sys.stderr)
    variables = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # Only the last counts: an update fails over any one dead source, which is rarely the one that we need.
    statuses = [subprocess.call(command, stdout=sys.stderr, env=variables) for command in commands]
    if statuses[-1]:
        sys.exit(f"Installing {what} failed, as reported above.")
