"""The kinds of knight that can be made, and where each puts his points."""

from msgspec import Struct

from desktop_app.rulesets.careers.career import Role
from desktop_app.rulesets.knightly import skills
from desktop_app.rulesets.knightly.sheet import KnightlyFighter


class Build(Struct, frozen=True):
    role: Role
    statistics: tuple[int, int, int, int, int]  # 60 points, in the order of `STATISTICS`
    skills: tuple[str, ...]  # the first is raised to 15, and his points go to the others in turn
    weapons: tuple[str, ...] = ("sword", "lance", "lance")  # the ends of their ids


BUILDS = {
    "swordsman": Build(
        Role("Hardy, and sure-footed. Best in a long fight; only fair with a lance", "sword"),
        (13, 12, 14, 15, 6),
        ("Sword", "Horsemanship", "Awareness", "Lance"),
    ),
    "lancer": Build(
        Role("Wins with the charge, and is hard to unhorse. Less hardy once it comes to swords", "horse"),
        (15, 10, 13, 14, 8),
        ("Lance", "Horsemanship", "Sword"),
        ("lance", "lance", "sword"),
    ),
    "axeman": Build(
        Role("An axe in the saddle, and a great axe on foot: a die more, but no shield", "axe"),
        (15, 11, 14, 15, 5),
        ("Axe", "Sword", "Horsemanship"),
        ("axe", "great-axe", "sword", "lance", "lance"),
    ),
    "giant": Build(
        Role("Huge, and hits hardest. Clumsy, easily unhorsed, and soon badly wounded", "tower"),
        (18, 6, 15, 11, 10),
        ("Sword", "Awareness", "Lance", "Horsemanship"),
    ),
    "healer": Build(
        Role("Keeps friends alive after a fight. A fair sword, but a poor rider", "holy symbol"),
        (13, 10, 14, 13, 10),
        ("First Aid", "Sword", "Awareness", "Horsemanship"),
    ),
}
_TELLING_FIRST = ("STR", "CON", "SIZ", "DEX", "APP")


def skills_wanted(sheet: KnightlyFighter, under: int) -> list[str]:
    """Those that are under a value, in the order in which he would raise them."""
    known = skills.all_skills(sheet)
    favored = BUILDS[sheet.role].skills if sheet.role in BUILDS else ()
    names = dict.fromkeys((*(each.skill_name for each in sheet.weapons[:1]), *favored, *known))
    return [name for name in names if name in known and known[name].value < under]


def statistics_wanted(sheet: KnightlyFighter, under: int) -> list[str]:
    """Likewise: first the one that falls furthest short of his role's."""
    has = skills.statistics(sheet)
    aims = dict(zip(has, BUILDS[sheet.role].statistics, strict=True)) if sheet.role in BUILDS else has
    return sorted((name for name in _TELLING_FIRST if has[name] < under), key=lambda n: has[n] - aims[n])


def shared(sheet: KnightlyFighter, points: int, most: int, first: str = "") -> KnightlyFighter:
    """With so many points on his skills, none of which goes over `most`."""
    for name in sorted(skills_wanted(sheet, most), key=lambda name: name != first):
        if (gain := min(points, most - skills.values(sheet)[name])) > 0:
            sheet = skills.raised(sheet, name, gain)
            points -= gain
    return sheet
