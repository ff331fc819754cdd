"""The buttons under a random table's result, with which a GM brings in its foes or its goods, once."""

import asyncio
from collections.abc import Sequence

from msgspec import Struct

from bot.client import Interaction
from bot.encounters import joining, starting
from bot.model.campaign import Campaign
from bot.model.own_foes import tables_known_to
from bot.model.party import THE_PARTY, THE_WORLD
from bot.narration.campaign import random_tables as narration
from bot.narration.message import Button
from bot.store import pending
from bot.store.connection.database import Write
from cogs.common.context import caller_of, campaign_as_gm, place_of
from cogs.common.controls import control
from cogs.common.play import start, submit
from cogs.common.replies import acknowledge, reply
from rules.goods import Bundle
from rules.random_tables.finds import finds
from rules.random_tables.rolling import Result
from rules.refusal import Refusal

_KIND = "table-finds"
_SECONDS_ON_OFFER = 30 * 24 * 60 * 60
_SPENT = "That has been brought in already, or it was rolled over 30 days ago. Roll again."


class _Offer(Struct, omit_defaults=True):
    campaign_id: int
    foes: dict[str, int] = {}
    bundle: Bundle = Bundle()


async def offer(interaction: Interaction, campaign: Campaign, results: Sequence[Result]) -> list[Button]:
    """Keep what the results name, and return the buttons that bring it in."""
    tables = tables_known_to(await caller_of(interaction), campaign.system, campaign.tables)
    foes, bundle = await asyncio.to_thread(finds, [result.text for result in results], tables)
    buttons = []
    if foes:
        await _keep(interaction, interaction.id, _Offer(campaign.id, foes=foes))
        by_name = {tables.foes[key].sheet.name: count for key, count in foes.items()}
        buttons.append(narration.foes_button(by_name, interaction.id))
    if bundle:
        # Each button is used up by itself, so it needs its own key. No interaction's id is negative.
        await _keep(interaction, -interaction.id, _Offer(campaign.id, bundle=bundle))
        buttons.append(narration.goods_button(bundle, -interaction.id))
    return buttons


@control("table-foes")
async def bring_in_foes(interaction: Interaction, key: str) -> None:
    campaign, offered, spending = await _take_up(interaction, int(key))
    plan = joining.add_foes(offered.foes)
    if await interaction.client.encounters.store.live_in(place_of(interaction).channel_id):
        await submit(interaction, plan, also=[spending])
    else:
        opening = starting.encounter(
            await caller_of(interaction), campaign, distance=30, surprised="", outdoors=False
        )
        await start(interaction, opening, then=plan, also=[spending])


@control("table-goods")
async def give_goods(interaction: Interaction, key: str) -> None:
    campaign, offered, spending = await _take_up(interaction, int(key))
    async with interaction.client.parties.dealing(campaign, interaction.user.id, "find") as deal:
        deal.move(THE_WORLD, THE_PARTY, offered.bundle)
        deal.also.append(spending)
    await reply(interaction, narration.found(offered.bundle), private=False)


async def _keep(interaction: Interaction, key: int, offered: _Offer) -> None:
    await pending.put(
        interaction.client.database,
        key,
        _KIND,
        offered,
        user_id=interaction.user.id,
        guild_id=interaction.guild_id,
        seconds=_SECONDS_ON_OFFER,
    )


async def _take_up(interaction: Interaction, key: int) -> tuple[Campaign, _Offer, Write]:
    """Return what a GM's button offers, with the write that uses it up."""
    await acknowledge(interaction)
    offered = await pending.get(interaction.client.database, key, _KIND, _Offer)
    if offered is None:
        raise Refusal(_SPENT)
    return (
        await campaign_as_gm(interaction, offered.campaign_id),
        offered,
        pending.spend(key, Refusal(_SPENT)),
    )
