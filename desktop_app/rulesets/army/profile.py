"""An Army Combat fighter's scores, and the reference pages for a battle without the laptop."""

from typing import Any

from msgspec.structs import replace

from desktop_app.core.profile import Cell, Fact, Profile, Row, Section, Table
from desktop_app.core.words import unnumbered
from desktop_app.fight.chances import percent
from desktop_app.fight.state import Modifier
from desktop_app.rulesets.army import chances
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.saves import LEVEL_BANDS, UNTRAINED, level_bonus, limits
from desktop_app.rulesets.army.sheet import ArmyFighter
from desktop_app.rulesets.army.state import Battle, Fate, Result, written
from desktop_app.rulesets.army.tables import LIMITS, NEVER
from desktop_app.rulesets.army.wounds import WOUND, protection, worn_out, wound_dice

_DANGERS = (10, 50, 90)


def profile(sheet: ArmyFighter, rules: ArmyRules, modifiers: tuple[Modifier, ...] = ()) -> Profile:
    return Profile(
        summary=f"Level {sheet.level}, {sheet.hp} hp, {written(sheet.experience)} experience",
        facts=_facts(sheet, rules),
        sections=(
            Section(
                "A phase",
                tables=(_limits(sheet, rules, modifiers), _chances(sheet, rules, modifiers)),
                is_weapon=False,
            ),
        ),
        warnings=tuple(_warnings(sheet)),
    ).about(sheet)


def plain_scores(sheet: ArmyFighter, rules: ArmyRules) -> dict[str, Any]:
    """The JSON of `tiltyard scores`. The limits are those at Danger 50."""

    def under(defeated: bool) -> dict[str, Any]:
        odds, gain = chances.of_phase(sheet.level, defeated, rules)
        found = {each.result: each.value for each in limits(sheet.level, 50, defeated, rules)}
        return {"limits": found, "chances": dict(odds), "experience": gain}

    return {
        "name": sheet.name,
        "level": sheet.level,
        "hp": sheet.hp,
        "experience": sheet.experience,
        "light_wound": wound(sheet, Fate.LIGHT, rules).text,
        "serious_wound": wound(sheet, Fate.HEAD, rules).text,
        "ordinarily": under(False),
        "defeated": under(True),
    }


def by_danger(state: Battle) -> tuple[Table, ...]:
    """The limits of each level that is in the battle, for every tenth Danger."""
    dangers = range(10, 101, 10)
    levels: dict[tuple[bool, int], dict[str, None]] = {}
    for each in state.combatants.values():
        levels.setdefault((each.sheet.level > 0, level_bonus(each.sheet.level)), {})[
            unnumbered(each.name)
        ] = None
    tables = []
    for (trained, bonus), names in sorted(levels.items()):
        level = (1, *LEVEL_BANDS)[bonus] if trained else 0
        rows = [
            Row(
                f"{limit.result.label}, in defeat" if defeated else limit.result.label,
                tuple(Cell(written(limits(level, d, defeated, state.rules)[index].value)) for d in dangers),
            )
            for defeated in (False, True)
            for index, limit in enumerate(limits(level, 50, defeated, state.rules))
        ]
        tables.append(Table(", ".join(names), tuple(map(str, dangers)), tuple(rows), ("Limits, by Danger",)))
    return tuple(tables)


