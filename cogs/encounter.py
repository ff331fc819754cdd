"""`/encounter`: the fight as a whole."""

from discord import app_commands
from discord.ext import commands

from bot import plans
from bot.client import Interaction, Lanista
from bot.narration.board import board
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.play import look, submit
from cogs.common.replies import reply, rewrite
from rules.intents import End


class Encounter(commands.GroupCog, name="encounter", description="Run the fight in this channel"):
    @app_commands.command()
    @guarded
    async def status(self, interaction: Interaction) -> None:
        """See how the fight stands."""
        await reply(interaction, board(*await look(interaction)))

    @app_commands.command()
    @guarded
    async def end(self, interaction: Interaction) -> None:
        """End the fight, for good."""
        await submit(interaction, plans.as_gm(End()))


@control("status")
async def turn_page(interaction: Interaction, view: str, page: str) -> None:
    await interaction.response.defer()
    await rewrite(interaction, board(*await look(interaction), int(page)))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Encounter())
