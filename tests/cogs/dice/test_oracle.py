from collections import Counter
from random import Random

import pytest

from rules.dice.game_dice import Dice
from rules.oracle import LIKELIHOODS, consult
from tests.cogs.character.helpers import script


@pytest.mark.parametrize(("likelihood", "chance"), LIKELIHOODS.items())
def test_each_answer_has_its_share_of_the_hundred_rolls(likelihood, chance):
    answers = Counter(consult(Dice(Random(0)).led_by([face]), likelihood)[:2] for face in range(1, 101))
    for yes, rolls in ((True, chance), (False, 100 - chance)):
        assert [answers[yes, twist] * 10 for twist in ("and", "", "but")] == [rolls, 7 * rolls, 2 * rolls]


async def test_the_channel_sees_the_question_as_typed_and_the_answer(table, monkeypatch):
    script(monkeypatch, oracle=[50, 50, 100])
    await table.slash(table.ann, "oracle", question="Is the *gate* guarded?")
    assert "Is the \\*gate\\* guarded?\n**Yes, but**" in table.last.content
    await table.slash(table.ann, "oracle", question="Asleep?", likelihood="unlikely")
    assert "**No.**\n-# Rolled 50 on a d100, where up to 30 is a yes." in table.last.content
    await table.slash(table.ann, "oracle", question="Alone?", likelihood="almost-certain")
    assert "**No, and**" in table.last.content
