"""Hand a pressed button, or a choice from a list, to the handler that its id names."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord

from bot.client import Interaction
from bot.messaging.controls import SEPARATOR
from cogs.common.errors import guarded
from rules.refusal import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_handlers: dict[str, Callable[..., Awaitable[None]]] = {}
_OUR_ID = re.compile(r"[a-z-]+[:=]")


def control(action: str) -> Callable[[Handler], Handler]:
    """Make a function the handler of the buttons, lists or forms with this `action`.

    It is called with the interaction and the control's arguments, as text. Posted messages keep
    their ids for ever, so a released handler must go on taking the arguments that it took then.
    """

    def register(handler: Handler) -> Handler:
        _handlers[action] = handler
        return handler

    return register


@guarded
async def dispatch(interaction: Interaction, values: Sequence[str] = ()) -> None:
    """Call the handler of the control that was used, with its arguments and then the `values` given."""
    data: Any = interaction.data
    action, arguments = re.split("[:=]", data["custom_id"], maxsplit=1)
    if action not in _handlers:
        raise Refusal("I do not know that button. Use the command instead.")
    await _handlers[action](interaction, *(arguments.split(SEPARATOR) if arguments else ()), *values)


async def receive_control(interaction: Interaction) -> None:
    """Dispatch a press or a choice. discord.py's dynamic items would first rebuild the message's view."""
    if interaction.type is discord.InteractionType.component and interaction.message:
        data: Any = interaction.data
        if _OUR_ID.match(data["custom_id"]) and _has_control(interaction.message, data["custom_id"]):
            await dispatch(interaction, data.get("values", ()))


def _has_control(message: discord.Message, custom_id: str) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any(item.custom_id == custom_id for row in rows for item in row.children)
