"""What `/campaign setup` and its panel's controls share."""

from bot.client import Interaction
from bot.messaging.permissions import lacking
from bot.narration.campaign.panel import panel, timer_warning
from bot.narration.message import Message
from cogs.common.context import channel_and_parents, server_of
from rules.refusal import Refusal


async def panel_of(interaction: Interaction, campaign_id: int, news: str = "") -> Message:
    """Return a campaign's panel as it now stands, under a line of `news`."""
    server = await server_of(interaction)
    campaign, here = server.campaign(campaign_id), server.at(channel_and_parents(interaction))
    hours = await interaction.client.campaigns.hours(campaign)
    message = panel(server, campaign, here, hours, manages=interaction.permissions.manage_guild)
    missing = lacking(interaction) if campaign.customs.turn_seconds and campaign.id == here.id else ""
    message.content = "\n".join(filter(None, [news, missing and timer_warning(missing)]))
    return message


def require_manager(interaction: Interaction, deed: str = "change which campaign a channel plays in") -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal(f"Only someone with Manage Server can {deed}. Ask them.")
