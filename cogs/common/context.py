"""Where an interaction comes from, and from whom."""

import discord

from bot.client import Interaction
from bot.messaging.permissions import is_guest
from bot.model.campaign import Campaign, Server
from bot.model.encounter import Caller, Place
from rules.refusal import Refusal


def place_of(interaction: Interaction) -> Place:
    return Place(interaction.guild_id, interaction.channel_id or 0)


def has_campaign(interaction: Interaction) -> bool:
    """Return whether this is a server that Lanista is on, and not a DM or a user's own install."""
    return interaction.guild_id is not None and not is_guest(interaction)


def channel_and_parents(interaction: Interaction) -> list[int]:
    """Return the ids of the channel, its parent and its category, the innermost first."""
    channel: object = interaction.channel
    ids = [interaction.channel_id]
    if isinstance(channel, discord.Thread):
        ids.append(channel.parent_id)
        channel = channel.parent
    ids.append(getattr(channel, "category_id", None))
    return [key for key in ids if key]


async def server_of(interaction: Interaction) -> Server:
    if interaction.guild_id is None or not has_campaign(interaction):
        raise Refusal("That needs a server that Lanista has been added to. /fight and /roll work anywhere.")
    return await interaction.client.campaigns.server(interaction.guild_id)


async def campaign_of(interaction: Interaction) -> Campaign:
    """Return the channel's campaign: its own, its parent's, its category's or the server's."""
    return (await server_of(interaction)).at(channel_and_parents(interaction))


def is_gm_of(interaction: Interaction, campaign: Campaign) -> bool:
    """Return whether this person has the campaign's GM role, or Manage Server."""
    user, role = interaction.user, campaign.gm_role
    # discord.py's public ways to a member's roles look them up in the cache, which has none for a server
    # without the bot user. `_roles` holds the ids that came with the interaction.
    has_role = isinstance(user, discord.Member) and role in user._roles
    return has_role or interaction.permissions.manage_guild


async def caller_of(interaction: Interaction) -> Caller:
    is_gm = has_campaign(interaction) and is_gm_of(interaction, await campaign_of(interaction))
    return Caller(interaction.user.id, is_gm)


async def campaign_as_gm(interaction: Interaction, campaign_id: int | None = None) -> Campaign:
    """Return one of this server's campaigns, by default the channel's, or refuse anyone but its GM."""
    server = await server_of(interaction)
    campaign = (
        server.at(channel_and_parents(interaction)) if campaign_id is None else server.campaign(campaign_id)
    )
    if not is_gm_of(interaction, campaign):
        raise Refusal(
            f"Only a GM of {campaign.name} can do that: someone with its GM role or Manage Server. Ask them."
        )
    return campaign
