from random import Random

import pytest

from rules.dice import DiceError, evaluate, parse, roll
from tests.rules.dice.helpers import Loaded, total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d12", [7], 7),
        ("0d8+2", [], 2),
        ("d%", [100], 100),
        ("3dF+1", [1, 1, 2], -1),
        ("3d4-5", [1, 4, 2], 2),
        ("1d4-9", [2], -7),
        ("2+d8*3", [4], 14),
        ("(2+d8) x 3", [4], 18),
        ("12/d8/2", [5], 1),
        ("-d8/2", [3], -2),
        ("d8--1", [3], 4),
        ("d8-d4", [8, 1], 7),
        ("\uff13\uff24\uff18 – 1", [1, 2, 3], 5),
        ("d8\xa0×\u20094÷3", [2], 2),
        ("2 d8", [1, 2], 3),
        ("3d8k", [2, 7, 4], 7),
        ("3d8kl2", [2, 7, 4], 6),
        ("3d8d", [2, 7, 4], 11),
        ("3d8ph", [2, 7, 4], 6),
        ("5d8kh4kl2dl1", [5, 1, 8, 3, 7], 5),
        ("d20+1 adv", [4, 15], 16),
        ("d20 disadvantage + d4", [4, 15, 2], 6),
        ("d20ro1 adv", [1, 6, 9], 9),
        ("2d8r", [1, 5, 1], 6),
        ("2d8r<3", [2, 3, 8], 11),
        ("2d8ro2", [1, 2, 2], 3),
        ("2d8ro1ro3", [1, 3, 5, 6], 11),
        ("d8rr<=2", [1, 2, 1, 3], 3),
        ("2d8!", [8, 3, 8, 1], 20),
        ("d8e3", [3, 8], 11),
        ("d8!8", [8, 2], 10),
        ("d8!>6", [7, 8, 6], 21),
        ("d8!r1", [1, 8, 1, 4], 12),
        ("2d8!kh2", [8, 3, 5], 13),
        ("3d8mi3ma6", [1, 4, 8], 13),
        ("4d10t8", [8, 7, 10, 1], 2),
        ("4d10cs8", [8, 7, 10, 1], 1),
        ("4d10cs<8", [8, 7, 10, 1], 2),
        ("4d10<<7", [8, 7, 10, 1], 2),
        ("4d10>>8f1", [8, 1, 1, 5], -1),
        ("4d10kl2t3", [2, 3, 9, 9], 1),
        ("2d10!t8>=3", [10, 8, 9], 1),
        ("4d6 drop lowest", [3, 1, 5, 6], 14),
        ("4d6 Drop the two highest plus 1", [3, 1, 5, 6], 5),
        ("4d6 dropping lowest", [3, 1, 5, 6], 14),
        ("4d6 keep 3", [3, 1, 5, 6], 14),
        ("2d20 keep lowest", [3, 15], 3),
        ("1d20 plus 5 minus d4", [9, 2], 12),
        ("d6 times 10 divided by 4", [3], 7),
        ("d6 exploding", [6, 2], 8),
        ("2d10 t6 ie10", [10, 5, 10, 6], 3),
        ("d10ie9", [10, 9, 1], 20),
        ("2d6 ir2", [1, 4, 2, 3], 7),
        ("2d6*1.5", [3, 4], 10),
        ("2d6*0.5+1", [3, 4], 4),
        (".5 x 2d6", [3, 4], 3),
        ("2d6/1.5", [3, 4], 4),
        ("3dx5", [6, 1, 2], 45),
        ("3d6d*2", [6, 1, 2], 16),
        ("d00", [100], 100),
        ("1d20 adv dis", [7], 7),
        ("d100<=45", [45], 1),
        ("d100<45", [45], 0),
        ("d20>d20", [9, 9], 0),
        ("2d20kh1≥15", [3, 15], 1),
        ("(3d8)=5", [1, 2, 2], 1),
        ("(d20>10)*d6", [11, 4], 4),
        ("d8[slash #1]+d4[fire 2d6]", [3, 2], 5),
    ],
)
def test_total(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d8 Death save", "Death save"),
        ("d8 extra damage", "extra damage"),
        ("d8 disarm", "disarm"),
        ("d8 keep watch", "keep watch"),
        ("d8 half orc", "half orc"),
        ("d8 exploding arrow", "exploding arrow"),
        ("d8 iron door", "iron door"),
        ("d8 # drop lowest", "drop lowest"),
        ("d8 d’Arc", "d’Arc"),
        ("d8 (2nd try)", "(2nd try)"),
        ("d8 2nd try", "2nd try"),
        ("d8 at orc 2", "at orc 2"),
        ("d8#then 2d6+1", "then 2d6+1"),
        ("d8 ! Fire", "Fire"),
        ("d8 <@12>", "<@12>"),
        ("d8 🔥", "🔥"),
    ],
)
def test_a_comment_is_kept_and_changes_nothing(text, comment):
    assert (total(text, 8), parse(text).comment) == (8, comment)


@pytest.mark.parametrize("text", ["3#2d6", "3 2d6", " 3 # 2d6 stats"])
def test_repeats_are_rolled_apart(text):
    assert roll(text, Loaded(6, 1, 2, 3, 4, 5, 6)).totals == [3, 7, 11]


def test_every_die_is_recorded_after_the_one_that_caused_it():
    (handful,) = roll("3d6r1!kh2", Loaded(6, 1, 6, 2, 4, 3)).throws[0].handfuls
    assert handful.faces == [1, 4, 6, 3, 2]
    assert (handful.rerolled, handful.exploded, handful.dropped) == ({0}, {2}, {3, 4})


def test_explosions_count_toward_the_limit_across_repeats():
    assert roll("2#499d6!", Loaded(6, 6, 6, *[1] * 998)).totals == [511, 499]
    with pytest.raises(DiceError, match="1,000 dice"):
        roll("2#499d6!", Loaded(6, 6, 6, 6, *[1] * 998))


@pytest.mark.parametrize("text", ["2d6rr1", "d6e1"])
def test_a_game_gets_a_total_even_from_dice_that_never_settle(text):
    assert evaluate(text, lambda sides: 1) > 0


def test_a_game_cannot_use_repeats():
    with pytest.raises(DiceError, match="one total"):
        total("2#d6")


def test_dividing_by_dice_that_come_to_zero_is_refused():
    assert total("6/(d4-1)", 3) == 3
    with pytest.raises(DiceError, match="come to 0"):
        total("6/(d4-1)", 1)


def test_the_same_seed_gives_the_same_dice():
    assert roll("5#d1000", Random(7)).totals == [324, 151, 651, 73, 536]
