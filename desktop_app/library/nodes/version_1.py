"""From the first version of a node to the second.

Version 1 was the live classes as they then were. It left out every default, keyed answers by their labels,
held a copy of a sheet for each combatant, and did not keep the computer's orders.
"""

import re
from functools import cache
from typing import Any

from msgspec import json, msgpack

import resources

Plain = dict[str, Any]

# Patterns of labels, in the order in which they are tried, and their keys.
_PURPOSES = {
    r".* (light|major|mortal) wound of \d+": "first_aid",
    r"the attack|his .*": "attack",
    r"whom it hits .*": "victim",
    r"keeping his (feet|seat)": "feet",
    r"the (parry|block)": "parry",
    r"the blow|serious wound": "blow",
    r"slipping past the shield": "slip",
    r"knocking him down": "knock_down",
    r"a stray shot": "stray",
    r"following up": "follow_up",
    r"dodging": "dodge",
    r"whom to wound": "target",
    r"the damage of a tie": "tie",
    r"the damage of his own weapon": "fumble",
    r"the fall from his horse": "saddle_fall",
    r"staying conscious": "conscious",
    r"a lost statistic": "statistic",
    r"fighting on": "fight_on",
    r"what first aid does": "healing",
}

# What version 2 adds, at the values that an older fight goes on with.
_NEW_IN_FIGURE: Plain = {"put_away": [], "ready_at": 0, "unaware": False}
_NEW_IN_STATE: dict[str, Plain] = {
    "styles": {"volleys": False, "pins": {}},  # so the pinned count as bound
    "knightly": {"aid_in_fight": True, "passes_run": 0},
}
_NEW_GRID_RULES: Plain = {"crowd_ft": 3, "holding_ground": False}
_NEW_STYLES_RULES: Plain = {"fell_percent": 50, "shot_points": 2}
_NEW_KNIGHTLY_RULES: Plain = {"joust_passes": 0, "blunted": True}
_NEW_SCHOOL_RULES: Plain = {
    "cleric_to_hit": [19, 17, 14, 12, 10],
    "magic_user_to_hit": [19, 17, 14, 12],
    "breath_save": False,
}


def upgraded(node: Plain, parent: Plain | None, ruleset: str) -> Plain:
    document: Plain = {"format": 1, "fighters": [], "gear": []}
    state = _state(msgpack.decode(node["state"]), ruleset, document)
    used = node["used"] + (_computers_orders(node, parent) if parent else [])
    return node | {
        "version": 2,
        "corrects": None,
        "state": state,
        "events": [_event(each) for each in msgpack.decode(node["events"])],
        "pool": [_answer(each) for each in node["pool"]],
        "used": [_answer(each) for each in used],
        "override": node["override"] and _override(node["override"], document),
        "document": document,
    }


@cache
def _defaults() -> dict[str, Plain]:
    path = resources.FOLDER / "upgrades" / "fight-1-defaults.json"
    return json.decode(path.read_bytes(), type=dict[str, Plain])


def _state(state: Plain, ruleset: str, document: Plain) -> Plain:
    del state["events"]
    state["rules"] = _defaults()[f"{ruleset} rules"] | state["rules"]
    if ruleset != "army":
        state["rules"] |= _NEW_GRID_RULES
        state |= {"map": {"rows": state["map"]}, "revealed": []}
    if ruleset in ("oldschool", "count"):
        state["rules"] |= _NEW_SCHOOL_RULES
        state["combatants"] = {
            name: {"enchantments": []} | each for name, each in state["combatants"].items()
        }
    if ruleset == "knightly":
        state["rules"] |= _NEW_KNIGHTLY_RULES
    if ruleset == "styles":
        state["rules"] |= _NEW_STYLES_RULES
        state["dropped"] = [["", *each] for each in state["dropped"]]  # whose it was is not known
    state["agenda"] = [(name.replace(" ", "_"), who) for name, who in state["agenda"]]
    for name, stored in state["combatants"].items():
        each = _defaults()[f"{ruleset} combatant"] | stored
        each["boons"] = _boons(each["boons"])
        each["lapses"] = []
        if ruleset == "army":
            each["lots"] = [_lot(lot, each["sheet"], state["rules"]) for lot in each["lots"]]
        else:
            each = _NEW_IN_FIGURE | each | {"order": _order(each["order"])}
        if ruleset == "styles":
            each["owner"] = ""
        if ruleset == "knightly":
            each["injuries"] = [{"treated": False} | injury for injury in each["injuries"]]
            each["checks"] = []
            each["lances_broken"] = 0
        state["combatants"][name] = each | {"sheet": _index(each["sheet"], document["fighters"])}
    for dropped in state.get("dropped", ()):
        weapon = dropped[1] | {"ruleset": ruleset, "category": "weapon"}
        dropped[1] = _index(weapon, document["gear"])
    return state | _NEW_IN_STATE.get(ruleset, {})


def _index(item: Plain, items: list[Plain]) -> int:
    if item not in items:
        items.append(item)
    return items.index(item)


def _boons(boons: list[Plain]) -> list[Plain]:
    return [{"to": "attack"} | each for each in boons]


def _order(order: Plain) -> Plain:
    return _defaults()["order"] | order | {"kind": "order"}


