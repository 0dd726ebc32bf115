"""Chances that a ruleset can work out without playing, and how a chance is written."""

from msgspec import Struct


class Chances(Struct, frozen=True):
    """Exact odds. Every side and every combatant is listed, in the order of the encounter."""

    win: dict[str, float]  # by side
    draw: float
    down: dict[str, float]  # by combatant


class Stakes(Struct, frozen=True):
    """The chooser's chance to win after each option that can be judged, if he then plays his best."""

    win: dict[str, float]  # by the option's key
    caveat: str = ""  # what the figures leave out; with none, they are exact


class Unsolved(Exception):
    """There are no exact odds. The message says why, and reads after "because"."""


def percent(chance: float, places: int = 1) -> str:
    """A chance in words, which are never 0% or 100% for what might go either way."""
    least = 10**-places
    if 1e-12 < chance < least / 200:
        return f"<{least:.{places}f}%"
    if 1e-12 < 1 - chance <= least / 200:
        return f">{100 - least:.{places}f}%"
    return f"{abs(chance):.{places}%}"
