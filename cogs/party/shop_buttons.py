"""The lists, buttons and forms of the shop."""

from collections.abc import Iterable

from bot.campaigns.party import shopping
from bot.client import Interaction, Lanista
from bot.narration.party import shop as narration
from bot.narration.party.card import key_of
from cogs.common.context import campaign_as_gm
from cogs.common.controls import control
from cogs.common.counts import count_in
from cogs.common.forms import show_form
from cogs.common.replies import acknowledge, acknowledge_in_place, reply, rewrite
from cogs.common.sheets import campaign_request_in_place
from rules.goods import trade
from rules.refusal import Refusal


@control("shop")
@control("shop-kind")
async def show(interaction: Interaction, kind: str, page: str = "0") -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        counter = await shopping.look(interaction.client, campaign)
        buyer = counter.browsing(request.caller)
        await rewrite(interaction, narration.for_sale(counter, buyer, kind, int(page)))


@control("shop-browse")
async def browse(interaction: Interaction) -> None:
    """Show the list as a new, private message."""
    await acknowledge(interaction)
    await show(interaction, narration.ALL)


@control("shop-buy")
async def choose_purchase(interaction: Interaction, buyer_id: str, kind: str, page: str, chosen: str) -> None:
    key, price, count = chosen.split()
    if count == "ask":
        await show_form(interaction, narration.how_many_to_buy(buyer_id, kind, page, key, price))
    else:
        await buy(interaction, buyer_id, kind, page, key, price, count)


@control("shop-bought")
async def buy(
    interaction: Interaction, buyer_id: str, kind: str, page: str, key: str, price: str, typed: str
) -> None:
    """Buy at the `price` that the list showed, or not at all."""
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        buyer = await client.characters.by_id(campaign, request.caller, int(buyer_id))
        async with shopping.trading(client, campaign, request.caller.user_id, "purchase") as counter:
            on_sale = trade.listings(counter.tables, counter.shop)
            name = _keyed(on_sale, key, "That is no longer for sale. See /shop list.")
            if on_sale[name].price != int(price):
                raise Refusal(f"The price of {name} has changed to {on_sale[name].price:,}. See /shop list.")
            news = narration.bought(counter.buy(buyer.id, name, count_in(typed, on_sale[name].left)))
        buyer = counter.deal.character(buyer.id)
        await rewrite(interaction, narration.for_sale(counter, buyer, kind, int(page), news))


@control("shop-selling")
async def offer_sales(interaction: Interaction, seller_id: str, page: str) -> None:
    async with campaign_request_in_place(interaction) as (request, campaign):
        seller = await interaction.client.characters.by_id(campaign, request.caller, int(seller_id))
        counter = await shopping.look(interaction.client, campaign)
        trade.require_open(counter.shop)
        await rewrite(interaction, narration.to_sell(counter, seller, int(page)))


@control("shop-sell")
async def choose_sale(interaction: Interaction, seller_id: str, chosen: str) -> None:
    key, there = chosen.split()
    if int(there) > 1:
        await show_form(interaction, narration.how_many_to_sell(seller_id, key, int(there)))
    else:
        await sell(interaction, seller_id, key, there)


@control("shop-sold")
async def sell(interaction: Interaction, seller_id: str, key: str, typed: str) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        seller = await client.characters.by_id(campaign, request.caller, int(seller_id))
        async with shopping.trading(client, campaign, request.caller.user_id, "sale") as counter:
            owned = counter.may_sell(counter.deal.character(seller.id))
            name = _keyed(owned, key, f"{seller.name} no longer has that. See /character show.")
            sale = counter.sell(seller.id, name, count_in(typed, owned[name]))
        news = "" if counter.sold_from_stash else narration.sold(sale)
        await rewrite(interaction, narration.to_sell(counter, counter.deal.character(seller.id), 0, news))
        if counter.sold_from_stash:
            await reply(interaction, narration.stash_sold(seller, [sale]), private=False)


@control("shop-treasure")
async def sell_treasure(interaction: Interaction, seller_id: str) -> None:
    client = interaction.client
    async with campaign_request_in_place(interaction) as (request, campaign):
        seller = await client.characters.by_id(campaign, request.caller, int(seller_id))
        async with shopping.trading(client, campaign, request.caller.user_id, "sale") as counter:
            sales = counter.sell_treasure(request.caller)
        await rewrite(interaction, narration.to_sell(counter, seller, 0))
        await reply(interaction, narration.stash_sold(seller, sales), private=False)


@control("shop-reset")
async def reset(interaction: Interaction, key: str) -> None:
    await acknowledge_in_place(interaction)
    campaign = await campaign_as_gm(interaction)
    async with shopping.trading(interaction.client, campaign, interaction.user.id, "stock") as counter:
        name = _keyed(counter.shop.stock, key, "That has been reset already.")
        counter.shop = trade.without(counter.shop, name)
    await rewrite(interaction, narration.reset(counter, name))


def _keyed(things: Iterable[str], key: str, missing: str) -> str:
    for name in things:
        if key_of(name) == key:
            return name
    raise Refusal(missing)


async def setup(bot: Lanista) -> None:
    """Importing this module is what registers its buttons."""