def _answer(stored: Plain) -> Plain:
    answer = _defaults()["answer"] | stored
    words, value = answer["purpose"], answer["value"]
    key = next((key for label, key in _PURPOSES.items() if re.fullmatch(label, words, re.DOTALL)), None)
    key = key or re.sub("^(the|a) ", "", words).lower().replace(" ", "_")
    if isinstance(value, dict):
        value = _order(value) if value["type"] == "Order" else {"kind": "decision", "reason": ""} | value
    return answer | {"purpose": {"key": key, "words": words}, "value": value}


def _computers_orders(node: Plain, parent: Plain) -> list[Plain]:
    """Each combatant still has the order that he last took, so the node in which he took it can tell."""
    before, after = msgpack.decode(parent["state"]), msgpack.decode(node["state"])
    took_orders = not before["agenda"] and (after["agenda"] or after["segment"] > before["segment"])
    if not took_orders or "map" not in after:
        return []
    given = {answer["actor"] for answer in node["used"] if answer["purpose"] == "order"}
    return [
        {
            "segment": before["segment"],
            "actor": name,
            "purpose": "order",
            "value": each.get("order", {"type": "Order", "verb": "wait"}),
        }
        for name, each in after["combatants"].items()
        if name not in given and "status" not in before["combatants"].get(name, {})  # he was fighting
    ]


def _override(override: Plain, document: Plain) -> Plain:
    kind = override["type"].lower()
    if kind != "join":
        return override | {"kind": kind}
    sheet = {key: value for key, value in override["sheet"].items() if key != "portrait"}
    entrant = _defaults()["entrant"] | override["entrant"]
    return {"kind": kind, "sheet": _index(sheet, document["fighters"]), "entrants": [entrant]}


def _event(event: Plain) -> Plain:
    """Knightly's checks did not keep how they came out."""
    if event["event"] != "check":
        return event
    need, roll = event["need"], event["roll"]
    if need >= 20:
        result = "critical" if roll + need >= 40 else "success"
    elif roll == 20:
        result = "fumble"
    else:
        result = "critical" if roll == need else "success" if roll < need else "failure"
    return event | {"result": result}


# Army Combat worked out a phase's limits, experience and wound afresh each time. These are its sums.


def _lot(values: list[Any], sheet: Plain, rules: Plain) -> Plain:
    keys = "phase success danger save defeated boons result fate second_save dice damage hp_left status"
    lot = dict(zip([*keys.split(), "overruled"], values, strict=True))
    lot["boons"] = _boons(lot["boons"])
    level, success, danger = sheet.get("level", 1), max(0, lot["success"][0]), lot["danger"][0]
    times = 4 if danger >= 100 else 2 if danger >= 90 else 1
    share = rules["defeat_share"] / 100 if lot["defeated"] else 1
    experience = round(success * times * level * share / rules["divisor"], 2)
    why = f"{experience:.2f}".rstrip("0").rstrip(".") + f" = Success {success}"
    why += f" × {times} for Danger {danger}" if times > 1 else ""
    why += f" / {rules['divisor']} × level {level}"
    why += f" × {rules['defeat_share']}% in defeat" if lot["defeated"] else ""
    return lot | {
        "experience": experience,
        "why_earned": why,
        "limits": _limits(lot, level, danger, rules),
        "second_limits": [] if lot["second_save"] is None else _limits(lot, level, 2 * danger, rules),
        "damage": (lot["damage"], _wound_terms(lot, sheet, rules)),
    }


def _limits(lot: Plain, level: int, danger: int, rules: Plain) -> list[Plain]:
    table = [1, 3, 6] if rules["older_table"] else [1, 4, 10]
    bases = [*(2 * base for base in table), 30] if lot["defeated"] else table
    peril = (danger - 45) // 10 * 10 if rules["round_limits"] else danger - 50
    limits = []
    for result, base in zip(("death", "serious", "light", "surrounded"), bases, strict=False):
        tenths = [
            ("defeat table" if lot["defeated"] else "table", 10 * base),
            ("Danger", peril),
            ("level 0 (×5)", 0 if level else 4 * max(0, 10 * base + peril)),
            ("level", -10 * sum(level >= least for least in (2, 4, 7, 11, 16))),
            *((each["label"], -10 * each["value"]) for each in lot["boons"] if each["to"] == "defense"),
        ]
        terms = [(label, n / 10) for label, n in tenths if n]
        limits.append({"result": result, "value": sum(n for _, n in tenths) / 10, "terms": terms})
    return limits


def _wound_terms(lot: Plain, sheet: Plain, rules: Plain) -> list[tuple[str, int]]:
    if lot["fate"] not in ("light wound", "serious wound", "heavy blow"):
        return [("all that he had left", lot["damage"])] if lot["damage"] else []
    dice = rules["heavy_dice"].replace(" ", "").replace("−", "-") if lot["fate"] == "heavy blow" else "2d4+2"
    plus = sum(map(int, re.findall(r"[+-]\d+", dice)))
    terms = [(f"{dice} gives", sum(lot["dice"]) + plus)]
    place, figure = ("head", "least") if lot["fate"] == "serious wound" else ("chest", "most")
    if armor := sheet.get(place):
        terms.append((f"{armor['name']} on the {place}", -armor.get(figure, 0)))
    terms += [(each["label"], -each["value"]) for each in lot["boons"] if each["to"] == "damage"]
    rest = lot["damage"] - sum(value for _, value in terms)
    terms.append(("never below 0:" if rest > 0 else "one wound never kills:", rest))
    return [term for term in terms if term[1]]
