"""The Advance button on a sheet, and the panel that it opens."""

from functools import partial

from msgspec.structs import replace

from bot.characters import advancing, drafts
from bot.characters.drafts import Advancement
from bot.client import Interaction, Lanista
from bot.narration.character import sheet_changes
from bot.narration.character.advancing import panel
from cogs.common.characters.lasting import clock_moved
from cogs.common.controls import control
from cogs.common.replies import reply, rewrite
from cogs.common.sheets import campaign_request, campaign_request_in_place


@control("advance")
async def open_the_panel(interaction: Interaction, character_id: str = "") -> None:
    """Open the panel of a sheet's character. The button under a fight names none, and means one's own."""
    client = interaction.client
    async with campaign_request(interaction) as (request, campaign):
        if character_id:
            character = await client.characters.by_id(campaign, request.caller, int(character_id))
        else:
            character = await client.characters.find(campaign, request.caller, None)
        only = advancing.obvious(character)
        draft = Advancement(**drafts.common_fields(request, campaign), character_id=character.id, what=only)
        await draft.save(client.database, campaign)
        await reply(interaction, panel(character, draft, reader=request.caller))


@control("advance-page")
@control("advance-what")
async def choose(interaction: Interaction, key: str, page: str, what: str = "") -> None:
    await _amend(interaction, key, page, what=what)


@control("advance-how")
async def choose_how(interaction: Interaction, key: str, page: str, *how: str) -> None:
    await _amend(interaction, key, page, how=how)


@control("advance-confirm")
async def confirm(interaction: Interaction, key: str, shown: str = "") -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        draft = await Advancement.load(client.database, key, campaign, request.caller.user_id)
        character = await client.characters.by_id(campaign, request.caller, draft.character_id)
        change = partial(advancing.confirmed, draft=draft, caller=request.caller, shown=shown)
        hours = advancing.hours_for(character, draft)
        before = await client.campaigns.hours(campaign)
        also = [draft.spending(), *await client.campaigns.training(campaign, character.id, hours)]
        played = await client.characters.apply(request, campaign, [character], change, also=also)
        now, ended = await clock_moved(interaction, request, campaign) if hours else (before, [])
        passed = sheet_changes.time_spent(hours, before, now) if hours else ""
        await rewrite(interaction, sheet_changes.advanced(character, played, request.caller))
        for message in sheet_changes.public(played + ended, passed):
            await reply(interaction, message, private=False)


async def _amend(interaction: Interaction, key: str, page: str, **changes: object) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        draft = replace(
            await Advancement.load(client.database, key, campaign, request.caller.user_id), **changes
        )
        character = await client.characters.by_id(campaign, request.caller, draft.character_id)
        await draft.save(client.database, campaign)
        await rewrite(interaction, panel(character, draft, int(page), request.caller))


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
