"""Putting a party into an encounter."""

from collections.abc import Sequence
from itertools import zip_longest

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fighter
from desktop_app.fight.encounter import unused_name
from desktop_app.rulesets.staging import cast, places
from desktop_app.rulesets.staging.draft import Draft, mapped, recast, sides


def likeliest_side(setup: Draft, party: str, members: Sequence[Fighter]) -> str | None:
    """The side that stands for this party, if any does."""
    ids, entrants = {each.id for each in members}, setup.encounter.combatants
    alike = (
        [each for each in entrants if setup.sheet(each).id in ids]
        or [each for each in entrants if each.side == party]
        or [each for each in entrants if each.player]
    )
    return alike[0].side if alike else None


def with_party(setup: Draft, party: str, members: Sequence[Fighter], instead_of: str | None) -> Draft:
    """They come as a side of the user's under their own name, in the places of a side that they replace."""
    if not members:
        raise BadInput("nobody of them can come")
    ids, entrants = {each.id for each in members}, setup.encounter.combatants
    posts = [each for each in entrants if each.side == instead_of and each.at]
    was_surprised = instead_of in setup.encounter.surprised
    leaving = [each.name for each in entrants if each.side == instead_of or setup.sheet(each).id in ids]
    setup = cast.remove(mapped(setup) if posts else setup, leaving)
    side = unused_name(party, sides(setup))
    for sheet, post in zip_longest(members, posts[: len(members)]):
        setup = cast.add(setup, [sheet], side, around=post.at if post else None)
        if post and post.facing:
            setup = places.face(setup, [setup.encounter.combatants[-1].name], post.facing)
    setup = cast.assign(setup, [each.name for each in sides(setup)[side]], player=True)
    # The first side is the one whose odds are given first.
    setup = recast(setup, sorted(setup.encounter.combatants, key=lambda each: each.side != side))
    return cast.surprise(setup, side, was_surprised)
