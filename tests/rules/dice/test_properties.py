import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bot.narration.dice.rolls import read_back, rolled
from bot.narration.text import CONTENT_LIMIT, length
from rules.dice import DiceError, odds, parse, roll

PIECES = [*"0126d%f+-*x/()[]#!<>= ekrt²\\`", "20", "d6", "kh", "dl", "rr", "mi", "cs", "adv", "9999", " orc"]
MODIFIERS = ["", "", "!", "r1", "rr<2", "ro2", "mi2", "ma3", "kh1", "dl1", "kl2", "t3", "t3f1", "!dh1"]

pools = st.builds(
    "{}d{}{}".format, st.integers(2, 4), st.sampled_from([4, 6, 10]), st.sampled_from(MODIFIERS)
)
rolls = st.recursive(
    pools | st.integers(1, 9).map(str),
    lambda part: st.builds("(({}){}{})".format, part, st.sampled_from([*"+-*/", ">="]), part),
    max_leaves=3,
)


@settings(max_examples=300)
@given(
    st.text(st.characters(max_codepoint=0x2FF))
    | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
    | rolls
)
def test_any_text_gives_a_message_that_fits_and_reads_back_or_a_dice_error(text):
    with suppress(DiceError):
        content = rolled(roll(text, Random(0)), "a** rolled 1")
        assert length(content) <= CONTENT_LIMIT
        assert read_back(content).split() == text.split()


def advice_on(text):
    try:
        parse(text)
    except DiceError as error:
        return error.spellings
    return ()


def test_advice_keeps_every_number_that_was_typed_and_makes_up_none():
    rng, advised = Random(14), 0
    starts = ["d20", "3d8", "4d10kh3", "2d8+3", "12", "(d4+1)", "3d", "51#d4"]
    slips = [
        *"d0123x*/.,;:^!<>=()[#+- ekrtfhw",
        ".5",
        "d4",
        "dl9",
        "rr",
        "mi",
        " adv",
        " orc",
        " plus ",
        "00",
    ]

    def numbers(text):
        # A die with no faces, as in 3d, is taken for a d6: the one number that advice may supply.
        return sorted(number for number in re.findall("[0-9]+", text) if number != "6")

    for _ in range(3000):
        text = rng.choice(starts) + "".join(rng.choices(slips, k=rng.randint(1, 3)))
        typed = numbers(re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text))
        for spelling in advice_on(text):
            advised += 1
            assert numbers(spelling) == typed, (text, spelling)
    assert advised > 300


@settings(max_examples=80)
@given(rolls, st.integers())
def test_a_total_is_one_that_its_odds_allow(text, seed):
    try:
        found = odds(text)
    except DiceError:
        reject()
    for total in roll(f"5#{text}", Random(seed)).totals:
        assert found.min <= total <= found.max
        assert found.distribution[total] > 0


@pytest.mark.parametrize(
    "text",
    ["d20", "3d6", "4dF", "4d6kh3", "d20+3 adv", "2d8ro<3", "2d6rr1!", "5d10!kh3", "6d10!t8f1", "d12/d4"],
)
def test_sampled_frequencies_agree_with_the_exact_distribution(text):
    rng, samples = Random(2024), 5000
    seen = Counter(total for _ in range(samples // 50) for total in roll(f"50#{text}", rng).totals)
    expected = {total: samples * float(chance) for total, chance in odds(text).distribution.items()}
    cells = [(seen[total], count) for total, count in expected.items() if count >= 5]
    rare = [total for total, count in expected.items() if count < 5]
    if rare:
        cells.append((sum(seen[total] for total in rare), sum(expected[total] for total in rare)))

    chi_square = sum((observed - count) ** 2 / count for observed, count in cells)

    # Wilson and Hilferty's approximation to the value that a fair sample passes once in a thousand times.
    freedom = len(cells) - 1
    assert chi_square < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3
    assert set(seen) <= set(expected)
