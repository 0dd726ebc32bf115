"""A Knightly fighter's row, with armor in points and weapons by their skills: `Sword 15, Lance 13`."""

import re
from typing import Any

from desktop_app.core.dice import Dice
from desktop_app.core.errors import BadInput
from desktop_app.library.spreadsheets import notations
from desktop_app.library.spreadsheets.attacks import split
from desktop_app.library.spreadsheets.draft import Draft
from desktop_app.library.spreadsheets.headings import ARMS, ATTACKS
from desktop_app.library.spreadsheets.monsters import BODY_PART

_KINDS = {
    "crossbow": "crossbow",
    r"bow\b": "bow",
    r"\blance": "lance",
    "spear|javelin|pike": "spear",
    r"axe?\b|halberd": "axe",
    "mace|club|hammer|flail|morning ?star|cudgel": "mace",
    "dagger|knife": "dagger",
    "sword": "sword",
}
_LENGTHS = {"sword": 3, "spear": 7, "axe": 2, "mace": 2, "lance": 8, "dagger": 1, "natural": 1}


def kind_of(name: str) -> str | None:
    found = next((kind for word, kind in _KINDS.items() if re.search(word, name.lower())), None)
    return found or ("natural" if BODY_PART.search(name) else None)


def translate(draft: Draft) -> None:
    if draft.text("size").isdecimal() and not draft.text("siz"):
        draft.cells["siz"] = draft.cells.pop("size")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", draft.text("glory")) and not draft.layout.is_ours:
        draft.cells["glory"] = draft.cells["glory"]._replace(text=draft.text("glory").replace(",", ""))
    if re.search(r"^\d|\(\d+( points)?\)", draft.text("armor")):
        _armor(draft)
    if draft.text("shield").isdecimal():
        with draft.translating("shield") as cell:
            points = notations.leading(cell.text, "a shield's points")
            draft.values["shield"] = {"name": "Shield", "points": points} if points else None
    if (
        re.search(r"\w [(@]?\d", draft.text("weapons"))
        and not draft.layout.is_ours
        and not draft.text(ATTACKS)
    ):
        draft.cells[ATTACKS] = draft.cells.pop("weapons")
    _weapons(draft)
    siz, con = _statistic(draft, "siz"), _statistic(draft, "con")
    if draft.text("hp") and not (siz and con and draft.text("hp") == str(siz + con)):
        draft.marks["con"] = "Hit points are SIZ + CON here, which is not the figure that was given"
    for key in ("hp", "move", "damage"):
        draft.keep(key)


def _statistic(draft: Draft, key: str) -> int:
    return int(draft.text(key)) if re.fullmatch("[0-9]{1,3}", draft.text(key)) else 0


def _armor(draft: Draft) -> None:
    with draft.translating("armor") as cell:
        text = notations.plain(cell.text)
        points = re.match(r"(\d{1,3})(?![\dd/-]|[.,]\d| \d)", text) or re.search(
            r"\((\d{1,3})( points)?\)", text
        )
        if not points:
            raise BadInput(f"“{cell.text}” is not armor in points, such as 10 or 10 + shield")
        rest = text[points.end() :]
        named = re.match(r"([a-z][a-z ]+) \(|\d+ \(((?!.*shield)[a-z][a-z ]+)\)", text)
        name = (named[1] or named[2]).capitalize() if named else "Armor"
        draft.values["armor"] = {"name": name, "points": int(points[1])} if int(points[1]) else None
        shield = re.search(r"\+ ?(\d{1,3})|shield\W{0,3}(\d{1,3})|(?<!no )shield", rest)
        if shield and not draft.text("shield"):
            said = shield[1] or shield[2]
            draft.values["shield"] = {"name": "Shield"} | ({"points": int(said)} if said else {})


def _weapons(draft: Draft) -> None:
    found: list[tuple[str, int | None, Dice | None]] = []
    for key in filter(draft.text, ARMS):
        with draft.translating(key) as cell:
            found.append((key, notations.leading(cell.text, "a skill"), None))
    if draft.text(ATTACKS):
        with draft.translating(ATTACKS) as cell:
            found += map(_attack, split(notations.plain(cell.text), r"[,;/]|\bor\b|\band\b"))
    usual = None
    if draft.text("damage") and (found or not draft.text("weapons")):
        with draft.translating("damage") as cell:
            if not (roll := notations.ROLL.match(notations.plain(cell.text))):
                raise BadInput(f"“{cell.text}” is not a roll of damage, such as 5d6")
            usual = notations.dice_of(roll)
        found = found or [("attack", None, None)]
    if not found:
        return
    draft.keep("weapons")
    draft.values["weapons"] = weapons = [_weapon(draft, *each, usual) for each in found]
    if any("skill" not in each for each in weapons):
        draft.marks["weapons"] = "A weapon with no skill was given the default"
    if all(BODY_PART.search(each["name"]) for each in weapons):
        draft.values |= {"beast": True, "pronoun": "it", "knight": False}


def _attack(text: str) -> tuple[str, int | None, Dice | None]:
    roll = re.search(r"\d*d\d", text) and notations.ROLL.search(re.sub(r"\d ?- ", " ", text))
    rest = text.replace(roll[0], "") if roll else text
    name = re.search(r"(?:2-?h\w* )?[^\W\d](?:[^\W\d]|[ '-])+", rest)
    if not name:
        raise BadInput(f"“{text}” is not a weapon and a skill, such as Sword 15")
    skill = re.search(r"(?<![\d+])\d{1,3}", rest[name.end() :])
    return name[0].strip(" -"), int(skill[0]) if skill else None, notations.dice_of(roll) if roll else None


def _weapon(
    draft: Draft, name: str, skill: int | None, dice: Dice | None, usual: Dice | None
) -> dict[str, Any]:
    kind = kind_of(name) or "natural"
    is_great = kind != "natural" and bool(re.search("great|two.hand|2-?h|halberd|pike", name))
    made: dict[str, Any] = {"name": name.capitalize(), "kind": kind, "hands": 1 + is_great}
    made |= {"length_ft": _LENGTHS.get(kind, 0) + 2 * is_great} | ({} if skill is None else {"skill": skill})
    more = is_great - (kind == "dagger")
    if usual and not dice and "bow" not in kind:
        dice = Dice(max(1, usual.count + more), usual.sides, usual.plus)
    own = notations.rounded((_statistic(draft, "siz") + _statistic(draft, "str")) / 6) + more
    # Dice that his statistics give are left to follow them. A lance's are his horse's.
    if dice and kind != "lance" and ("bow" in kind or dice != Dice(own, 6)):
        made["damage"] = str(dice)
        draft.marks["weapons"] = "Damage that SIZ and STR do not give was put on the weapons"
    return made
