"""What follows a fight: a rematch, or another encounter with the survivors."""

from math import inf
from typing import Any

from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import Entrant, Facing, Point, Setup, unused_name
from desktop_app.fight.state import Combatant, State, Status
from desktop_app.grid.bearing import direction
from desktop_app.grid.board import middle_of
from desktop_app.grid.figure import Figure
from desktop_app.grid.state import GridState
from desktop_app.rulesets.registry import ruleset_named

_APPROACH_SQUARES = 4  # from the others, for a side that has no place of its own yet


def rematch(setup: Setup[Any], state: State[Any], swapped: bool = False) -> Setup[Any]:
    """The same start, played by whoever played at the end. `swapped` passes each side to another player."""
    entrants = [played_as(each, state.combatants.get(each.name, each)) for each in setup.encounter.combatants]
    if swapped:
        leaders: dict[str, Entrant] = {}
        for each in sorted(entrants, key=lambda entrant: not entrant.player):
            leaders.setdefault(each.side, each)
        sides = list(dict.fromkeys(each.side for each in entrants))
        entrants = [played_as(each, leaders[sides[sides.index(each.side) - 1]]) for each in entrants]
    return _with(setup, entrants)


def survivors(state: State[Any], side: str) -> list[Combatant]:
    """The winners free those of their own who yielded or were held."""
    won = state.outcome is not None and state.outcome.winner == side
    return [
        each
        for each in state.combatants.values()
        if each.side == side
        and (each.status in (Status.FIGHTING, Status.FLED) or (won and each.status is not Status.DOWN))
    ]


def likeliest_side(following: Setup[Any], party: list[Combatant]) -> str | None:
    """The side of the next encounter that stands for this party, if any does."""
    names, entrants = {each.name for each in party}, following.encounter.combatants
    alike = (
        [each for each in entrants if each.name in names]
        or [each for each in entrants if party and each.side == party[0].side]
        or [each for each in entrants if each.player]
    )
    return alike[0].side if alike else None


def carry_on(
    setup: Setup[Any],
    state: State[Any],
    side: str,
    following: Setup[Any],
    instead_of: str | None,
    rested: bool,
) -> Setup[Any]:
    """`following`, with the survivors of `side` in the places of one of its sides, or as a side of their own.

    They have picked up their gear. Unless `rested`, they keep their wounds and what they have shot is gone.
    """
    ruleset, party = ruleset_named(setup.ruleset), survivors(state, side)
    if not party:
        raise BadInput(f"nobody of {side} is left to go on")
    if ruleset_named(following.ruleset).sheet_ruleset != ruleset.sheet_ruleset:
        raise BadInput(f"“{following.encounter.name}” is not for {ruleset.name} fighters")
    others = [each for each in following.encounter.combatants if each.side != instead_of]
    if not others:
        raise BadInput("nobody would be left for them to fight")
    posts = {e.name: e for e in following.encounter.combatants if e.side == instead_of and not e.rides}
    spare = [post for post in posts.values() if post.name not in {each.name for each in party}]
    new_side = instead_of or unused_name(side, {each.side for each in others})
    sheets = {sheet.name: sheet for sheet in following.fighters if sheet.name in {e.fighter for e in others}}
    whole = {each.name: setup.sheet(each) for each in setup.encounter.combatants}
    names: dict[str, str] = {}
    for each in party:
        names[each.name] = unused_name(each.name, [*(other.name for other in others), *names.values()])
    joining = []
    for each in party:
        rides = names.get(each.rides, "") if isinstance(each, Figure) else ""
        post = (
            None
            if rides
            else posts.get(each.name) or (spare.pop(0) if spare else next(iter(posts.values()), None))
        )
        entrant = Entrant(
            name=names[each.name],
            fighter=_filed(whole.get(each.name, each.sheet), sheets),
            side=new_side,
            at=post.at if post else None,
            facing=post.facing if post else None,
            hidden=bool(post and post.hidden),
            rides=rides,
            condition={},
        )
        joining.append(played_as(entrant, each))
    return _placed(Setup(tuple(sheets.values()), following.encounter), others, joining)


def arrival(state: GridState[Any], side: str) -> tuple[Point, Facing]:
    """Where a newcomer goes: by his own side, or else a little way from the others, facing them."""
    everybody = state.fighting() or list(state.combatants.values())
    if friend := next((each for each in everybody if each.side == side), None):
        return friend.at, friend.facing
    board = state.board
    posts = [middle_of(square) for square, _ in board.squares() if square not in board.solid]
    foe = everybody[0].at if everybody else posts[0]
    walkable = board.unlocked()
    at = min(posts, key=lambda post: abs((walkable.steps(post, foe) or inf) - _APPROACH_SQUARES))
    return at, direction(at, foe)


def played_as(entrant: Entrant, model: Entrant | Combatant) -> Entrant:
    return replace(entrant, player=model.player, real_dice=model.real_dice, tactics=model.tactics)


def _with(setup: Setup[Any], entrants: list[Entrant]) -> Setup[Any]:
    return replace(setup, encounter=replace(setup.encounter, combatants=tuple(entrants)))


def _filed(sheet: Fighter, sheets: dict[str, Fighter]) -> str:
    """Put it among the sheets, under a name that no different one has."""
    name = sheet.name if sheets.get(sheet.name, sheet) == sheet else unused_name(sheet.name, sheets)
    sheets[name] = replace(sheet, name=name)
    return name


def _placed(setup: Setup[Any], others: list[Entrant], joining: list[Entrant]) -> Setup[Any]:
    """Let them join one by one, so that the rules find room for each."""
    ruleset = ruleset_named(setup.ruleset)
    trial = ruleset.empty_state(_with(setup, joining + others), ruleset.house_rules(setup.encounter.rules))
    if not isinstance(trial, GridState):
        return _with(setup, joining + others)
    setup = replace(setup, encounter=replace(setup.encounter, map=trial.map))
    for each in others:
        ruleset.enter(trial, setup.sheet(each), each)
    for each in others:
        ruleset.mend(trial, each.name)
    placed = {each.name: each for each in joining}
    for each in sorted(joining, key=lambda entrant: bool(entrant.rides)):
        at, facing = (each.at, each.facing) if each.at else arrival(trial, each.side)
        ruleset.enter(trial, setup.sheet(each), replace(each, at=at, facing=facing))
        ruleset.mend(trial, each.name)
        placed[each.name] = replace(each, at=trial.combatants[each.name].at, facing=facing)
    return _with(setup, [*placed.values(), *others])
