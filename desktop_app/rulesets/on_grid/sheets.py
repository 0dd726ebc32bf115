"""What the rulesets on the grid do alike with a fighter's sheet."""

from random import Random

from desktop_app.core.profile import Cell, Fact


def varied(random: Random, value: int, least: int, most: int, by: int = 1) -> int:
    """A random number near `value`: at most twice `by` away, and from `least` to `most`."""
    return max(least, min(most, value + random.randint(-by, by) + random.randint(-by, by)))


def shield_side(left_handed: bool) -> Fact:
    """The line of a profile that says on which side his shield counts."""
    side = "right" if left_handed else "left"
    return Fact("Shield side", Cell(side, f"It counts against attacks from his front and his {side}"))
