"""Turn a message as narration describes it into what discord.py sends."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.messaging.controls import build_view
from bot.narration.message import Message, Overlay, Picture
from bot.narration.pictures import terrain
from bot.narration.text import clip

log = logging.getLogger(__name__)

MOST_PICTURES_WAITING = 100
_MOST_BACKDROPS_KEPT = 8
_TOO_BUSY = "I am very busy just now, so I have left out the picture."
_NOT_DRAWN = "Something went wrong on my side, so I have left out the picture."

# One picture at a time: more threads would each keep a canvas's worth of memory, and take turns anyway.
_drawing_thread = ThreadPoolExecutor(1, "pictures")
_waiting: set[asyncio.Future[bytes]] = set()
_backdrops: dict[str, bytes] = {}


async def with_backdrop(message: Message, fetch: Callable[[str], Awaitable[bytes | None]]) -> Message:
    """Return `message` with its map drawn over the map's own picture, which `fetch` finds by its hash."""
    picture = message.picture
    if not picture or not isinstance(overlay := picture.draw, Overlay):
        return message
    scaled = _backdrops.pop(overlay.backdrop, None)
    if scaled is None:
        try:
            if not (stored := await fetch(overlay.backdrop)):
                return message
            scaled = await asyncio.get_running_loop().run_in_executor(_drawing_thread, terrain.shrink, stored)
        except Exception:
            log.exception("Could not read the picture %s, so the map is drawn without it", overlay.backdrop)
            return message
    _backdrops[overlay.backdrop] = scaled
    if len(_backdrops) > _MOST_BACKDROPS_KEPT:
        del _backdrops[next(iter(_backdrops))]
    return replace(message, picture=picture._replace(draw=partial(overlay.draw_over, scaled)))


async def prepare(message: Message) -> dict[str, Any]:
    """Return the arguments that send `message`, by any route."""
    arguments: dict[str, Any] = {"content": message.content or None, "embeds": message.embeds}
    files = [discord.File(io.BytesIO(file.content), file.name) for file in message.attachments]
    if message.picture and len(_waiting) >= MOST_PICTURES_WAITING:
        _leave_out(message.embeds[-1], _TOO_BUSY)
    elif message.picture:
        try:
            files.append(await _illustrate(message.embeds[-1], message.picture))
        except Exception:
            log.exception("Could not draw %s", message.picture.name)
            _leave_out(message.embeds[-1], _NOT_DRAWN)
    if files:
        arguments["files"] = files
    if message.controls:
        arguments["view"] = build_view(message.controls)
    if message.pings:
        arguments["allowed_mentions"] = _mentions(message)
    return arguments


def words_of(message: Message) -> dict[str, Any]:
    """Return the arguments that edit a posted message to say what `message` does, with the picture it has."""
    if message.picture:
        message.embeds[-1].set_image(url=f"attachment://{message.picture.name}")
    return {
        "content": message.content or None,
        "embeds": message.embeds,
        "allowed_mentions": _mentions(message),
    }


def _mentions(message: Message) -> discord.AllowedMentions:
    users = [discord.Object(person) for person in message.pings]
    return discord.AllowedMentions(users=users, everyone=False, roles=False, replied_user=False)


def _leave_out(embed: discord.Embed, why: str) -> None:
    """Say why there is no picture, after whatever the footer says already, such as who is awaited."""
    said = (embed.footer.text or "").removesuffix(why).strip()
    embed.set_image(url=None).set_footer(text=f"{said}\n{why}".strip())


async def _illustrate(embed: discord.Embed, picture: Picture) -> discord.File:
    drawing = asyncio.get_running_loop().run_in_executor(_drawing_thread, picture.draw)
    _waiting.add(drawing)
    drawing.add_done_callback(_waiting.discard)
    png = await drawing
    embed.set_image(url=f"attachment://{picture.name}")
    if picture.key:
        embed.set_footer(text=clip(picture.key, 1000))
    return discord.File(io.BytesIO(png), picture.name, description=clip(picture.alt, 1024))
