"""Keep a request while its maker decides whether to confirm it."""

from typing import TypeVar

from bot.client import Interaction
from bot.narration.message import Message
from bot.store import pending
from bot.store.connection.database import Write
from cogs.common.controls import control
from cogs.common.replies import acknowledge_in_place, rewrite
from rules.refusal import Refusal

_SECONDS_TO_CONFIRM = 15 * 60
_SPENT = "That has been done already, or it waited too long. Give the command again."

T = TypeVar("T")


async def hold(interaction: Interaction, kind: str, body: object) -> None:
    """Store `body` under the interaction's id, so that a Confirm button can fetch it with `held`."""
    await pending.put(
        interaction.client.database,
        interaction.id,
        kind,
        body,
        user_id=interaction.user.id,
        guild_id=interaction.guild_id,
        seconds=_SECONDS_TO_CONFIRM,
    )


async def held(interaction: Interaction, key: str, kind: str, shape: type[T]) -> tuple[T, Write]:
    """Acknowledge a Confirm button, and return what it was for, with the write that uses it up."""
    await acknowledge_in_place(interaction)
    body = await pending.get(interaction.client.database, int(key), kind, shape)
    if body is None:
        raise Refusal(_SPENT)
    return body, pending.spend(int(key), Refusal(_SPENT))


@control("never-mind")
async def cancel(interaction: Interaction, key: str) -> None:
    await acknowledge_in_place(interaction)
    await interaction.client.database.write(pending.spend(int(key), Refusal(_SPENT)))
    await rewrite(interaction, Message("Cancelled. Nothing was changed."))
