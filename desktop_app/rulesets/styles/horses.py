"""The horse on a rider's sheet, which comes into a fight with him as a combatant of its own."""

from collections.abc import Iterable

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.sheet import Pronoun
from desktop_app.fight.encounter import Entrant, Setup, unused_name
from desktop_app.fight.state import Status
from desktop_app.grid.body import Size
from desktop_app.grid.leaving import retire
from desktop_app.rulesets.styles.sheet import Armor, Horse, Skills, StylesFighter, Weapon
from desktop_app.rulesets.styles.state import StylesState, Warrior

_KICK = Weapon(name="Kick", hands=0, combat=(2, 1, 2, 0, 0), damage=(1, 1, 0, 0))
_BARDING_KG = 7  # for each point of absorption, before it is made to fit


def sheet_of(horse: Horse) -> StylesFighter:
    barding = Armor(name="Barding", kg=_BARDING_KG * horse.barding, absorption=horse.barding, barding=True)
    return StylesFighter(
        name=horse.name,
        beast=True,
        emblem="horse",
        pronoun=Pronoun.IT,
        size=Size.LARGE,
        strength=horse.strength,
        health=horse.health,
        wounds=horse.wounds,
        skills=Skills(close=horse.skill, melee=horse.skill, charge=horse.skill),
        weapons=(_KICK,),
        armor=barding if horse.barding else None,
        pack_animal=True,
        body_kg=450,
        run_ft=horse.run_ft,
    )


def saddled(rider: Entrant, taken: set[str]) -> tuple[Entrant, Entrant]:
    """His horse, in his place and under a name that is added to `taken`; and he upon it."""
    name = unused_name(f"{rider.name[: limits.NAME_LENGTH - 20]}'s horse", taken)
    taken.add(name)
    horse = replace(rider, name=name, fighter=name, player=False, condition={"owner": rider.name})
    return horse, replace(rider, rides=name, at=None, facing=None)


def with_horses(setup: Setup[StylesFighter]) -> Setup[StylesFighter]:
    """One who is given another mount, or who is ridden himself, leaves his own horse behind."""
    entrants = setup.encounter.combatants
    if not any(each.horse for each in setup.fighters):
        return setup
    taken = {each.name for each in entrants} | {each.name for each in setup.fighters}
    ridden = {each.rides for each in entrants}
    sheets, cast = list(setup.fighters), []
    for each in entrants:
        mount = setup.sheet(each).mount
        if mount and each.at and each.facing and not each.rides and each.name not in ridden:
            horse, rider = saddled(each, taken)
            sheets.append(replace(sheet_of(mount), name=horse.name))
            cast += [rider, horse]
        else:
            cast.append(each)
    return Setup(tuple(sheets), replace(setup.encounter, combatants=tuple(cast)))


def horse_of(state: StylesState, name: str) -> Warrior | None:
    return next((each for each in state.combatants.values() if each.owner == name), None)


def bolt(state: StylesState, warriors: Iterable[Warrior]) -> None:
    """A horse does not fight on without its owner."""
    for horse in warriors:
        if horse.owner and horse.fighting and not horse.rider:
            owner = state.combatants.get(horse.owner)
            if not (owner and owner.fighting):
                retire(state, horse, Status.FLED)
                state.leave_bout(horse.name)
