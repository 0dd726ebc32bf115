"""Data files that ship with the app."""

from pathlib import Path

FOLDER = Path(__file__).parent

# The wheel and the bundle carry a copy of docs/ in here; a checkout has the original.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent / "docs"
