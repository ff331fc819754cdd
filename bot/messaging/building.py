"""Turn a message as narration describes it into what discord.py sends."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.messaging.controls import build_view
from bot.narration.message import Message, Picture
from bot.narration.text import clip

log = logging.getLogger(__name__)

MOST_PICTURES_WAITING = 100
_TOO_BUSY = "I am very busy just now, so I have left out the picture."
_NOT_DRAWN = "Something went wrong on my side, so I have left out the picture."

# One picture at a time: more threads would each keep a canvas's worth of memory, and take turns anyway.
_drawing_thread = ThreadPoolExecutor(1, "pictures")
_waiting: set[asyncio.Future[bytes]] = set()


async def prepare(message: Message) -> dict[str, Any]:
    """Return the arguments that send `message`, by any route."""
    arguments: dict[str, Any] = {"content": message.content or None, "embeds": message.embeds}
    files = [discord.File(io.BytesIO(file.content), file.name) for file in message.attachments]
    if message.picture and len(_waiting) >= MOST_PICTURES_WAITING:
        message.embeds[-1].set_image(url=None).set_footer(text=_TOO_BUSY)
    elif message.picture:
        try:
            files.append(await _illustrate(message.embeds[-1], message.picture))
        except Exception:
            log.exception("Could not draw %s", message.picture.name)
            message.embeds[-1].set_image(url=None).set_footer(text=_NOT_DRAWN)
    if files:
        arguments["files"] = files
    if message.controls:
        arguments["view"] = build_view(message.controls)
    if message.pings:
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, message.pings)])
    return arguments


async def _illustrate(embed: discord.Embed, picture: Picture) -> discord.File:
    drawing = asyncio.get_running_loop().run_in_executor(_drawing_thread, picture.draw)
    _waiting.add(drawing)
    drawing.add_done_callback(_waiting.discard)
    png = await drawing
    embed.set_image(url=f"attachment://{picture.name}")
    if picture.key:
        embed.set_footer(text=clip(picture.key, 1000))
    return discord.File(io.BytesIO(png), picture.name, description=clip(picture.alt, 1024))
