import pytest

from desktop_app.core.dice import Dice, Roller, parse_dice
from desktop_app.core.errors import BadInput
from desktop_app.core.score import score
from desktop_app.core.units import Units, parse_decimal


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d6", Dice(1, 6)),
        ("2d4+2", Dice(2, 4, 2)),
        (" 3D6 − 1 ", Dice(3, 6, -1)),
        ("1d6 + 10", Dice(1, 6, 10)),
    ],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert parse_dice(text) == dice
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "6", "d", "0d6", "d0", "2d6+", "1 2d6", "101d6", "d1001", "٣d٦"])
def test_other_text_is_refused(text):
    with pytest.raises(BadInput):
        parse_dice(text)


def test_a_roller_goes_on_from_its_position_and_shows_every_face():
    first = Roller(7)
    shown = [first.roll(7) for _ in range(200)]
    later = Roller(7, 150)
    assert [later.roll(7) for _ in range(50)] == shown[150:]
    assert set(shown) == set(range(1, 8))


@pytest.mark.parametrize(
    ("text", "value"), [("1,3", 1.3), ("1.3", 1.3), (" ,5", 0.5), ("0,250", 0.25), ("12.", 12)]
)
def test_either_decimal_mark_is_read(text, value):
    assert parse_decimal(text) == value


def test_a_comma_that_may_separate_thousands_is_not_guessed_at():
    with pytest.raises(BadInput, match=r"could mean 1250 or 1\.250"):
        parse_decimal("1,250")


def test_weights_are_shown_in_either_unit():
    assert (Units.METRIC.weight(28_800), Units.IMPERIAL.weight(28_800)) == ("28.8 kg", "63.5 lb")
    assert Units.METRIC.weight(100_000) == "100 kg"


def test_a_score_is_the_sum_of_its_terms_and_leaves_out_zeros():
    made = score(("size", 3), ("skill", 0), ("axe", 2)).plus(("load", -6))
    assert made.explain() == "−1 = size 3 + axe 2 − load 6"
