import asyncio
import threading

import discord

from bot.messaging import building
from bot.narration.message import Message, Picture


async def test_when_too_many_pictures_wait_a_message_goes_at_once_without_its_own():
    may_draw = threading.Event()

    def draw():
        may_draw.wait()
        return b"png"

    def prepare():
        return building.prepare(
            Message(embeds=[discord.Embed(title="Odds")], picture=Picture(draw, "A chart"))
        )

    queue = asyncio.gather(*(prepare() for _ in range(building.MOST_PICTURES_WAITING)))
    try:
        hurried = await asyncio.wait_for(asyncio.create_task(prepare()), 10)
    finally:
        may_draw.set()

    (embed,) = hurried["embeds"]
    assert ("files" in hurried, embed.title, embed.image.url) == (False, "Odds", None)
    assert "left out the picture" in embed.footer.text
    assert all("files" in arguments for arguments in [*await queue, await prepare()])
