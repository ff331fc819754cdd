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
    """Make a function the handler of the buttons, lists or forms with this `action`.

    It is called with the interaction and the control's arguments, as text. Posted messages keep
    their ids for ever, so a released handler must go on taking the arguments that it took then.
    """

    def register(handler: Handler) -> Handler:
        _handlers[action] = handler
        return handler

    return register


def custom_id(action: str, mark: str, arguments: Sequence[object]) -> str:
    """Return "action:a|b". The `mark` of a list is "=", which tells discord.py the two kinds apart."""
    return f"{action}{mark}{_SEPARATOR.join(map(str, arguments))}"


@guarded
async def dispatch(interaction: Interaction, values: Sequence[str] = ()) -> None:
    """Call the handler of the control that was used, with its arguments and then the `values` given."""
    data: Any = interaction.data
    action, arguments = re.split("[:=]", data["custom_id"], maxsplit=1)
    if action not in _handlers:
        raise Refusal("I do not know that button. Use the command instead.")
    await _handlers[action](interaction, *(arguments.split(_SEPARATOR) if arguments else ()), *values)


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


def build_view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in controls:
        view.add_item(Press(_button(item)) if isinstance(item, Button) else Choose(_list(item)))
    # Clicks find their handlers by id. Stopped, the view is not kept in memory to wait for them.
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Button[Any]:
    name = custom_id(button.action, ":", button.arguments)
    return discord.ui.Button(label=clip(button.label, 80), style=button.style, custom_id=name)


def _list(menu: Menu) -> discord.ui.Item[Any]:
    shape: dict[str, Any] = {
        "custom_id": custom_id(menu.action, "=", menu.arguments),
        "placeholder": menu.placeholder,
        "min_values": menu.least,
        "max_values": menu.most,
    }
    if menu.kind == "options":
        return discord.ui.Select(options=list(menu.options), **shape)
    picker = discord.ui.RoleSelect if menu.kind == "role" else discord.ui.ChannelSelect
    return picker(default_values=[*map(discord.Object, menu.chosen)], **shape)
