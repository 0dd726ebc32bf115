"""The orders that a fighter can be given, and why one is not allowed."""

from desktop_app.fight.questions import Order
from desktop_app.fight.rules import Verb
from desktop_app.grid import moving, paths
from desktop_app.grid.board import Ground
from desktop_app.grid.body import SIZE_POINTS
from desktop_app.rulesets.styles.aiming import most_swept
from desktop_app.rulesets.styles.charge import why_not_charge
from desktop_app.rulesets.styles.melee import FLIGHT
from desktop_app.rulesets.styles.movement import allowance, nearest_dropped
from desktop_app.rulesets.styles.shooting import why_no_shot_at, why_not_ready
from desktop_app.rulesets.styles.state import StylesState, Warrior

VERBS = {
    verb.key: verb
    for verb in (
        Verb("attack", "Attack", "Walk up to a foe, face him and strike", "foes", may_walk=True),
        Verb(
            "move", "Move", "Walk, and strike whoever is then in reach; or run, and make no attack", "place"
        ),
        Verb("charge", "Charge", "Run straight at a foe; the longer weapon makes the only attack", "foe"),
        Verb("shoot", "Shoot", "Shoot, before anybody moves", "foe", may_walk=True),
        Verb("bash", "Shield bash", "Strike with the shield at +4, to push him back", "foe", may_walk=True),
        Verb("hold", "Hold", "Stand fast, and strike whoever comes in reach"),
        Verb("wait", "Wait", "Make no attack", may_walk=True),
        Verb("stand", "Stand up", "Get up, in place of his next attack"),
        Verb("mount", "Mount", "Walk up to a mount and get on it, in place of an attack", "friend"),
        Verb("dismount", "Dismount", "Get down, in place of an attack"),
        Verb(
            "pick_up",
            "Pick up",
            "Take the nearest weapon off the ground, in place of an attack",
            may_walk=True,
        ),
        Verb("open", "Open door", "Walk up to a door and open it, in place of an attack", "place"),
        Verb(
            "break_off",
            "Break off",
            "Run out of an engagement; foes in reach may strike at his back",
            "place",
        ),
        Verb("flee", "Flee", "Leave the fight; foes in reach may strike at his back"),
    )
}
_MOVES = ("move", "charge", "mount", "dismount", "open", "pick_up")


def verbs(state: StylesState, warrior: Warrior) -> tuple[Verb, ...]:
    """Those that have anything to do with him."""
    friends = (each for each in state.fighting() if each.side == warrior.side)
    concerns = {
        "shoot": any(weapon.missile for weapon in warrior.sheet.weapons),
        "bash": state.rules.shield_bash and warrior.sheet.shield,
        "stand": warrior.prone,
        "mount": not warrior.rides and any(_is_larger(each, warrior) for each in friends),
        "dismount": warrior.rides,
        "pick_up": state.dropped,
        "open": any(Ground.DOOR in row for row in state.map),
    }
    return tuple(verb for key, verb in VERBS.items() if concerns.get(key, True))


def why_malformed(state: StylesState, warrior: Warrior, order: Order) -> str:
    """What must be right before the order can so much as be noted."""
    verb = VERBS.get(order.verb)
    if not warrior.fighting:
        return "he is out of the fight"
    if verb is None:
        return f"there is no order “{order.verb}”"
    if order.weapon is not None and not 0 <= order.weapon < len(warrior.weapon_names()):
        return "he has no such weapon"
    if missing := [thing for thing in order.drop if thing not in warrior.droppable()]:
        return f"he has no {missing[0]} to drop"
    if verb.aim == "place" and order.to is None:
        return "say where"
    if order.to and verb.aim != "place" and not verb.may_walk:
        return f"he cannot walk anywhere and {verb.label.lower()} too"
    if order.to and not state.board.holds(order.to):
        return "that is off the map"
    if verb.aim in ("foe", "foes", "friend") and not order.targets:
        return "say whom"
    if len(set(order.targets)) < len(order.targets) or (
        len(order.targets) > 1 and verb.aim in ("foe", "friend")
    ):
        return "he has only one attack"
    for name in order.targets:
        other = state.combatants.get(name)
        if other is None or (other.hidden and other.side != warrior.side):
            return "he sees nobody there"
        if not other.fighting:
            return f"{name} is out of the fight"
        if other.side == warrior.side and verb.aim != "friend":
            return f"{name} is on his own side"
    return ""


