"""The scripts of packaging/ import each other as neighbours, for the folder is not a package."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "packaging"))
