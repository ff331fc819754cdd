"""`/privacy`: all that is stored about the caller."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.campaign import privacy as narration
from bot.users import privacy
from cogs.common.confirmation import held, hold
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.replies import acknowledge, reply, rewrite


class Privacy(commands.GroupCog, name="privacy", description="See or delete what is stored about you"):
    @app_commands.command()
    @guarded
    async def export(self, interaction: Interaction) -> None:
        """Download all that is stored about you."""
        await acknowledge(interaction)
        client = interaction.client
        content = await privacy.export(
            client.database, client.encounters, interaction.user.id, client.adventures
        )
        await reply(
            interaction, await asyncio.to_thread(narration.exported, content, interaction.filesize_limit)
        )

    @app_commands.command()
    @guarded
    async def delete(self, interaction: Interaction) -> None:
        """Delete all that is stored about you. Asks first."""
        await acknowledge(interaction)
        await hold(interaction, "erasure", True)
        await reply(interaction, narration.deletion(interaction.id))


@control("privacy-delete")
async def confirm_deletion(interaction: Interaction, key: str) -> None:
    await held(interaction, key, "erasure", bool)
    client = interaction.client
    left = await privacy.delete(
        client.database, client.encounters, interaction.user.id, client.serves, client.adventures
    )
    await rewrite(interaction, narration.deleted(left))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Privacy())
