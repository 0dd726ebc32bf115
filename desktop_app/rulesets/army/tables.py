"""The battle as neutral tables, for its window and for its report. Every cell says how it came about."""

from collections.abc import Iterable

from desktop_app.core.profile import Cell, Row, Table
from desktop_app.core.score import Score, number, score, signed, sum_of
from desktop_app.fight.chances import percent
from desktop_app.fight.state import Status
from desktop_app.rulesets.army import chances
from desktop_app.rulesets.army.house_rules import ArmyRules
from desktop_app.rulesets.army.saves import result_of
from desktop_app.rulesets.army.state import Battle, Fate, Limit, PhaseRecord, Result, Soldier, written
from desktop_app.rulesets.army.wounds import worn_out

LIMITS = tuple(Result)[:-1]
COLUMNS = ("Success", "Danger", "Save", *(each.label for each in LIMITS), "Result", "Exp.")
NEVER = Cell("–", "Only one whose side is defeated can be surrounded")
_BLANK = Cell("")


def title(phase: int, rules: ArmyRules) -> str:
    start, end = (f"{m // 60}:{m % 60:02}" for m in (rules.phase_minutes * n for n in (phase - 1, phase)))
    return f"Phase {phase} · {start}–{end}"


def by_phase(soldiers: Iterable[Soldier]) -> dict[int, list[tuple[Soldier, PhaseRecord]]]:
    found: dict[int, list[tuple[Soldier, PhaseRecord]]] = {}
    for soldier in soldiers:
        for record in soldier.records:
            found.setdefault(record.phase, []).append((soldier, record))
    return dict(sorted(found.items()))


def saves_of(soldier: Soldier, record: PhaseRecord, rules: ArmyRules) -> list[tuple[Row, Result]]:
    """A row for each save, with what the dice made of it. One who fought on has two."""
    success, danger = _rolled(record.success), _rolled(record.danger)
    gain = Cell(written(record.experience), record.why_earned)
    outcome = _outcome(soldier, record, rules)
    if record.second_save is None:
        cells, result = _save(record, record.save, record.limits)
        return [(Row(soldier.name, (success, danger, *cells, outcome, gain)), result)]
    first, result = _save(record, record.save, record.limits)
    second, then = _save(record, record.second_save, record.second_limits)
    ringed = Cell("Surrounded", "Chose to fight on, with a new save")
    doubled = Cell(
        number(2 * record.danger.value), f"Danger {number(record.danger.value)}, doubled for fighting on"
    )
    return [
        (Row(soldier.name, (success, danger, *first, ringed, gain)), result),
        (Row("   fights on", (_BLANK, doubled, *second, outcome, _BLANK)), then),
    ]


def outlook(state: Battle, soldier: Soldier) -> Row:
    """His exact chances in the phase that is about to be rolled, under the same columns."""
    odds, gain = chances.of_next_phase(state, soldier)
    rules = state.rules
    shifts = score(*chances.danger_shifts(soldier, rules))
    helps = score(*soldier.modifier_terms("attack"))
    danger = _to_roll(shifts)
    over = "over every Danger and save that could be rolled"
    if soldier.danger is not None:
        danger = Cell(number(soldier.danger), "Set by the game master, so it is not rolled")
        over = f"at Danger {number(soldier.danger)}"
    defeated = state.is_defeated(soldier.side)

    def chance(result: Result) -> Cell:
        why = f"Exactly {odds[result]:.4%}, {over}"
        if defeated:
            why += ", in defeat"
        if result is Result.DEATH and (dying := chances.of_dying(soldier, odds, rules)) > odds[result]:
            why += f"; with the wounds already taken, death comes {percent(dying)} of the time"
        return NEVER if result is Result.SURROUNDED and not defeated else Cell(percent(odds[result]), why)

    unhurt = chance(Result.NONE)
    return Row(
        soldier.name,
        (
            _to_roll(helps),
            danger,
            _to_roll(score()),
            *map(chance, LIMITS),
            Cell(f"Unhurt {unhurt.text}", unhurt.why),
            Cell(f"~{gain:.0f}", f"Earns {written(gain)} on average"),
        ),
    )


def report(state: Battle) -> tuple[Table, ...]:
    """The tables to print: a roll call, and then one for each phase."""
    rules = state.rules
    soldiers = state.combatants.values()
    columns = ("Side", "Level", "Phases", "Hit points", "Fate", "Experience")
    roll_call = tuple(Row(each.name, tuple(map(Cell, _roll_call(each)))) for each in soldiers)
    phases = (
        Table(
            heading(phase, records, rules), COLUMNS, tuple(r for e in records for r, _ in saves_of(*e, rules))
        )
        for phase, records in by_phase(soldiers).items()
    )
    return Table("Roll call", columns, roll_call), *phases


def heading(phase: int, records: list[tuple[Soldier, PhaseRecord]], rules: ArmyRules) -> str:
    beaten = dict.fromkeys(soldier.side for soldier, record in records if record.defeated)
    defeat = f" · {' and '.join(beaten)} in defeat" if beaten else ""
    return title(phase, rules) + defeat


def _roll_call(soldier: Soldier) -> tuple[str, ...]:
    fate = ", ".join(soldier.conditions()) or ("wounded" if soldier.wounds else "unhurt")
    return (
        soldier.side,
        str(soldier.sheet.level),
        str(len(soldier.records)),
        f"{max(0, soldier.health - soldier.wounds)} of {soldier.health}",
        fate.capitalize().replace("Out of the battle", "Wounded, out"),
        written(soldier.experience),
    )


def _rolled(rolled: Score) -> Cell:
    (label, shown), *rest = rolled.terms
    return Cell(number(rolled.value), rolled.explain() if rest else f"{label.capitalize()}: {number(shown)}")


def _to_roll(added: Score) -> Cell:
    if not added.terms:
        return Cell("d100", "Still to be rolled")
    plus = "+ " if added.terms[0][1] > 0 else ""
    text = f"d100{signed(added.value)}" if added.value else "d100"
    return Cell(text, f"Still to be rolled: d100 {plus}{sum_of(added.terms)}")


def _save(record: PhaseRecord, save: int, found: tuple[Limit, ...]) -> tuple[list[Cell], Result]:
    result = result_of(save, found)
    fits = "above every limit" if result is Result.NONE else f"the first limit that it fits is {result.label}"
    cells = [Cell(written(each.value), each.explain()) for each in found]
    if not record.defeated:
        cells.append(NEVER)
    return [Cell(number(save), f"D100: {number(save)}; {fits}"), *cells], result


def _outcome(soldier: Soldier, record: PhaseRecord, rules: ArmyRules) -> Cell:
    if record.fate is None:
        return Cell(f"{record.result.label}…", "It is being settled")
    text = record.fate.capitalize()
    why = []
    if record.fate.is_wound:
        text = f"{text.split()[0]} {signed(-record.damage.value) if record.damage.value else 0}"
        why += [f"Hit points lost to a {record.fate}: {record.damage.explain()}"]
        if record.hp_left <= 0:
            text += ", dead"
            why.append("the wounds together are fatal")
        elif record.status is Status.DOWN:
            enough = f"light wounds of {worn_out(soldier.sheet, rules)} in all put a fighter out"
            text += ", out"
            why.append(enough if record.fate is Fate.LIGHT else "it puts a fighter out")
    why = [*(why or [text]), f"{max(0, record.hp_left)} of {soldier.health} hit points left"]
    if record.overruled:
        text += " *"
        why.append(f"the game master's ruling, where the dice said “{record.result.label}”")
    return Cell(text, "; ".join(why))
