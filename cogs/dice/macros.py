"""`/macro`: a person's own rolls, everywhere."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.dice import macros as wording
from bot.store import macros as store
from bot.users import macros
from cogs.common.controls import control
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite


async def offered_names(interaction: Interaction, typed: str) -> Choices:
    saved = await store.load(interaction.client.database, interaction.user.id)
    return choices(typed, {name: name for name in saved})


class Macros(commands.GroupCog, name="macro", description="Keep rolls of your own, to use anywhere."):
    @app_commands.command()
    @app_commands.describe(name="What to call it, such as sword", dice="The roll, such as 1d8+3 slashing")
    @guarded
    async def save(self, interaction: Interaction, name: Text, dice: str) -> None:
        """Save a roll under a name, for /roll and /odds."""
        await acknowledge(interaction)
        saved = await macros.save(interaction.client.database, interaction.user.id, name, dice)
        await reply(interaction, wording.saved(*saved))

    @app_commands.command()
    @app_commands.describe(name="The macro to delete")
    @app_commands.autocomplete(name=offered_names)
    @guarded
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """Delete one of your macros."""
        await acknowledge(interaction)
        deleted = await macros.delete(interaction.client.database, interaction.user.id, name)
        await reply(interaction, wording.deleted(*deleted))

    @app_commands.command(name="list")
    @guarded
    async def show(self, interaction: Interaction) -> None:
        """Show your macros."""
        await acknowledge(interaction)
        saved = await store.load(interaction.client.database, interaction.user.id)
        await reply(interaction, wording.listing(saved, 0))


@control("macros")
async def turn_page(interaction: Interaction, page: str) -> None:
    await acknowledge_in_place(interaction)
    saved = await store.load(interaction.client.database, interaction.user.id)
    await rewrite(interaction, wording.listing(saved, int(page)))


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Macros())
