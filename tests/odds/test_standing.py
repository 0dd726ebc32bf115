import pytest
from msgspec.structs import replace

from desktop_app.library.shipped import shipped_armory
from desktop_app.odds.duels import best_swaps
from desktop_app.odds.standing import Chance, Panel, advice, out_of_line
from desktop_app.rulesets.careers.career import Trial
from tests.cast import CAST
from tests.rulesets.styles.matches import STYLES, made

ARMORY = [each for each in shipped_armory().values() if each.ruleset == "styles"]


def last(reports):
    return list(reports)[-1].found


def test_a_tier_shows_in_every_trial():
    cases = {(tier, trial): (made("two-hander", tier), trial) for tier in (1, 4) for trial in Trial}
    found = last(Panel(STYLES, 2, shipped_armory()).chances(cases, 20))
    assert all(found[4, trial].value > found[1, trial].value + 0.2 for trial in Trial)
    assert (found[1, Trial.DUEL].margin, found[1, Trial.CROWD].margin > 0) == (0, True)


def test_the_gain_that_is_promised_is_the_gain_that_is_had():
    sheet = replace(made("shield bearer"), experience=20)
    now, (best, *others) = last(advice(STYLES, sheet, ARMORY[:6], shipped_armory(), fights=2))
    then = last(Panel(STYLES, 2, shipped_armory()).chances({0: (best.sheet, Trial.DUEL)}))[0]
    assert best.is_affordable
    assert then.value - now[Trial.DUEL].value == pytest.approx(best.gain.value)
    assert others


def test_best_gear_for_a_knife_fighter_keeps_to_his_purse_and_role():
    sheet = replace(made("knife fighter", 2), coin=60)
    offered = [each.item.sheet for each in last(best_swaps(STYLES, sheet, CAST["Wulf"], ARMORY, fights=2))]
    assert len(offered) > 3
    assert all(STYLES.career.purse(each) >= 0 for each in offered)
    assert not {"Plate", "Two-handed sword"} & {gear.name for each in offered for gear in each.gear()}


def test_who_is_out_of_line():
    chances = {
        name: dict.fromkeys(Trial, Chance(p)) for name, p in zip("abcd", (0.45, 0.5, 0.55, 0.95), strict=True)
    }
    assert list(out_of_line(chances)) == ["d"]
    assert out_of_line({"d": chances["d"]}) == {}
