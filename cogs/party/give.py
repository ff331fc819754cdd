"""`/give`: coins and goods, to a character or to the party."""

from discord import app_commands
from discord.ext import commands

from bot.campaigns.party import sharing
from bot.campaigns.party.membership import PARTY
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.character import labels
from bot.model.encounter import Caller
from bot.narration.party import ledger
from cogs.common.counts import Amount
from cogs.common.errors import guarded
from cogs.common.options import Text, in_campaign
from cogs.common.replies import reply
from cogs.common.sheets import campaign_request
from rules import goods


@in_campaign
async def offered_takers(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    return {PARTY: PARTY} | labels(await interaction.client.characters.all_in(campaign))


@in_campaign
async def offered_goods(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    giver = await interaction.client.characters.find(campaign, caller, None)
    owned = goods.carried(giver.system, giver.tables, giver.sheet).goods
    return {name: ledger.thing(name, count) for name, count in owned.items()}


class Give(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        to="Any character of the campaign, or the party",
        item="Something that your active character has",
        count="How many of it: by default 1",
        coins="How many coins",
    )
    @app_commands.autocomplete(to=offered_takers, item=offered_goods)
    @guarded
    async def give(
        self,
        interaction: Interaction,
        to: Text,
        item: Text | None = None,
        count: Amount | None = None,
        coins: Amount | None = None,
    ) -> None:
        """Give coins or goods to a character, or to the party's purse and stash."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            giver = await client.characters.find(campaign, request.caller, None)
            async with client.parties.dealing(campaign, request.caller.user_id, "gift") as deal:
                sharing.give(deal, giver.id, to, item, count, coins or 0)
            (gift,) = deal.transfers
            giver = deal.character(giver.id)
            left = goods.carried(giver.system, giver.tables, giver.sheet)
            await reply(interaction, ledger.left_after(gift, left))
            await reply(interaction, ledger.gift(gift), private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Give())
