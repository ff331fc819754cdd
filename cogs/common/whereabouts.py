"""Where an interaction comes from, and from whom."""

import discord

from bot.campaign import Campaign
from bot.client import Interaction
from bot.encounter import Caller, Place
from rules.refusal import Refusal


def place_of(interaction: Interaction) -> Place:
    return Place(interaction.guild_id, interaction.channel_id or 0)


def has_campaign(interaction: Interaction) -> bool:
    """Return whether this is a server that Lanista is on, and not a DM or a user's own install."""
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    return interaction.guild_id is not None and not guest


async def campaign_of(interaction: Interaction) -> Campaign:
    """Return the channel's campaign: its own, its parent's, its category's or the server's."""
    if interaction.guild_id is None or not has_campaign(interaction):
        raise Refusal("That needs a server that Lanista has been added to. /fight and /roll work anywhere.")
    channel: object = interaction.channel
    ids = [interaction.channel_id]
    if isinstance(channel, discord.Thread):
        ids.append(channel.parent_id)
        channel = channel.parent
    ids.append(getattr(channel, "category_id", None))
    return await interaction.client.campaigns.at(interaction.guild_id, [key for key in ids if key])


async def caller_of(interaction: Interaction) -> Caller:
    """Return who this is. A GM has the campaign's GM role, or Manage Server."""
    user = interaction.user
    if not has_campaign(interaction) or not isinstance(user, discord.Member):
        return Caller(user.id)
    if interaction.permissions.manage_guild:
        return Caller(user.id, is_gm=True)
    role = (await campaign_of(interaction)).gm_role
    return Caller(user.id, is_gm=role is not None and user.get_role(role) is not None)
