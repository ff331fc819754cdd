"""Buttons and lists that carry all they need in their ids, and so outlive a restart."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, TypeVar

import discord

from bot.client import Interaction
from bot.narration.message import Button, Menu
from bot.narration.text import clip
from cogs.common.errors import guarded
from rules.refusal import Refusal

_SEPARATOR = "|"

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_handlers: dict[str, Callable[..., Awaitable[None]]] = {}


def control(action: str) -> Callable[[Handler], Handler]:
    """Make a function the handler of the buttons or lists with this `action`.

    It is called with the interaction and the control's arguments, as text. Posted messages keep
    their ids for ever, so a released handler must go on taking the arguments that it took then.
    """

    def register(handler: Handler) -> Handler:
        _handlers[action] = handler
        return handler

    return register


@guarded
async def _dispatch(interaction: Interaction, action: str, arguments: list[str]) -> None:
    if action not in _handlers:
        raise Refusal("I do not know that button. Use the command instead.")
    await _handlers[action](interaction, *arguments)


def _arguments(match: re.Match[str]) -> list[str]:
    return match["arguments"].split(_SEPARATOR) if match["arguments"] else []


class Press(
    discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"(?P<action>[a-z-]+):(?P<arguments>.*)"
):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        match = self.template.fullmatch(self.custom_id)
        assert match
        await _dispatch(interaction, match["action"], _arguments(match))


class Choose(
    discord.ui.DynamicItem[discord.ui.Select[Any]], template=r"(?P<action>[a-z-]+)=(?P<arguments>.*)"
):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        match = self.template.fullmatch(self.custom_id)
        assert match
        await _dispatch(interaction, match["action"], [*_arguments(match), *interaction.data["values"]])


def build_view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in controls:
        arguments = _SEPARATOR.join(map(str, item.arguments))
        if isinstance(item, Button):
            label, custom_id = clip(item.label, 80), f"{item.action}:{arguments}"
            view.add_item(Press(discord.ui.Button(label=label, style=item.style, custom_id=custom_id)))
        else:
            custom_id, options = f"{item.action}={arguments}", list(item.options)
            view.add_item(
                Choose(discord.ui.Select(custom_id=custom_id, options=options, placeholder=item.placeholder))
            )
    # Clicks find their handlers by id. Stopped, the view is not kept in memory to wait for them.
    view.stop()
    return view
