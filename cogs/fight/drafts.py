"""Preparing encounters: what `/encounter prepare`, `save`, `list`, `delete` and `start from:` do."""

import asyncio

from bot.campaigns.drafts.manager import NONE_OPEN, NONE_YET
from bot.client import Interaction, Lanista
from bot.encounters.manager import Opening
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.narration.fight import drafts as told
from bot.narration.message import Message
from cogs.common import play
from cogs.common.confirmation import held, hold
from cogs.common.context import caller_of, campaign_as_gm
from cogs.common.controls import control
from cogs.common.fights.drafts import drafting
from cogs.common.options import in_campaign
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from rules.refusal import Refusal

_DELETION = "draft-deletion"


@in_campaign
async def offered_drafts(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    drafts = await interaction.client.drafts.all_in(campaign) if caller.is_gm else []
    return {draft.body.name: draft.body.name for draft in drafts}


async def prepare(interaction: Interaction, name: str, ground: str | None) -> None:
    await acknowledge(interaction)
    campaign, gm = await campaign_as_gm(interaction), await caller_of(interaction)
    stage = await interaction.client.drafts.open(campaign, gm, name, ground)
    await reply(interaction, await asyncio.to_thread(told.card, stage, gm))


@control("draft-save")
async def save(interaction: Interaction) -> None:
    await acknowledge(interaction)
    campaign = await campaign_as_gm(interaction)
    draft = await interaction.client.drafts.close(campaign, await caller_of(interaction))
    if draft is None:
        raise Refusal(NONE_OPEN)
    await reply(interaction, told.saved(draft.body))


@control("draft-odds")
async def odds_button(interaction: Interaction) -> None:
    if (work := await drafting(interaction)) is None:
        raise Refusal(NONE_OPEN)
    await reply(interaction, await work.odds())


async def listing(interaction: Interaction, page: int = 0) -> Message:
    bot, campaign = interaction.client, await campaign_as_gm(interaction)
    drafts = [draft.body for draft in await bot.drafts.all_in(campaign)]
    if not drafts:
        return Message(NONE_YET)
    own = await bot.drafts.open_for(campaign, await caller_of(interaction))
    return told.listing(drafts, await bot.maps.names(campaign), own.body if own else None, page)


@control("draft-list")
async def turn_page(interaction: Interaction, page: str) -> None:
    await acknowledge_in_place(interaction)
    await rewrite(interaction, await listing(interaction, int(page)))


async def ask_to_delete(interaction: Interaction, name: str) -> None:
    await acknowledge(interaction)
    draft = await interaction.client.drafts.find(await campaign_as_gm(interaction), name)
    await hold(interaction, _DELETION, draft.id)
    await reply(interaction, told.delete_question(draft.body, interaction.id))


@control("draft-delete")
async def delete(interaction: Interaction, key: str) -> None:
    draft_id, spending = await held(interaction, key, _DELETION, str)
    drafts, campaign = interaction.client.drafts, await campaign_as_gm(interaction)
    draft = await drafts.get(campaign, draft_id)
    if draft is None:
        raise Refusal("That encounter has been deleted already.")
    await drafts.delete(campaign, draft, spending)
    await rewrite(interaction, told.deleted(draft.body))


async def start(interaction: Interaction, opening: Opening, prepared: str | None) -> None:
    """Open an encounter, with the map and fighters of a `prepared` one if that is named.

    A draft that the GM has open is closed, or it would take the commands that are meant for the fight.
    """
    drafts, stage = interaction.client.drafts, None
    if prepared:
        campaign = await campaign_as_gm(interaction)
        stage = await drafts.for_play(campaign, await drafts.find(campaign, prepared), opening)
    work = await drafting(interaction)
    await play.start(interaction, stage.opening if stage else opening)
    closed = await drafts.close(work.campaign, work.gm) if work else None
    if note := told.after_start(stage, closed.body if closed else None):
        await reply(interaction, note)


async def setup(bot: Lanista) -> None:
    """Importing this module has registered its controls."""
