"""Hand a pressed button, or a choice from a list, to the handler that its id names."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, TypeVar

import discord

from bot.client import Interaction
from bot.messaging.controls import SEPARATOR
from cogs.common.errors import guarded
from rules.refusal import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_handlers: dict[str, Callable[..., Awaitable[None]]] = {}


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


class Press(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"[a-z-]+:.*"):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        await dispatch(interaction)


class Choose(discord.ui.DynamicItem[Any], template=r"[a-z-]+=.*"):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        await dispatch(interaction, interaction.data["values"])
