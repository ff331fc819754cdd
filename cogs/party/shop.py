"""`/shop`: buying and selling, and the GM's say in what is sold."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.campaigns.party import shopping
from bot.client import Interaction, Lanista
from bot.model.campaign import Campaign
from bot.model.encounter import Caller
from bot.narration.party import shop as narration
from cogs.common.context import campaign_as_gm
from cogs.common.counts import Amount
from cogs.common.errors import guarded
from cogs.common.options import Text, in_campaign
from cogs.common.replies import acknowledge, reply
from cogs.common.sheets import campaign_request
from rules.goods import trade

Figure = app_commands.Range[int, 0, 1_000_000]
_COUNT = "How many: by default 1"


@in_campaign
async def offered_for_sale(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    shop = await shopping.shop_of(interaction.client, campaign)
    trade.require_open(shop)
    return {name: narration.label(entry) for name, entry in trade.listings(campaign.tables, shop).items()}


@in_campaign
async def offered_to_sell(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    counter = await shopping.look(interaction.client, campaign)
    seller = counter.browsing(caller)
    return narration.offers(counter, seller) if seller else {}


@in_campaign
async def offered_to_stock(interaction: Interaction, campaign: Campaign, caller: Caller) -> dict[str, str]:
    shop = await shopping.shop_of(interaction.client, campaign)
    return {name: name for name in (*shop.stock, *campaign.tables.wares) if caller.is_gm}


class Shop(commands.GroupCog, name="shop", description="Buy and sell"):
    @app_commands.command(name="list")
    @app_commands.describe(kind="By default, everything")
    @guarded
    async def list_(self, interaction: Interaction, kind: trade.Section | None = None) -> None:
        """See what is for sale, and buy or sell from a list."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            counter = await shopping.look(client, campaign)
            buyer = counter.browsing(request.caller)
            await reply(interaction, narration.for_sale(counter, buyer, kind or narration.ALL, 0))

    @app_commands.command()
    @app_commands.describe(item="Something that is for sale", count=_COUNT)
    @app_commands.autocomplete(item=offered_for_sale)
    @guarded
    async def buy(self, interaction: Interaction, item: Text, count: Amount = 1) -> None:
        """Buy something for your active character."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            buyer = await client.characters.find(campaign, request.caller, None)
            async with shopping.trading(client, campaign, request.caller.user_id, "purchase") as counter:
                news = narration.bought(counter.buy(buyer.id, item, count))
            await reply(interaction, narration.receipt(news, counter.deal.character(buyer.id)))

    @app_commands.command()
    @app_commands.describe(
        item="Something that your active character has, or else that is in the party's stash", count=_COUNT
    )
    @app_commands.autocomplete(item=offered_to_sell)
    @guarded
    async def sell(self, interaction: Interaction, item: Text, count: Amount = 1) -> None:
        """Sell something. Treasure fetches its full price, and the rest half."""
        client = interaction.client
        async with campaign_request(interaction) as (request, campaign):
            seller = await client.characters.find(campaign, request.caller, None)
            async with shopping.trading(client, campaign, request.caller.user_id, "sale") as counter:
                sale = counter.sell(seller.id, item, count)
            if counter.sold_from_stash:
                await reply(interaction, narration.stash_sold(seller, [sale]), private=False)
            else:
                await reply(
                    interaction, narration.receipt(narration.sold(sale), counter.deal.character(seller.id))
                )

    @app_commands.command()
    @app_commands.describe(
        item="Anything in the catalogue, or with a price, a thing of your own",
        price="Coins for one: by default the catalogue's price",
        count="How many there are: by default no end of them. With 0, it is sold out",
    )
    @app_commands.autocomplete(item=offered_to_stock)
    @guarded
    async def stock(
        self, interaction: Interaction, item: Text, price: Figure | None = None, count: Figure | None = None
    ) -> None:
        """GM: put something on sale, price it or limit it."""
        await acknowledge(interaction)
        campaign = await campaign_as_gm(interaction)
        async with shopping.trading(interaction.client, campaign, interaction.user.id, "stock") as counter:
            name, counter.shop = trade.stocking(counter.tables, counter.shop, item, price, count)
        await reply(interaction, narration.stocked(counter, name))

    @app_commands.command()
    @guarded
    async def open(self, interaction: Interaction) -> None:
        """GM: open the shop."""
        await _set_door(interaction, closed=False)

    @app_commands.command()
    @guarded
    async def close(self, interaction: Interaction) -> None:
        """GM: close the shop. It keeps its stock."""
        await _set_door(interaction, closed=True)


async def _set_door(interaction: Interaction, *, closed: bool) -> None:
    campaign = await campaign_as_gm(interaction)
    await acknowledge(interaction, private=False)
    async with shopping.trading(interaction.client, campaign, interaction.user.id, "stock") as counter:
        counter.shop = replace(counter.shop, closed=closed)
    await reply(interaction, narration.door(closed=closed), private=False)


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Shop())
