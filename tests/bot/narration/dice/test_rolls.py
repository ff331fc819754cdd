import io
from random import Random

import pytest
from PIL import Image

from bot.narration.dice.odds import odds_message
from bot.narration.dice.rolls import revealed, rolled
from rules.dice import parse, roll
from rules.dice.odds_summary import summarise
from tests.rules.dice.helpers import Loaded
from tests.support.limits import assert_within_limits


@pytest.mark.parametrize(
    ("text", "dice", "headline", "workings"),
    [
        ("4d6k3-20", Loaded(6, 3, 1, 6, 1), "# −10", "4d6k3 (3, ~~1~~, 6, 1) − 20"),
        ("2d6r1!", Loaded(6, 1, 6, 4, 2), "# 12", "2d6r1! (~~1~~↻, 4, 6💥, 2)"),
        ("2d6mi3", Loaded(6, 1, 5), "# 8", "2d6mi3 (1→3, 5)"),
        ("3d6t5f1", Loaded(6, 1, 5, 3), "# 0", "3d6t5f1 (1✗, 5✓, 3)"),
        ("3df", Loaded(3, 1, 2, 3), "# 0", "3dF (−, 0, +)"),
        ("d20+2>15 adv", Loaded(20, 4, 20), "# 22 · Success", "2d20kh1 (~~4~~, **20**) + 2 > 15"),
        ("(d6[{*}]+1)x2", Loaded(6, 2), "# 6", r"(1d6 (2) \[{\*}\] + 1) × 2"),
        ("2#d6", Loaded(6, 2, 5), "# 2, 5", "**5** ← 1d6 (5)"),
        ("2#d6<3", Loaded(6, 2, 5), "# 1 of 2 succeed", "**5 · Failure** ← 1d6 (5) < 3"),
    ],
)
def test_each_die_is_shown_with_what_became_of_it(text, dice, headline, workings):
    lines = rolled(roll(text, dice), "Ann").splitlines()
    assert (lines[0], lines[-1]) == (headline, workings)


@pytest.mark.parametrize(
    "text",
    ["1000d1000000", "50#20d6kh1", "50#-d1000000*999999999 # " + "🔥" * 275, "9#d6[" + "*" * 290 + "]"],
)
def test_a_long_result_keeps_its_totals_and_fits(text):
    result = roll(text, Random(1))
    message = revealed(rolled(result, "*" * 32))
    assert_within_limits(message)
    assert ", ".join(map(str, result.totals)).replace("-", "−") in message.content


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("7", "# 7 on average"),
        ("d6!", "Explosions are followed to 11 extra dice"),
        ("6#3d6", "each of the 6 results"),
        ("20d6>20", "over 99.99% to succeed"),
        ("d6>6", "# 0% to succeed"),
        ("d20>d20", "Exactly 19 in 40"),
        ("-d1000*999999999999", "Range **−999999999999000 to −999999999999**"),
    ],
)
def test_odds_are_told_and_drawn(text, said):
    message = odds_message(parse(text), summarise(text))
    assert_within_limits(message)
    assert said in message.embeds[0].description
    assert Image.open(io.BytesIO(message.picture.draw())).size == (640, 400)
