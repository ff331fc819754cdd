"""`/campaign`: a group's game on a server."""

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.narration.message import Message
from cogs.common.errors import guarded
from cogs.common.options import Choices, Text, choices
from cogs.common.replies import acknowledge, reply
from cogs.common.whereabouts import campaign_of, place_of
from rules import names
from rules.refusal import Refusal
from rules.registry import SYSTEMS

_GAMES = {key: system.name for key, system in SYSTEMS.items()}


async def offered_systems(interaction: Interaction, typed: str) -> Choices:
    return choices(typed, _GAMES)


@app_commands.guild_only()
@app_commands.guild_install()
class Campaign(commands.GroupCog, name="campaign", description="Set up this channel's game"):
    @app_commands.command()
    @app_commands.describe(system="The game that this channel plays from now on")
    @app_commands.autocomplete(system=offered_systems)
    @guarded
    async def setup(self, interaction: Interaction, system: Text | None = None) -> None:
        """See and change the campaign's settings."""
        await acknowledge(interaction)
        campaign = await campaign_of(interaction)
        if not interaction.permissions.manage_guild:
            raise Refusal("Only someone with Manage Server can do that. Ask them.")
        if system:
            game, channel_id = SYSTEMS[names.pick(system, _GAMES, "game")], place_of(interaction).channel_id
            await interaction.client.campaigns.play(campaign.guild_id, channel_id, game, interaction.id)
        await reply(
            interaction, Message(f"This channel plays {(await campaign_of(interaction)).system.name}.")
        )


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Campaign())