def why_not(state: StylesState, warrior: Warrior) -> str:
    """For an order that he has taken, with his weapon changed and his things dropped."""
    order = warrior.order
    targets = [state.combatants[name] for name in order.targets]
    return (
        _why_stuck(state, warrior) or _why_not_verb(state, warrior, targets) or _why_not_there(state, warrior)
    )


def _why_stuck(state: StylesState, warrior: Warrior) -> str:
    order = warrior.order
    flight, turns = order.verb in FLIGHT, order.facing not in (None, warrior.facing)
    if not (flight or turns or order.to or order.verb in _MOVES):
        return ""
    if warrior.rider:
        return f"{warrior.name} goes where {warrior.rider} rides"
    if warrior.prone:
        return "he must stand up first"
    if not flight and state.is_rooted(warrior):
        return "he cannot move or turn in close combat"
    if flight and (warrior.held or (warrior.rides and state.in_close(state.carrier(warrior)))):
        return "he is held fast, and cannot flee"
    if (flight or order.to or order.verb == "charge") and not state.pace(warrior, running=True):
        return "he is too burdened or hurt to move"
    return ""


def _why_not_verb(state: StylesState, warrior: Warrior, targets: list[Warrior]) -> str:
    order = warrior.order
    match order.verb:
        case "shoot":
            return why_not_ready(state, warrior) or why_no_shot_at(state, warrior, targets[0])
        case "charge":
            engaged = "he is engaged, and cannot charge" if state.is_engaged(warrior) else ""
            return engaged or why_not_charge(state, warrior, targets[0])
        case "bash" if not state.rules.shield_bash:
            return "the shield bash is off in the house rules"
        case "bash" if not warrior.body.shield or state.in_close(warrior):
            return "he has no shield free to strike with"
        case "mount":
            small = "" if _is_larger(targets[0], warrior) else f"{targets[0].name} is too small to carry him"
            return (
                "he is mounted already"
                if warrior.rides
                else moving.why_not_mount(warrior, targets[0]) or small
            )
        case "dismount":
            return "" if warrior.rides else "he is not mounted"
        case "stand":
            return "" if warrior.prone else "he is standing already"
        case "pick_up" if nearest_dropped(state, order.to or warrior.at) is None:
            return f"no weapon lies within {moving.ARMS_LENGTH_FT}'"
        case "open" if order.to and state.board.ground(order.to) is not Ground.DOOR:
            return "there is no closed door there"
    if state.in_close(warrior):
        inside = state.bout_of[warrior.name].against(warrior.name)
        if outside := [foe.name for foe in targets if foe.name not in inside]:
            return f"he is in close combat, and cannot strike {outside[0]} outside it"
    if len(targets) > 1 and any(len(targets) > most_swept(warrior, foe) for foe in targets):
        return f"a sweeping blow at {len(targets)} foes needs him to be {len(targets)} sizes larger than each"
    return ""


def _why_not_there(state: StylesState, warrior: Warrior) -> str:
    order = warrior.order
    if order.to is None or order.to == warrior.at:
        return ""
    if order.verb == "open":
        return "" if paths.way_to_door(state, warrior, order.to) else "there is no way to that door"
    if state.board.is_solid(order.to):
        return "a wall or a closed door is there"
    if taken := [o.name for o in state.overlapping(warrior, order.to) if o.fighting and not o.hidden]:
        return f"{min(taken)} is in the way"
    path = paths.way(state, warrior, order.to)
    if path is None:
        return "walls or foes bar the way"
    feet, runs = paths.length(path), order.verb in ("move", *FLIGHT)
    most = state.pace(warrior, True) if order.verb in FLIGHT else allowance(state, warrior, runs)
    if feet <= most:
        return ""
    if order.verb not in FLIGHT and state.is_engaged(warrior):
        return f"he is engaged, and moves at most {most}' unless he breaks off"
    return f"that is {feet:.0f}' away, and he {'runs' if runs else 'walks'} {most}'"


def _is_larger(horse: Warrior, rider: Warrior) -> bool:
    return SIZE_POINTS[horse.sheet.size] > SIZE_POINTS[rider.sheet.size]