def reference(rules: ArmyRules) -> tuple[tuple[str, str], ...]:
    def table(defeated: bool) -> str:
        return ", ".join(f"{each.result} {written(each.value)}" for each in limits(1, 50, defeated, rules))

    open_dice = ""
    if rules.open_dice:
        open_dice = (
            " A d100 that shows 100 goes one higher on an even chance, again and again; "
            "one that shows 1, lower."
        )
    rounding = ", to the nearest whole number" if rules.round_limits else ""
    return (
        (
            "A phase",
            f"It lasts {rules.phase_minutes} minutes. Every fighter rolls a d100 for Success, one for Danger "
            f"and one for the save.{open_dice}\nThe game master may shift a Danger or set it, "
            "and may overrule any result.",
        ),
        (
            "The save",
            f"The first limit that it does not exceed applies.\nOrdinarily: {table(False)}.\n"
            f"In defeat: {table(True)}.\nFirst add (Danger − 50) / 10 to each limit"
            f"{rounding}. At level 0, multiply those above zero "
            f"by {UNTRAINED}. Then take off 1 from level 2, 2 from 4, 3 from 7, 4 from 11 and 5 from 16.",
        ),
        (
            "Wounds",
            f"Light: {WOUND}, less the most that chest armor subtracts. When two or more add up to "
            f"{rules.light_share}% of full hit points, the fighter is out.\nSerious: {WOUND}, less the least "
            f"that head armor subtracts; or {rules.heavy_dice} to the chest, less the most. "
            "The fighter is out.\n"
            "Shields and parries do not help. An unhurt fighter always keeps 1 hit point; "
            "a wounded one dies at 0.",
        ),
        (
            "Surrounded",
            "Surrender, and perhaps be taken prisoner. Or fight on, with a new save at twice the Danger: "
            "whoever is not wounded or killed by that breaks out.",
        ),
        (
            "Experience",
            f"Success / {rules.divisor} × level, each phase. Danger of 90 or more doubles it, and of 100 or "
            f"more doubles it again. Defeat earns {rules.defeat_share}% of that.",
        ),
    )


def _limits(sheet: ArmyFighter, rules: ArmyRules, modifiers: tuple[Modifier, ...]) -> Table:
    found = [
        limits(sheet.level, d, defeated, rules, modifiers) for defeated in (False, True) for d in _DANGERS
    ]
    rows = (
        Row(
            result.label,
            tuple(Cell(written(e[i].value), e[i].explain()) if i < len(e) else NEVER for e in found),
        )
        for i, result in enumerate(LIMITS)
    )
    columns = tuple(map(str, _DANGERS)) * 2
    return Table("Save at most", columns, tuple(rows), ("Ordinarily, at Danger", "In defeat, at Danger"))


def _chances(sheet: ArmyFighter, rules: ArmyRules, modifiers: tuple[Modifier, ...]) -> Table:
    def cells(defeated: bool) -> tuple[Cell, ...]:
        odds, _ = chances.of_phase(sheet.level, defeated, rules, rules.danger_shift, None, modifiers)
        why = "over every Danger and save that he could roll in one phase"
        return tuple(
            Cell(percent(chance), f"Exactly {chance:.4%}, {why}")
            if defeated or result is not Result.SURROUNDED
            else NEVER
            for result, chance in odds.items()
        )

    rows = Row("Ordinarily", cells(False)), Row("In defeat", cells(True))
    return Table("His chances", tuple(each.label for each in Result), rows)


def wound(sheet: ArmyFighter, fate: Fate, rules: ArmyRules) -> Cell:
    dice = wound_dice(fate, rules)
    armor = protection(sheet, fate)
    less = "".join(f" − {label} {value}" for label, value in armor.terms) or ", with no armor that helps"
    return Cell(str(replace(dice, plus=dice.plus - armor.value)), f"{dice}{less}; never below 0")


def _facts(sheet: ArmyFighter, rules: ArmyRules) -> tuple[Fact, ...]:
    _, gain = chances.of_phase(sheet.level, False, rules, rules.danger_shift)
    worn = f"Two or more light wounds that total {rules.light_share}% of his hit points end his battle"
    rate = f"Success / {rules.divisor} × level {sheet.level}; twice from Danger 90, four times from 100"
    return (
        Fact("Light wound", wound(sheet, Fate.LIGHT, rules)),
        Fact("Serious wound", wound(sheet, Fate.CHEST if rules.heavy_blows else Fate.HEAD, rules)),
        Fact("Out at", Cell(f"{worn_out(sheet, rules)} lost", worn)),
        Fact("Earns", Cell(f"Success × {sheet.level / rules.divisor:.3g}", f"{rate}. On average {gain:.1f}")),
    )


def _warnings(sheet: ArmyFighter) -> list[str]:
    if sheet.level:
        return []
    return [f"At level 0 his limits are {UNTRAINED} times as high, and he earns no experience."]
