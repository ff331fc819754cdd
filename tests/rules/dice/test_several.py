import pytest

from rules.dice import DiceError
from rules.dice.several import rolls_in

MACROS = {"sword": "1d8+3"}


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("1d20+5, 1d8+3", ["1d20+5", "1d8+3"]),
        ("1d20+5,1d8+3;d4", ["1d20+5", "1d8+3", "d4"]),
        ("d20 to hit, d8[cut, deep] damage", ["d20 to hit", "d8[cut, deep] damage"]),
        ("d20, 2 sword", ["d20", "2#1d8+3 # sword"]),
        ("d20 quick, quiet", ["d20 quick, quiet"]),
        ("d20 # hit, 2d6", ["d20 # hit, 2d6"]),
    ],
)
def test_commas_part_rolls_but_not_comments(typed, rolls):
    assert rolls_in(typed, MACROS) == rolls


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6d6*1,5", "decimal"),
        ("d1,000", "without commas"),
        ("d20, 5", "dice in each"),
        ("600d6, 600d6", "1,000 dice"),
        ("d6," * 11, "10 rolls"),
    ],
)
def test_what_is_not_a_few_rolls_is_refused(typed, cause):
    with pytest.raises(DiceError, match=cause):
        rolls_in(typed, MACROS)
