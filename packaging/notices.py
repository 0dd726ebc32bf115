"""Gathers the licences of everything that the bundle carries."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

from environment import HERE, PLAYER, ROOT

_NOTICE = re.compile(r"licen[cs]e|copying|notice|\.spdx$", re.IGNORECASE)

PREFACE = """\
Tiltyard is built with the work listed below. Each folder here has that work's own terms.

Qt, PySide6 and Shiboken6 are used, unchanged, under the GNU Lesser General Public License, version 3
(LGPL-3.0.txt, which adds to GPL-3.0.txt). They are separate libraries inside this folder's parent, and you
may replace them with other builds. Their source is at https://download.qt.io/official_releases/.
The .spdx files list the work of others that Qt itself contains.

"""


def write_notices(folder: Path, libraries: list[Path]) -> None:
    """`libraries` are the shared libraries in the bundle, at the places from which they were taken."""
    shutil.copytree(HERE / "licences", folder)
    works = {f"Python {platform.python_version()}": _python_notices()}
    works |= {f"{each.name} {each.version}": _notices_of(each) for each in _shipped_distributions()}
    works |= _system_notices(libraries)
    works["Fonts and icons"] = [path for path in (ROOT / "resources").rglob("*") if _NOTICE.search(path.name)]
    for work, notices in works.items():
        (folder / work).mkdir()
        for number, notice in enumerate(notices, 1):
            copy = folder / work / notice.name
            shutil.copy(notice, copy.with_name(f"{number}-{notice.name}") if copy.exists() else copy)
    (folder / "README.txt").write_text(PREFACE + "".join(f"{work}\n" for work in works), encoding="utf-8")


def _python_notices() -> list[Path]:
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    return [notice for home in homes for notice in Path(home).glob("LICENSE.txt")]


def _shipped_distributions() -> list[Distribution]:
    locked = re.findall(r"^([\w.-]+)==", PLAYER.read_text(encoding="utf-8"), re.MULTILINE)
    # Some are locked for other platforms only. Of PyInstaller, the bundle has the part that starts it.
    return [found for name in (*locked, "pyinstaller") for found in distributions(name=name)]


def _notices_of(distribution: Distribution) -> list[Path]:
    files = [file for file in distribution.files or () if file.suffix not in (".py", ".pyc")]
    about = [file for file in files if _NOTICE.search(file.name)]
    # A wheel that has no such file still names its licence in its description.
    about = about or [file for file in files if file.name == "METADATA"]
    return [Path(file.locate()) for file in about]


def _system_notices(libraries: list[Path]) -> dict[str, list[Path]]:
    """Linux libraries are copied from the machine that builds. Debian and its kin can say whose they are."""
    if not shutil.which("dpkg-query"):
        return {}
    patterns = [
        f"*/{path.name}" for path in libraries if path.is_relative_to("/usr") or path.parts[1] == "lib"
    ]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()})
    return {package: list(Path("/usr/share/doc", package).glob("copyright")) for package in packages}
