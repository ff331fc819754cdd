"""Answer a command or a control with a `Message` from narration."""

from typing import Any

import discord

from bot.client import Interaction
from bot.messaging import interaction_protocol
from bot.messaging.building import prepare
from bot.messaging.discord_errors import Code, has_code
from bot.narration.message import Message


async def acknowledge(interaction: Interaction, *, private: bool = True) -> None:
    """Tell Discord that a reply is coming. Do this before anything that can wait."""
    if not interaction.response.is_done():
        await interaction_protocol.defer(interaction, private=private)


async def reply(interaction: Interaction, message: Message, *, private: bool = True) -> None:
    """Answer an interaction, whether or not it has been acknowledged."""
    await interaction_protocol.send(interaction, private=private, **await prepare(message))


async def rewrite(interaction: Interaction, message: Message) -> None:
    """Replace the message that a button or list is on. The interaction may have been deferred plainly.

    If that message is deleted, or its thread is archived, the user gets the new one privately.
    """
    arguments: dict[str, Any] = {"view": None} | await prepare(message)
    arguments["attachments"] = arguments.pop("files", [])
    try:
        await interaction_protocol.edit(interaction, **arguments)
    except discord.HTTPException as refusal:
        if not has_code(refusal, Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
            raise
        await reply(interaction, message)
