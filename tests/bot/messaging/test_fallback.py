import discord
import pytest

from bot.messaging import building, delivery
from bot.narration.message import Message, Picture
from tests.support.table import labels_of, text_of

pytestmark = pytest.mark.logs_errors


def broken(*arguments):
    raise ZeroDivisionError


async def test_a_round_that_cannot_be_told_still_has_buttons_that_work(table, monkeypatch, caplog):
    monkeypatch.setattr(delivery, "public_messages", broken)
    await table.slash(table.ann, "fight")
    assert "cannot describe" in text_of(table.last)
    table.script(attack=[99] * 3)
    await table.ann.click(table.last, label=labels_of(table.last)[0])
    assert ((await table.encounter()).revision, "ZeroDivisionError" in caplog.text) == (2, True)


async def test_a_picture_that_cannot_be_drawn_is_left_out(caplog):
    sent = await building.prepare(Message(embeds=[discord.Embed()], picture=Picture(broken, "A map")))
    assert "left out the picture" in sent["embeds"][0].footer.text
    assert ("files" in sent, "ZeroDivisionError" in caplog.text) == (False, True)
