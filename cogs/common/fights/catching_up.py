"""The private catch-up of a player who comes back to a fight."""

import discord

from bot.client import Interaction
from bot.encounters import long_work
from bot.encounters.by_post.absences import absence_of
from bot.model.encounter import Caller, Encounter
from bot.narration.fight import board, by_post
from bot.narration.message import Message
from bot.runtime.outages import Unavailable


async def catch_up(
    interaction: Interaction, encounter: Encounter, caller: Caller, last: int
) -> list[discord.Embed]:
    """Return the embed that tells what the caller missed up to revision `last`, or nothing."""
    if interaction.message and any(embed.title == by_post.CATCH_UP for embed in interaction.message.embeds):
        return []  # They have just read it, above the button that they pressed.
    try:
        absence = await absence_of(interaction.client.encounters.store, encounter, caller, last)
    except Unavailable:
        return []  # What they did is committed, and must not seem to have failed.
    if absence is None:
        return []
    return [
        await long_work.done(
            lambda: by_post.catch_up(encounter, caller, absence), encounter, *absence.entries
        )
    ]


async def board_on_return(interaction: Interaction, encounter: Encounter, caller: Caller) -> Message:
    """Return the first page of the board, under the caller's catch-up if they need one."""
    message = await long_work.told(board.board, encounter, caller)
    message.embeds[:0] = await catch_up(interaction, encounter, caller, encounter.revision)
    return message
