"""What a release offered and the cogs no longer use. `data/released.toml` leads here."""

import re
from typing import Any, Self

import discord

from cogs.common.controls import dispatch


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
