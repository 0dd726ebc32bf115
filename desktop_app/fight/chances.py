"""Chances that a ruleset can work out without playing, and how a chance is written."""

from math import ceil, floor

from msgspec import Struct


class Chances(Struct, frozen=True):
    """Exact odds. Every side and every combatant is listed, in the order of the encounter."""

    win: dict[str, float]  # by side
    draw: float
    down: dict[str, float]  # by combatant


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


def within(chance: float, margin: float) -> str:
    """A sampled chance: `64% ± 3%`; or `over 98%`, where the margin would pass what a chance can be."""
    places = int(margin < 0.02)
    scale = 10 ** (places + 2)
    least, most = floor((chance - margin) * scale) / scale, ceil((chance + margin) * scale) / scale
    if chance + margin > 1 and least > 0:
        return f"over {least:.{places}%}"
    if chance - margin < 0 and most < 1:
        return f"under {most:.{places}%}"
    if least <= 0 and most >= 1:
        return "0% to 100%"
    return f"{chance:.{places}%} ± {max(margin, 1 / scale):.{places}%}"
