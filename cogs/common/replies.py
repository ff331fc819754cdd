"""Send what narration has described."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.client import Interaction
from bot.faults import Code, has_code
from bot.narration.message import Message, Picture
from bot.narration.text import clip
from cogs.common import responses
from cogs.common.controls import build_view

MOST_PICTURES_WAITING = 100
_TOO_BUSY = "I am very busy just now, so I have left out the picture."

# One picture at a time: more threads would each keep a canvas's worth of memory, and take turns anyway.
_easel = ThreadPoolExecutor(1, "easel")
_waiting: set[asyncio.Future[bytes]] = set()


async def prepare(message: Message) -> dict[str, Any]:
    """Return the arguments that send `message`, by any route."""
    arguments: dict[str, Any] = {"content": message.content or None, "embeds": message.embeds}
    files = [discord.File(io.BytesIO(file.content), file.name) for file in message.attachments]
    if message.picture and len(_waiting) >= MOST_PICTURES_WAITING:
        message.embeds[-1].set_image(url=None).set_footer(text=_TOO_BUSY)
    elif message.picture:
        files.append(await _illustrate(message.embeds[-1], message.picture))
    if files:
        arguments["files"] = files
    if message.controls:
        arguments["view"] = build_view(message.controls)
    if message.pings:
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, message.pings)])
    return arguments


async def _illustrate(embed: discord.Embed, picture: Picture) -> discord.File:
    drawing = asyncio.get_running_loop().run_in_executor(_easel, picture.draw)
    _waiting.add(drawing)
    drawing.add_done_callback(_waiting.discard)
    png = await drawing
    embed.set_image(url=f"attachment://{picture.name}")
    if picture.key:
        embed.set_footer(text=clip(picture.key, 1000))
    return discord.File(io.BytesIO(png), picture.name, description=clip(picture.alt, 1024))


async def acknowledge(interaction: Interaction, *, private: bool = True) -> None:
    """Tell Discord that a reply is coming. Do this before anything that can wait."""
    if not interaction.response.is_done():
        await responses.defer(interaction, private=private)


async def reply(interaction: Interaction, message: Message, *, private: bool = True) -> None:
    """Answer an interaction, whether or not it has been acknowledged."""
    await responses.send(interaction, private=private, **await prepare(message))


async def rewrite(interaction: Interaction, message: Message) -> None:
    """Replace the message that a button or list is on. The interaction may have been deferred plainly.

    If that message is deleted, or its thread is archived, the user gets the new one privately.
    """
    arguments: dict[str, Any] = {"view": None} | await prepare(message)
    arguments["attachments"] = arguments.pop("files", [])
    try:
        await responses.edit(interaction, **arguments)
    except discord.HTTPException as refusal:
        if not has_code(refusal, Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
            raise
        await reply(interaction, message)
