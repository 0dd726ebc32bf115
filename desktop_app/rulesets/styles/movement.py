"""Everybody's move, in an order that favours no side, and the errands that take the place of an attack."""

from math import dist, inf

from msgspec.structs import replace

from desktop_app.fight.encounter import Point
from desktop_app.fight.events import Deed
from desktop_app.grid import moving, paths
from desktop_app.grid.bearing import REAR, direction
from desktop_app.rulesets.styles.charge import run_in
from desktop_app.rulesets.styles.melee import flees
from desktop_app.rulesets.styles.state import StylesState, Warrior

PURSUITS = ("attack", "bash", "charge", "mount")


def allowance(state: StylesState, warrior: Warrior, running: bool = False) -> int:
    """The feet that he may move, as he stands now."""
    if warrior.prone or warrior.rider or state.is_rooted(warrior):
        return 0
    feet = state.pace(warrior, running)
    return min(feet, state.rules.engaged_step) if state.is_engaged(warrior) else feet


def quarry(state: StylesState, warrior: Warrior) -> Warrior | None:
    """Whom his order has him make for."""
    order = warrior.order
    return state.combatants.get(order.targets[0]) if order.verb in PURSUITS and order.targets else None


def stays_put(state: StylesState, warrior: Warrior) -> bool:
    """True only if the movement step would surely do nothing to him."""
    order = warrior.order
    if order.to or (order.facing and order.facing is not warrior.facing):
        return False
    if order.verb == "attack" and (foe := quarry(state, warrior)):
        return state.reaches(warrior, foe) and not warrior.bearing(foe)
    return order.verb in ("hold", "wait", "stand", "shoot")


def movement(state: StylesState) -> None:
    """Who is engaged is judged before anybody moves, so that it does not matter who moves first."""
    for warrior in state.fighting():
        if flees(warrior):
            _run_off(state, warrior)
    movers = _in_fair_order(state, [w for w in state.fighting() if not w.rider and not flees(w)])
    free = {w.name: not w.prone and not state.is_rooted(w) and moving.turns_freely(state, w) for w in movers}
    feet = {
        w.name: float(allowance(state, w, w.running and w.order.verb == "move"))
        for w in movers
        if w.order.verb != "hold"
    }
    chargers = [
        (w, foe)
        for w in movers
        if w.order.verb == "charge" and (foe := quarry(state, w)) and feet[w.name]
        if not state.is_engaged(w)
    ]
    for name in run_in(state, chargers):
        feet[name] = 0
    for warrior in movers:
        if feet.get(warrior.name):
            feet[warrior.name] -= _go_to_place(state, warrior, feet[warrior.name], free[warrior.name])
    _pursue(state, movers, feet)
    for warrior in movers:
        _turn(state, warrior, free[warrior.name])
        _run_errand(state, warrior)
        if warrior.running:
            for each in state.together(warrior):
                each.acted |= not each.charging


def _in_fair_order(state: StylesState, movers: list[Warrior]) -> list[Warrior]:
    """Whoever has least far to go moves first. Among equals the sides alternate, and take turns to begin."""
    sides, counts = state.sides(), dict[str, int]()

    def turn(warrior: Warrior) -> tuple[float, int, int]:
        foe = quarry(state, warrior)
        goal = warrior.order.to or (foe.at if foe else warrior.at)
        count = counts[warrior.side] = counts.get(warrior.side, 0) + 1
        return dist(warrior.at, goal), count, (sides.index(warrior.side) + state.segment + count) % len(sides)

    return sorted(movers, key=turn)


def _run_off(state: StylesState, warrior: Warrior) -> None:
    if any(each.wounds >= each.health for each in state.together(warrior)) or state.is_rooted(warrior):
        return
    start, feet = warrior.at, state.pace(warrior, running=True)
    if warrior.order.to is None:
        moving.run_away(state, warrior, feet)
    elif moving.go_to(state, warrior, warrior.order.to, feet, "runs"):
        state.face(warrior, warrior.order.facing or direction(start, warrior.at))


def _go_to_place(state: StylesState, warrior: Warrior, feet: float, turns: bool) -> float:
    order, start = warrior.order, warrior.at
    if order.verb == "open" and order.to:
        return moving.follow(state, warrior, paths.way_to_door(state, warrior, order.to), feet)
    if order.to is None:
        return 0
    gone = moving.go_to(state, warrior, order.to, feet, "runs" if warrior.running else "walks")
    if gone and turns and not warrior.met and not order.facing:
        state.face(warrior, direction(start, warrior.at))
    return feet if gone else 0


def _pursue(state: StylesState, movers: list[Warrior], feet: dict[str, float]) -> None:
    """One whose foe is still to move goes only halfway at first, so that the two meet in the middle."""
    pursuers = [(w, foe) for w in movers if feet.get(w.name) and not w.order.to and (foe := quarry(state, w))]
    waiting, halfway = {w.name for w, _ in pursuers}, []
    for warrior, foe in pursuers:
        waiting.remove(warrior.name)
        half = inf
        if foe.name in waiting or foe.rider in waiting:
            half = (dist(warrior.at, foe.at) - state.reach(warrior, foe.width)) / 2
        if half < feet[warrior.name]:
            halfway.append((warrior, foe))
        feet[warrior.name] -= moving.close_on(state, warrior, foe, min(half, feet[warrior.name]))
    for warrior, foe in halfway:
        moving.close_on(state, warrior, foe, feet[warrior.name])


def _turn(state: StylesState, warrior: Warrior, free: bool) -> None:
    """Unless he was told to, he does not pay for a turn that he can strike without."""
    foe, facing = quarry(state, warrior), warrior.order.facing
    if facing is None and foe and (free or warrior.bearing(foe) in REAR):
        facing = moving.facing_toward(warrior, foe.at)
    if facing is None or facing is warrior.facing or warrior.prone or state.is_rooted(warrior):
        return
    state.face(warrior, facing)
    if not free and not warrior.acted:
        warrior.acted = True
        state.tell(Deed(warrior.name, "spends his attack on turning"))


def nearest_dropped(state: StylesState, at: Point) -> int | None:
    """The index of the nearest weapon on the ground that is within arm's length."""
    near = [
        (dist(at, place), index)
        for index, (_, place) in enumerate(state.dropped)
        if dist(at, place) <= moving.ARMS_LENGTH_FT and state.board.clear(at, place)
    ]
    return min(near)[1] if near else None


def _run_errand(state: StylesState, warrior: Warrior) -> None:
    order = warrior.order
    if order.verb == "open" and order.to:
        moving.open_door(state, warrior, order.to)
    elif order.verb == "dismount" and warrior.rides:
        horse = state.carrier(warrior)
        moving.dismount(state, warrior)
        state.rearm(horse)
    elif order.verb == "mount" and (friend := quarry(state, warrior)):
        if warrior.standing and friend.standing and state.reaches(warrior, friend):
            if not (warrior.rides or moving.why_not_mount(warrior, friend)):
                moving.seat(state, warrior, friend)
                state.rearm(friend)
                state.tell(Deed(warrior.name, "mounts", friend.name))
    elif order.verb == "pick_up" and (index := nearest_dropped(state, warrior.at)) is not None:
        weapon = state.dropped[index][0]
        state.dropped = state.dropped[:index] + state.dropped[index + 1 :]
        warrior.weapon = len(warrior.sheet.weapons)
        warrior.sheet = replace(warrior.sheet, weapons=(*warrior.sheet.weapons, weapon))
        state.rearm(warrior)
        state.tell(Deed(warrior.name, "picks up the", weapon.name))
