import pytest
from msgspec.structs import replace

from desktop_app.core.errors import BadInput
from desktop_app.core.sheet import Fate
from desktop_app.library import careers, parties
from desktop_app.library.fights import playing
from desktop_app.library.transfer.exporting import everything, export
from desktop_app.rulesets.staging import draft
from desktop_app.rulesets.staging.party import likeliest_side, with_party
from tests.library.helpers import bring
from tests.rulesets.styles.matches import STYLES, made
from tests.ui.encounter.scenes import entrant, scene


@pytest.fixture
def reds(library):
    for seed, role in enumerate(("archer", "rider")):
        library.apply(careers.enrol(library, replace(made(role, seed=seed), name=role, parties=("Reds",))))
    library.apply(parties.set_purse(library, "Reds", 11))
    return parties.members(library, "Reds")


def test_coin_moves_between_purses_and_is_journalled(library, reds):
    library.apply(parties.pay(library, "Reds", dict.fromkeys(reds, 5)))
    assert parties.purse(library, "Reds") == 1
    for was, now in zip(reds, parties.members(library, "Reds"), strict=True):
        assert STYLES.career.purse(now) == STYLES.career.purse(was) + 5
        assert (now.journal[-1].what, now.journal[-1].why) == ("+5 coin", "From the purse of Reds")


def test_the_purse_follows_a_new_name_and_is_never_dropped(library, reds):
    library.apply(parties.rename(library, "Reds", "Blues"))
    assert (parties.purse(library, "Reds"), parties.purse(library, "Blues")) == (0, 11)
    with pytest.raises(BadInput, match="purse is not empty"):
        parties.disband(library, "Blues")
    library.apply(parties.leave(library, "Blues", parties.members(library, "Blues")))
    assert "Blues" in library.parties()


def test_purses_and_journals_travel_in_an_export(library, other, reds):
    bring(other, export(library, everything(library)).data)
    assert (parties.purse(other, "Reds"), parties.members(other, "Reds")) == (11, reds)


def test_a_party_takes_the_places_of_the_side_that_it_replaces(reds):
    den = scene(entrant("Farmer", "Heroes", (25, 25), player=True), entrant("Wolf", "Pack", (65, 25)))
    joined = with_party(den, "Reds", reds, likeliest_side(den, "Reds", reds))
    assert {side: [e.name for e in each] for side, each in draft.sides(joined).items()} == {
        "Reds": ["archer", "rider"],
        "Pack": ["Wolf"],
    }
    assert (joined.encounter.combatants[0].at, draft.obstacle(joined)) == ((25, 25), "")


def test_the_dead_do_not_start_a_fight(library, reds):
    with pytest.raises(BadInput, match="archer is dead"):
        playing.start_fight(library, STYLES.duel(replace(reds[0], fate=Fate.DEAD), reds[1]))
