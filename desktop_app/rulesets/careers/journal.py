"""A fighter's journal: when, what and why."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

from msgspec.structs import replace

from desktop_app.core import limits
from desktop_app.core.score import signed
from desktop_app.core.sheet import JournalEntry
from desktop_app.core.units import decimal
from desktop_app.rulesets.careers.career import Career, F


def noted(sheet: F, words: Iterable[str], why: str = "", fight: str = "") -> F:
    """With an entry for today, if there is anything to tell. A full journal loses its oldest."""
    what = "; ".join(words)[: limits.NOTES_LENGTH]
    if not what:
        return sheet
    entry = JournalEntry(date.today(), what[0].upper() + what[1:], why[: limits.NOTES_LENGTH], fight)
    return replace(sheet, journal=(*sheet.journal, entry)[-limits.JOURNAL_LENGTH :])


def with_edit(career: Career[Any], before: F, after: F) -> F:
    """`after`, with the journal of `before` and an entry for what differs.

    A sheet whose journal is empty gets none, so that building a monster is not a career.
    """
    after = replace(after, journal=before.journal)
    return (
        noted(after, differences(career, before, after), "Changed on the sheet") if before.journal else after
    )


def differences(career: Career[Any], before: F, after: F) -> list[str]:
    old, new = (Counter(each.name for each in sheet.gear()) for sheet in (before, after))
    words = [
        f"{verb} {', '.join(names)}" for verb, names in (("took", new - old), ("gave up", old - new)) if names
    ]
    if career.coin_word and (cost := career.cost(before, after)) and career.price(after).limit:
        words.append(f"{'paid' if cost > 0 else 'got back'} {abs(cost):,} {career.coin_word}")
    if career.coin_word and after.coin != before.coin:
        words.append(f"{signed(after.coin - before.coin)} {career.coin_word}")
    was = career.tracked(before)
    for name, value in career.tracked(after).items():
        if value != was.get(name, value):
            words.append(f"{name} {decimal(was[name], 2)} → {decimal(value, 2)}")
    if after.fate is not before.fate:
        words.append(f"now {after.fate}")
    return words
