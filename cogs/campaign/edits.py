"""The buttons and the list of the panel that `/campaign edits` opens."""

import msgspec

from bot.campaigns import campaign_changes
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign, SheetEdits
from bot.model.edit import WaitingEdit
from bot.model.encounter import Caller
from bot.narration.character import edits
from bot.store.shelves import Line
from cogs.common.characters.edits import edits_panel
from cogs.common.context import campaign_as_gm
from cogs.common.controls import control
from cogs.common.replies import acknowledge_in_place, reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place


@control("edits-open")
async def open_panel(interaction: Interaction) -> None:
    async with campaign_request(interaction) as (request, campaign):
        await reply(interaction, await edits_panel(interaction, campaign, request.caller))


@control("edits")
async def show_waiting(interaction: Interaction, place: str = "0") -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        await rewrite(interaction, await edits_panel(interaction, campaign, request.caller, int(place)))


@control("edits-log")
async def show_log(interaction: Interaction, page: str) -> None:
    manager = interaction.client.edits
    async with campaign_request_in_place(interaction) as (request, campaign):
        reader = request.caller
        lines, waiting = await manager.log(campaign, reader), await manager.waiting(campaign, reader)
        await rewrite(interaction, edits.log(campaign, reader, lines, int(page), len(waiting)))


@control("edit-approve")
async def approve(interaction: Interaction, key: str, place: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        line = await interaction.client.edits.approve(request, campaign, key)
        await _give_verdict(interaction, campaign, request.caller, line, int(place), "approved")


@control("edit-refuse")
async def refuse(interaction: Interaction, key: str, place: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        line = await interaction.client.edits.refuse(campaign, request.caller, key)
        await _give_verdict(interaction, campaign, request.caller, line, int(place), "refused")


@control("edit-withdraw")
async def withdraw(interaction: Interaction, key: str, place: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        line = await interaction.client.edits.withdraw(campaign, request.caller.user_id, key)
        news = edits.settled(line, "withdrawn")
        await rewrite(interaction, await edits_panel(interaction, campaign, request.caller, int(place), news))


@control("edits-setting")
async def change_setting(interaction: Interaction, campaign_id: str, choice: str) -> None:
    def chosen(campaign: Campaign) -> Campaign:
        setting = msgspec.convert(choice, SheetEdits)
        return campaign._replace(customs=msgspec.structs.replace(campaign.customs, sheet_edits=setting))

    await acknowledge_in_place(interaction)
    campaign = await campaign_as_gm(interaction, int(campaign_id))
    await campaign_changes.amend(interaction.client.campaigns, campaign, chosen)
    gm = Caller(interaction.user.id, is_gm=True)
    await rewrite(interaction, await edits_panel(interaction, chosen(campaign), gm))


async def _give_verdict(
    interaction: Interaction, campaign: Campaign, gm: Caller, line: Line[WaitingEdit], place: int, word: str
) -> None:
    await rewrite(interaction, await edits_panel(interaction, campaign, gm, place, edits.settled(line, word)))
    await reply(interaction, edits.verdict(line, word), private=False)


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
