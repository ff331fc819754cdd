import pytest

from rules.dice import DiceError, parse
from rules.dice.parser import parse_typed


def refusal(text):
    with pytest.raises(DiceError) as caught:
        parse_typed(text)
    return caught.value


@pytest.mark.parametrize(
    ("pointed", "spellings"),
    [
        ("4d10👉>7", ["4d10cs>7", "(4d10)>7"]),
        ("2d10👉!9", ["2d10e9", "2d10!>=9"]),
        ("2d8👉r3+1", ["2d8ro3+1", "2d8r<=3+1"]),
        ("6d10t8👉f2", ["6d10t8f=2", "6d10t8f<=2"]),
        ("d8👉! >= 4", ["d8!>=4"]),
        ("d8 👉2d4", ["d8+2d4"]),
        ("6d6!👉 6d4", ["6d6!+6d4"]),
        ("8d6 👉d4", ["8d6 + d4", "8d6 dl4"]),
        ("3👉(d8)", ["3*(d8)", "3#(d8)", "3+(d8)"]),
        ("4d6k3👉r1", ["4d6r1k3"]),
        ("d20 hit 👉+4", ["d20+4 hit", "d20 # hit +4"]),
        ("d20 hit 👉2d6", ["d20+2d6 hit", "d20 # hit 2d6"]),
        ("d20 hit 👉adv", ["d20 adv hit", "d20 # hit adv"]),
        ("d20👉red", ["d20 red"]),
        ("👉attack d20", ["d20 attack"]),
        ("d20+👉str", []),
        ("4d6👉h3", ["4d6kh3"]),
        ("2👉W6", ["2d6"]),
        ("2d👉", ["2d6"]),
        ("2d👉³", ["2d3"]),
        ("d20+👉", ["d20"]),
        ("((d8+1👉", ["((d8+1))"]),
        ("d8👉[cold", ["d8[cold]"]),
        ("d8👉!!", ["d8!"]),
        ("d8👉^2", []),
        ("d20=👉>9", ["d20>=9"]),
        ("3d8👉dl4", []),
        ("d8👉/(1-1)", []),
        ("d8👉rr<9", []),
        ("d8rr<8👉!", []),
        ("2d8 👉adv", []),
        ("d20 adv 👉adv", ["d20 adv"]),
        ("d👉0", []),
        ("d6👉²", []),
        ("d6!👉p", []),
        ("2d6👉abc3", []),
        ("1.5👉d6", []),
        ("6d6*1👉,5", ["6d6*1.5"]),
        ("1d20+5👉, 1d8+3", []),
        ("d20 hit, 👉1d8", []),
        ("d20 hit 👉plus 5", ["d20+5 hit", "d20 # hit plus 5"]),
        ("4d6 stats 👉drop lowest", ["4d6 dl1 stats", "4d6 # stats drop lowest"]),
        ("4d6+2 d👉rop lowest", []),
    ],
)
def test_an_error_points_at_the_place_and_offers_spellings_that_roll(pointed, spellings):
    error = refusal(pointed.replace("👉", ""))
    assert pointed in str(error).splitlines()
    assert [spelling.strip() for spelling in error.spellings] == spellings
    assert all(f"“{parse_typed(spelling).text}”" in str(error) for spelling in spellings)


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("2d6 reroll 1s", "ro1 to reroll once, or rr1"),
        ("2d6 fire reroll ones", "ro1"),
        ("4d6 best 3", "4d6kh3"),
        ("4d6 min 2", "4d6mi2"),
        ("3d6 explode on 5", "3d6!"),
        ("2d6 add 3", "d20+5"),
        ("d20 sword plus one", "d20+5"),
        ("4d6 (drop lowest)", "4d6dl1"),
        ("8d6 half", "8d6/2"),
        ("d20 twice", "2#d20"),
        ("5d10 t6 b1", "put a # before it"),
    ],
)
def test_a_dice_word_that_is_not_applied_is_never_a_comment(text, spelling):
    assert spelling in str(refusal(text))


@pytest.mark.parametrize("text", ["", " ", "# note", "magic missile", "d4#d6", "(d4)d6", "1<2<3"])
def test_text_with_no_likely_meaning_gets_an_example(text):
    assert "2d6+3" in str(refusal(text))


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("d6 " + "a" * 297, "d6 " + "a" * 298, "300 characters"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 deep"),
        ("600d6+400d4", "600d6+401d4", "1,000 dice"),
        ("50#20d6", "50#21d6", "1,000 dice"),
        ("d1000000", "d1000001", "1,000,000 faces"),
        ("50#d6", "51#d6", "50 times"),
        ("d1000000*d1000000*1000", "d1000000*d1000000*1001", "A total can be at most"),
    ],
)
def test_limits_hold_to_the_digit_before_any_die_is_rolled(within, past, limit):
    assert parse(within).text == within
    assert limit in str(refusal(past))
