"""Buttons and lists that carry all they need in their ids, and so outlive a restart."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.narration.message import Button, Menu
from bot.narration.text import clip

SEPARATOR = "|"


def custom_id(action: str, mark: str, arguments: Sequence[object]) -> str:
    """Return "action:a|b". The `mark` of a list is "="."""
    return f"{action}{mark}{SEPARATOR.join(map(str, arguments))}"


def build_view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in controls:
        view.add_item(_button(item) if isinstance(item, Button) else _list(item))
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
