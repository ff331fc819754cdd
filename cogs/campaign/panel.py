"""The buttons and lists of the panel that `/campaign setup` opens."""

from msgspec.structs import replace

from bot.campaigns import campaign_changes
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.narration.campaign.panel import NEW_CAMPAIGN, moved, naming, new_campaign_prompt
from cogs.common.context import campaign_as_gm, campaign_of, channel_and_parents
from cogs.common.controls import control
from cogs.common.forms import show_form
from cogs.common.panel import panel_of, require_manager
from cogs.common.replies import acknowledge_in_place, rewrite
from rules.refusal import Refusal
from rules.registry import SYSTEMS


@control("campaign-panel")
async def show_panel(interaction: Interaction) -> None:
    await rewrite(interaction, await panel_of(interaction, (await _open(interaction)).id))


@control("campaign-custom")
async def toggle_setting(interaction: Interaction, campaign_id: str, custom: str, on: str) -> None:
    await _change_settings(interaction, campaign_id, **{custom: on == "1"})


@control("campaign-timer")
async def set_timer(interaction: Interaction, campaign_id: str, seconds: str) -> None:
    await _change_settings(interaction, campaign_id, turn_seconds=int(seconds) or None)


@control("campaign-rename")
async def ask_name(interaction: Interaction, campaign_id: str) -> None:
    await show_form(interaction, naming(await campaign_as_gm(interaction, int(campaign_id))))


@control("campaign-name")
async def set_name(interaction: Interaction, campaign_id: str, name: str) -> None:
    campaign = await _open(interaction, campaign_id)
    await campaign_changes.rename(interaction.client.campaigns, campaign, name)
    await _refresh(interaction, campaign)


@control("campaign-role")
async def set_role(interaction: Interaction, campaign_id: str, role_id: str = "0") -> None:
    require_manager(interaction, "change the GM role")
    campaign, role = await _open(interaction, campaign_id), int(role_id) or None
    if role == campaign.guild_id:
        raise Refusal("That would make everyone a GM. Choose a role that only your GMs have.")
    await campaign_changes.amend(interaction.client.campaigns, campaign, lambda c: c._replace(gm_role=role))
    await _refresh(interaction, campaign)


@control("campaign-game")
async def set_game(interaction: Interaction, campaign_id: str, system: str) -> None:
    require_manager(interaction, "change the server's game")
    campaign = await _open(interaction, campaign_id)
    await campaign_changes.change_game(interaction.client.campaigns, campaign, SYSTEMS[system])
    await _refresh(interaction, campaign)


@control("campaign-channels")
async def set_channels(interaction: Interaction, campaign_id: str, *channel_ids: str) -> None:
    require_manager(interaction)
    campaign = await _open(interaction, campaign_id)
    await campaign_changes.take_channels(interaction.client.campaigns, campaign, [*map(int, channel_ids)])
    await _refresh(interaction, campaign)


@control("campaign-here")
async def move_channel(interaction: Interaction, campaign_id: str) -> None:
    require_manager(interaction)
    if campaign_id == NEW_CAMPAIGN:
        await rewrite(interaction, new_campaign_prompt(await _open(interaction)))
        return
    campaign, left = await _open(interaction, campaign_id), await campaign_of(interaction)
    await campaign_changes.move(interaction.client.campaigns, campaign, channel_and_parents(interaction))
    await _refresh(interaction, campaign, moved(left, campaign))


@control("campaign-new")
async def ask_game(interaction: Interaction) -> None:
    require_manager(interaction)
    await rewrite(interaction, new_campaign_prompt(await _open(interaction)))


@control("campaign-found")
async def create_campaign(interaction: Interaction, system: str) -> None:
    require_manager(interaction)
    left, here = await _open(interaction), channel_and_parents(interaction)
    await campaign_changes.create(
        interaction.client.campaigns, left.guild_id, here, SYSTEMS[system], interaction.id
    )
    campaign = await campaign_of(interaction)
    await _refresh(interaction, campaign, moved(left, campaign))


async def _open(interaction: Interaction, campaign_id: str | None = None) -> Campaign:
    await acknowledge_in_place(interaction)
    return await campaign_as_gm(interaction, int(campaign_id) if campaign_id else None)


async def _change_settings(interaction: Interaction, campaign_id: str, **changes: int | None) -> None:
    campaign = await _open(interaction, campaign_id)
    await campaign_changes.amend(
        interaction.client.campaigns, campaign, lambda c: c._replace(customs=replace(c.customs, **changes))
    )
    if "turn_seconds" in changes:
        await interaction.client.encounters.change_timer(campaign.id, changes["turn_seconds"])
        await interaction.client.adventures.change_timer(campaign.id)
    await _refresh(interaction, campaign)


async def _refresh(interaction: Interaction, campaign: Campaign, news: str = "") -> None:
    await rewrite(interaction, await panel_of(interaction, campaign.id, news))


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
