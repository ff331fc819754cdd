"""The one error handler, for commands and buttons alike."""

import functools
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, ParamSpec

import aiohttp
import discord
from discord import app_commands

from bot.client import Interaction
from bot.encounters.manager import AlreadyDone
from bot.messaging import fallback, interaction_protocol, permissions
from bot.messaging.building import prepare
from bot.messaging.discord_errors import SEND_FAILURES, Code, has_code, is_blocked, is_passing
from bot.model.encounter import PUBLIC_READER
from bot.narration.message import Message
from bot.narration.text import CONTENT_LIMIT, clip, plain
from bot.runtime.outages import Unavailable
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_OUT_OF_DATE = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)

P = ParamSpec("P")


def guarded(callback: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, Coroutine[Any, Any, None]]:
    """Make a callback answer its interaction privately if it is refused or fails.

    Afterwards the event `answered` is dispatched, with the interaction and a word for how it went.
    """

    @functools.wraps(callback)
    async def guard(*args: P.args, **kwargs: P.kwargs) -> None:
        interaction: Interaction = next(arg for arg in args if isinstance(arg, discord.Interaction))
        bot = interaction.client
        with bot.shutdown_gate.entered():
            try:
                bot.shutdown_gate.require_open()
                await callback(*args, **kwargs)
            except Exception as error:
                await report(interaction, error)
            else:
                bot.dispatch("answered", interaction, "done")
            finally:
                interaction_protocol.finish(interaction)
            if interaction.channel_id in bot.channels.barred:
                await _explain_silence(interaction)

    return guard


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, AlreadyDone) or has_code(error, Code.UNKNOWN_INTERACTION, Code.ALREADY_ACKNOWLEDGED):
        log.info("Dropped interaction %d, which was repeated or came too late", interaction.id)
        outcome = "dropped"
    else:
        await _tell(interaction, Message(_explanation(interaction, error)))
        outcome = "refused" if isinstance(error, Refusal) else "failed"
    interaction.client.dispatch("answered", interaction, outcome)


def _explanation(interaction: Interaction, error: Exception) -> str:
    """Return what to tell the user, and log what whoever runs the bot should know."""
    if isinstance(error, Refusal):
        return clip(plain(str(error)), CONTENT_LIMIT)
    if isinstance(error, Unavailable):
        log.error("Interaction %d was not carried out. %s", interaction.id, error)
        return (
            f"My database is {error.state}, so I could not do that. Everything from before is safe. "
            "Try again in a minute, and tell whoever runs me if it lasts."
        )
    if is_blocked(error):
        return "This server’s AutoMod blocked my answer. A moderator can allow the word in its settings."
    if isinstance(error, discord.Forbidden) and (lacking := permissions.lacking(interaction)):
        return f"I need **{lacking}** here to do that. Ask someone who manages this channel."
    if isinstance(error, _OUT_OF_DATE):
        log.warning("Interaction %d used an old command: %s", interaction.id, error)
        return "That command has changed. Restart your Discord app, and try again."
    if isinstance(error, discord.HTTPException | aiohttp.ClientError) and is_passing(error):
        log.warning("Discord failed during interaction %d: %s", interaction.id, error)
        return "Discord lost my answer. Check whether that went through before you try it again."
    reference = secrets.token_hex(4)
    log.error("Error %s in interaction %d", reference, interaction.id, exc_info=error)
    return (
        "Something went wrong on my side. Check /encounter status and try again. "
        f"If it keeps happening, give whoever runs me this id: `{reference}`"
    )


async def _explain_silence(interaction: Interaction) -> None:
    """Tell the next person to use the bot here that a round was not posted, and give them its buttons."""
    answered = interaction.response.type not in (None, discord.InteractionResponseType.modal)
    if not answered or permissions.is_guest(interaction):
        return
    interaction.client.channels.barred.discard(interaction.channel_id or 0)
    cause = _why_barred(interaction)
    message = Message(f"I could not post a round, because {cause}. /encounter status shows how things stand.")
    with suppress(Refusal, Unavailable):
        if encounter := await interaction.client.encounters.store.live_in(interaction.channel_id or 0):
            message.controls += fallback.buttons_of(encounter.known_to(PUBLIC_READER))
    await _tell(interaction, message)


def _why_barred(interaction: Interaction) -> str:
    if lacking := permissions.lacking(interaction):
        return f"I need **{lacking}** here"
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
        return "I am not in this private thread. @mention me here to add me"
    return "the channel was closed to me"


async def _tell(interaction: Interaction, message: Message) -> None:
    try:
        await interaction_protocol.send(interaction, private=True, **await prepare(message))
    except SEND_FAILURES as failure:
        log.warning("Could not answer interaction %d: %s", interaction.id, failure)
