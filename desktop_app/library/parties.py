"""Parties: who is in one, its purse and its colour. Each change is only worked out here."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from db.documents import Filter
from desktop_app.core.checking import edited
from desktop_app.core.colours import Colour
from desktop_app.core.errors import BadInput
from desktop_app.core.score import signed
from desktop_app.core.sheet import Fighter
from desktop_app.library.change import Change, Item, Key, Kind, key_of
from desktop_app.library.edits import changing
from desktop_app.library.files.party import Party
from desktop_app.library.library import Library
from desktop_app.rulesets.careers import journal
from desktop_app.rulesets.registry import career_of


def members(library: Library, party: str) -> list[Fighter]:
    return library.all(Kind.FIGHTER, Filter(party=party)) if party else []


def _record(library: Library, party: str) -> Party:
    return library.items(Kind.PARTY, [party]).get(party) or Party(name=party)


def _storing(record: Party) -> dict[Key, Item | None]:
    """One that says nothing is not stored, so that such a party ends with its last member."""
    return {key_of(record): record if record.purse or record.colour else None}


def purse(library: Library, party: str) -> int:
    return _record(library, party).purse


def with_purse(library: Library, party: str, coin: int) -> dict[Key, Item | None]:
    """For the `after` of a change."""
    return _storing(edited(_record(library, party), purse=coin))


def colour(library: Library, party: str) -> Colour:
    return _record(library, party).colour or Colour.of(party)


def colours(library: Library) -> dict[str, Colour]:
    """Of the parties that have chosen one."""
    return {each.name: each.colour for each in library.all(Kind.PARTY) if each.colour}


def set_colour(library: Library, party: str, chosen: Colour) -> Change:
    record = replace(_record(library, party), colour=None if chosen is Colour.of(party) else chosen)
    return changing(library, f"Edit {party}: colour", _storing(record))


def set_purse(library: Library, party: str, coin: int) -> Change:
    return changing(library, f"Edit {party}: purse", with_purse(library, party, coin))


def pay(library: Library, party: str, shares: Mapping[Fighter, int]) -> Change:
    """From the party's purse to each one's own; or the other way, if his share is below 0."""
    after = with_purse(library, party, purse(library, party) - sum(shares.values()))
    for sheet, coin in shares.items():
        career = career_of(sheet)
        paid = career.with_purse(sheet, career.purse(sheet) + coin)
        words = [f"{signed(coin)} {career.coin_word}"] if coin else []
        after[key_of(sheet)] = journal.noted(
            paid, words, f"{'From' if coin > 0 else 'To'} the purse of {party}"
        )
    return changing(library, f"Move coin in {party}", after)


def join(library: Library, party: str, fighters: Iterable[Fighter]) -> Change:
    return changing(library, f"Add to {party}", _moved(fighters, joins=party))


def leave(library: Library, party: str, fighters: Iterable[Fighter]) -> Change:
    return changing(library, f"Take out of {party}", _moved(fighters, leaves=party))


def leave_all(library: Library, parties: Collection[str], fighter_id: str) -> dict[Key, Item | None]:
    """For the `after` of a change."""
    found = library.items(Kind.FIGHTER, [fighter_id]).values()
    return {
        key_of(each): replace(each, parties=tuple(p for p in each.parties if p not in parties))
        for each in found
    }


def rename(library: Library, party: str, name: str) -> Change:
    """To the name of another party, it joins that one with its purse."""
    after = _moved(members(library, party), party, name)
    if name != party:
        after |= _storing(Party(name=party))
        old, new = _record(library, party), _record(library, name)
        after |= _storing(edited(new, purse=old.purse + new.purse, colour=new.colour or old.colour))
    return changing(library, f"Rename {party}", after)


def disband(library: Library, party: str) -> Change:
    if purse(library, party):
        raise BadInput("its purse is not empty; share it out first")
    after = _moved(members(library, party), leaves=party) | _storing(Party(name=party))
    return changing(library, f"Disband {party}", after)


def _moved(
    fighters: Iterable[Fighter], leaves: str | None = None, joins: str | None = None
) -> dict[Key, Item | None]:
    def moved(fighter: Fighter) -> Fighter:
        parties = [party for party in fighter.parties if party != leaves]
        return edited(fighter, parties=list(dict.fromkeys(parties if joins is None else [*parties, joins])))

    return {key_of(fighter): moved(fighter) for fighter in fighters}
