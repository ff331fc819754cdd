"""Discord's protocol for answering an interaction: which call to make, given what has been sent so far.

An answer that is ready in time is the interaction's own response, and takes one call. One that is not
gets a deferral first. Cogs answer through `cogs.common.replies`, which builds a `Message` and calls these.
"""

import asyncio
import logging
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import discord

from bot.messaging.discord_errors import SEND_FAILURES
from bot.messaging.traffic import traffic_of

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Any]

SECONDS_BEFORE_DEFERRING = 1.0  # Discord allows three, the way here and back included.


class Coming(Enum):
    """The kind of answer that a deferral promises."""

    PRIVATE = auto()
    PUBLIC = auto()
    REWRITE = auto()


@dataclass(slots=True)
class _Progress:
    """How far an interaction has been answered. A `placeholder` is an unfilled "thinking" message."""

    coming: Coming | None = None
    placeholder: Coming | None = None
    response_id: int | None = None
    deadline: asyncio.TimerHandle | None = None
    deferring: asyncio.Task[None] | None = None
    responding: asyncio.Lock = field(default_factory=asyncio.Lock)


def _progress(interaction: Interaction) -> _Progress:
    if _Progress not in interaction.extras:
        interaction.extras[_Progress] = _Progress()
    progress: _Progress = interaction.extras[_Progress]
    return progress


def promised(interaction: Interaction) -> Coming | None:
    return _progress(interaction).coming


def response_id(interaction: Interaction) -> int | None:
    """Return the id of the message that `respond` sent, if Discord's answer arrived."""
    return _progress(interaction).response_id


async def promise(interaction: Interaction, coming: Coming) -> None:
    """See that the interaction is deferred if it is still unanswered in a second. End with `finish`."""
    progress = _progress(interaction)
    progress.coming = coming
    if (discord.utils.utcnow() - interaction.created_at).total_seconds() > SECONDS_BEFORE_DEFERRING:
        # It may be too late already, and then this raises before anything has been changed.
        await defer(interaction)
        return

    def fall_due() -> None:
        progress.deferring = asyncio.create_task(_defer_or_log(interaction), name="deferral")

    progress.deadline = asyncio.get_running_loop().call_later(SECONDS_BEFORE_DEFERRING, fall_due)


def finish(interaction: Interaction) -> None:
    """Call off a deferral that is not yet due."""
    if _Progress in interaction.extras and (deadline := _progress(interaction).deadline):
        deadline.cancel()


async def defer(interaction: Interaction, *, private: bool | None = None) -> None:
    """Tell Discord now that an answer is coming, unless it has had a response.

    By default the answer is of the kind that was promised.
    """
    progress = _progress(interaction)
    if private is not None:
        progress.coming = Coming.PRIVATE if private else Coming.PUBLIC
    async with progress.responding:
        if interaction.response.is_done():
            return
        if progress.coming is Coming.REWRITE:
            await interaction.response.defer()
        else:
            coming = progress.coming or Coming.PRIVATE
            await interaction.response.defer(ephemeral=coming is Coming.PRIVATE, thinking=True)
            progress.placeholder = coming


async def _defer_or_log(interaction: Interaction) -> None:
    try:
        await defer(interaction)
    except SEND_FAILURES as failure:
        log.warning("Could not defer interaction %d: %s", interaction.id, failure)


async def respond(interaction: Interaction, *, private: bool, **arguments: Any) -> bool:
    """Send a message as the interaction's own response, or return False if it has had one."""
    async with _progress(interaction).responding:
        if interaction.response.is_done():
            return False
        sent = await interaction.response.send_message(**arguments, ephemeral=private)
        _progress(interaction).response_id = sent.message_id
        return True


async def send(interaction: Interaction, *, private: bool, **arguments: Any) -> None:
    """Send a new message in answer, whether or not the interaction has been acknowledged."""
    if await respond(interaction, private=private, **arguments):
        return
    placeholder = _progress(interaction).placeholder
    if placeholder is None:
        await follow_up(interaction, private=private, **arguments)
    elif private == (placeholder is Coming.PRIVATE):
        await edit(interaction, attachments=arguments.pop("files", []), **arguments)
    else:
        # A follow-up would fill the placeholder, and be as public as that is, whatever it asked for.
        await edit(interaction, content="…")
        await follow_up(interaction, private=private, **arguments)
        await interaction.delete_original_response()


async def follow_up(interaction: Interaction, *, private: bool, **arguments: Any) -> discord.WebhookMessage:
    """Send a message after the response. Past the channel's limit on these, discord.py waits."""
    traffic_of(interaction.client).count_follow_up(interaction.channel_id or 0)
    sent: discord.WebhookMessage = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
    return sent


async def edit(interaction: Interaction, **arguments: Any) -> None:
    """Change the message that a control is on, or else the placeholder."""
    progress = _progress(interaction)
    async with progress.responding:
        if not interaction.response.is_done():
            await interaction.response.edit_message(**arguments)
            return
    await interaction.edit_original_response(**arguments)
    progress.placeholder = None
