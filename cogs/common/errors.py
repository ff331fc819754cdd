"""The one error handler, for commands and buttons alike."""

import functools
import logging
import secrets
from collections.abc import Callable, Coroutine
from typing import Any, ParamSpec

import discord

from bot.client import Interaction
from bot.encounters import AlreadyDone
from bot.narration.text import CONTENT_LIMIT, clip, plain
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10062, 40060

P = ParamSpec("P")


def guarded(callback: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, Coroutine[Any, Any, None]]:
    """Make a callback answer its interaction privately if it is refused or fails."""

    @functools.wraps(callback)
    async def guard(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            await callback(*args, **kwargs)
        except Exception as error:
            await report(next(arg for arg in args if isinstance(arg, discord.Interaction)), error)

    return guard


async def report(interaction: Interaction, error: Exception) -> None:
    code = error.code if isinstance(error, discord.HTTPException) else None
    if isinstance(error, AlreadyDone) or code in (_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED):
        log.info("Dropped interaction %d, which was repeated or came too late", interaction.id)
        return
    if isinstance(error, Refusal):
        text = clip(plain(str(error)), CONTENT_LIMIT)
    else:
        reference = secrets.token_hex(4)
        log.error("Error %s in interaction %d", reference, interaction.id, exc_info=error)
        text = (
            "Something went wrong on my side. Check /encounter status and try again. "
            f"If it keeps happening, give whoever runs me this id: `{reference}`"
        )
    try:
        send = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        await send(text, ephemeral=True)
    except discord.HTTPException as failure:
        log.warning("Could not answer interaction %d: %s", interaction.id, failure)
