"""What the cards of the rulesets on the grid have alike."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from desktop_app.core.card import Thing, Track
from desktop_app.core.score import signed
from desktop_app.core.signs import weapon_sign
from desktop_app.fight.state import Modifier
from desktop_app.grid.figure import Arm, Figure


def sign_of(weapon: Arm) -> str:
    return weapon_sign(weapon.name, weapon.natural, not weapon.strikes)


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def shield_label(left_handed: bool) -> str:
    return f"Shield, {'right' if left_handed else 'left'}"


def shot_tracks(figure: Figure[Any]) -> Iterator[Track]:
    """Two daggers are two throws, on one track."""
    ammo = Counter[str]()
    for weapon in figure.weapons:
        if weapon.carries_ft and weapon.ammo:
            ammo[weapon.name] += weapon.ammo
    return (Track(name, boxes, figure.shots.get(name, 0)) for name, boxes in ammo.items())


def modifier_things(modifiers: Iterable[Modifier]) -> Iterator[Thing]:
    return (Thing(each.label, "charm", f"{signed(each.value)} {each.to}, counted") for each in modifiers)
