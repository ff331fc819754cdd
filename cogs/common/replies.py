"""Answer a command or a control with a `Message` from narration."""

from typing import Any

import discord

from bot.client import Interaction
from bot.encounters.manager import AlreadyDone
from bot.messaging import interaction_protocol
from bot.messaging.discord_errors import Code, has_code
from bot.messaging.interaction_protocol import Coming
from bot.messaging.traffic import traffic_of
from bot.narration.message import Message

_MOST_BYTES_IN_A_RESPONSE = 256 * 1024  # A larger upload might outlast the three seconds that Discord allows.


async def acknowledge(interaction: Interaction, *, private: bool = True) -> None:
    """Promise a reply, before anything that can wait. That costs a call only if the reply takes a second."""
    await _promise(interaction, Coming.PRIVATE if private else Coming.PUBLIC)


async def acknowledge_in_place(interaction: Interaction) -> None:
    """Do as `acknowledge` does, for a control that will `rewrite` its own message."""
    await _promise(interaction, Coming.REWRITE)


async def _promise(interaction: Interaction, coming: Coming) -> None:
    if interaction.response.is_done() or interaction_protocol.promised(interaction):
        return
    if not traffic_of(interaction.client).take_up(interaction.id):
        raise AlreadyDone
    await interaction_protocol.promise(interaction, coming)


async def reply(interaction: Interaction, message: Message, *, private: bool = True) -> None:
    """Answer an interaction, whether or not it has been acknowledged."""
    if sum(len(file.content) for file in message.attachments) > _MOST_BYTES_IN_A_RESPONSE:
        await interaction_protocol.defer(interaction)
    await interaction_protocol.send(
        interaction, private=private, **await interaction.client.channels.prepare(message)
    )


async def rewrite(interaction: Interaction, message: Message) -> None:
    """Replace the message that a button or list is on. After `acknowledge`, send a new one instead.

    If that message is deleted, or its thread is archived, the user gets the new one privately.
    """
    if (coming := interaction_protocol.promised(interaction)) in (Coming.PRIVATE, Coming.PUBLIC):
        await reply(interaction, message, private=coming is Coming.PRIVATE)
        return
    arguments: dict[str, Any] = {"view": None} | await interaction.client.channels.prepare(message)
    arguments["attachments"] = arguments.pop("files", [])
    try:
        await interaction_protocol.edit(interaction, **arguments)
    except discord.HTTPException as refusal:
        if not has_code(refusal, Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
            raise
        await reply(interaction, message)
