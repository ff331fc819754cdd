"""The shop's list, the list of what it would buy, and its receipts."""

from collections.abc import Sequence
from typing import TypeVar, get_args

import discord
from discord import ButtonStyle

from bot.campaigns.party.shopping import Counter, owned_by
from bot.model.character import Character
from bot.narration.message import BRONZE, Blank, Button, Form, Menu, Message, nearest_page, page_buttons
from bot.narration.party.card import key_of
from bot.narration.party.ledger import coins, contents, thing
from bot.narration.text import DESCRIPTION_LIMIT, clip, number, plain, signed, within_a_message
from bot.narration.voice import voice_of
from rules import names
from rules.goods import Bundle, trade
from rules.goods.trade import Listing, Section, Trade
from rules.tables.wares import Ware

T = TypeVar("T")

ALL = "all"
_TO_A_PAGE = 10
_TO_A_LIST = 25
_LONGEST_OPTION = 100
_LONGEST_LINE = DESCRIPTION_LIMIT // _TO_A_PAGE - 5
_HEADINGS = {
    ALL: "Everything",
    "potion": "Potions",
    "gear": "Gear",
    "weapon": "Weapons",
    "armour": "Armour",
    "shield": "Shields",
    "ammunition": "Ammunition",
    "treasure": "Treasure",
}


def for_sale(counter: Counter, buyer: Character | None, kind: str, page: int, news: str = "") -> Message:
    """Show a page of the list. An option's value is a thing's key, its price and whether to ask how many."""
    everything = list(trade.listings(counter.tables, counter.shop).values())
    shown, page, count = _page(
        [entry for entry in everything if kind in (ALL, entry.ware.kind)], page, _TO_A_PAGE
    )
    lines = [clip(_line(counter, entry), _LONGEST_LINE) for entry in shown]
    embed = discord.Embed(
        title=f"The shop{' (closed)' if counter.shop.closed else ''} · {_HEADINGS[kind]}",
        description=within_a_message(lines, DESCRIPTION_LIMIT) or "Nothing of that kind is for sale.",
        colour=BRONZE,
    )
    if count > 1:
        embed.set_footer(text=f"Page {page + 1} of {count}")
    purse = _has(buyer) if buyer else "To buy, make a character with /character create."
    message = Message(f"{news} {purse}".strip(), embeds=[embed])
    options = [_to_buy(entry) for entry in shown if entry.left != 0]
    if buyer and options and not counter.shop.closed:
        message.controls.append(Menu("shop-buy", (buyer.id, kind, page), options, "Buy"))
    there = {entry.ware.kind for entry in everything}
    kinds = [ALL, *(section for section in get_args(Section) if section in there)]
    sections = [discord.SelectOption(label=_HEADINGS[k], value=k, default=k == kind) for k in kinds]
    message.controls += [Menu("shop-kind", (), sections), *page_buttons(page, count, "shop", kind)]
    if buyer and not counter.shop.closed:
        message.controls.append(Button("Sell", "shop-selling", (buyer.id, 0)))
    return message


def to_sell(counter: Counter, seller: Character, page: int, news: str = "") -> Message:
    """Offer what the shop would pay for. An option's value is a thing's key and its count."""
    tables, shop, own = counter.tables, counter.shop, owned_by(seller).goods
    goods = trade.treasure_in(tables, shop, own) | own | counter.may_sell(seller)
    options = [
        discord.SelectOption(
            label=clip(thing(name, count), _LONGEST_OPTION),
            value=f"{key_of(name)} {count}",
            description=coins(worth)
            + (" for all" if count > 1 else "")
            + ("" if name in own else " · from the stash, for the purse"),
        )
        for name, count in goods.items()
        if (worth := trade.worth(tables, shop, name, count))
    ]
    shown, page, count = _page(options, page, _TO_A_LIST)
    lack = "Choose what to sell." if shown else "The shop would buy nothing more that they carry."
    message = Message(f"{news} {_has(seller)} {lack}".strip())
    if shown:
        message.controls.append(Menu("shop-sell", (seller.id,), shown, "Sell"))
    treasure = trade.treasure_in(tables, shop, counter.deal.party.stash)
    if treasure and seller.id in counter.deal.party.members:
        total = sum(trade.worth(tables, shop, name, count) for name, count in treasure.items())
        label = f"Sell the party’s treasure ({coins(total)})"
        message.controls.append(Button(label, "shop-treasure", (seller.id,), ButtonStyle.primary))
    message.controls += [
        Button("Back", "shop", (ALL, 0)),
        *page_buttons(page, count, "shop-selling", seller.id),
    ]
    return message


def how_many_to_buy(*arguments: object) -> Form:
    return Form("Buy", "shop-bought", arguments, [Blank("How many?", "10", most=15)])


def how_many_to_sell(seller_id: str, key: str, there: int) -> Form:
    return Form("Sell", "shop-sold", (seller_id, key), [Blank(f"How many, of {there:,}?", "1", most=15)])


def bought(purchase: Trade) -> str:
    return f"Bought {contents(purchase.goods)} for {_price(purchase.coins)}."


def sold(sale: Trade) -> str:
    return f"Sold {contents(sale.goods)} for {coins(sale.coins)}."


def receipt(news: str, customer: Character) -> Message:
    return Message(f"{news} {_has(customer)}", controls=[Button("Shop", "shop", (ALL, 0))])


def stash_sold(seller: Character, sales: Sequence[Trade]) -> Message:
    what = clip(contents(sum((sale.goods for sale in sales), Bundle())), 1500)
    total = coins(sum(sale.coins for sale in sales))
    return Message(f"**{plain(seller.name)}** sells {what} from the stash. The purse gains {total}.")


def stocked(counter: Counter, name: str) -> Message:
    entry = trade.listing(counter.tables, counter.shop, name)
    own = "" if entry.ware.key else " It is not in the catalogue, so the rules give it no effect."
    if own and (alike := names.near_misses(name, {ware: ware for ware in counter.tables.wares})):
        own += f" If you meant {plain(alike[0])}, press Reset."
    shut = " The shop is closed." if counter.shop.closed else ""
    return Message(
        f"**{plain(name)}** is stocked: {_terms(entry)}.{own}{shut}",
        controls=[Button("Shop", "shop", (ALL, 0)), Button("Reset", "shop-reset", (key_of(name),))],
    )


def reset(counter: Counter, name: str) -> Message:
    entry = trade.listings(counter.tables, counter.shop).get(name)
    now = f"as the catalogue has it: {_terms(entry)}" if entry else "no longer for sale"
    return Message(f"**{plain(name)}** is {now}.", controls=[Button("Shop", "shop", (ALL, 0))])


def door(*, closed: bool) -> Message:
    if closed:
        return Message("The shop is closed.")
    return Message("The shop is open.", controls=[Button("Browse", "shop-browse", style=ButtonStyle.primary)])


def label(entry: Listing) -> str:
    """Name a thing with its price, in plain text."""
    return f"{entry.ware.name} · {_terms(entry, weight=False)}"


def offers(counter: Counter, seller: Character) -> dict[str, str]:
    """Name each thing that a character can sell, with what all of it would fetch, in plain text."""
    own = owned_by(seller).goods
    return {
        name: f"{thing(name, count)} · {coins(worth)}{'' if name in own else ' · from the stash'}"
        for name, count in counter.may_sell(seller).items()
        if (worth := trade.worth(counter.tables, counter.shop, name, count))
    }


def _page(things: list[T], page: int, size: int) -> tuple[list[T], int, int]:
    """Return the things on the nearest page that there is, its number, and how many pages there are."""
    count = max(1, -(-len(things) // size))
    page = nearest_page(page, count)
    return things[page * size :][:size], page, count


def _line(counter: Counter, entry: Listing) -> str:
    about = _use_of(counter, entry.ware) or entry.ware.about
    return f"**{plain(entry.ware.name)}** · {_terms(entry)}" + (f"\n↳ {plain(about)}" if about else "")


def _use_of(counter: Counter, ware: Ware) -> str:
    """Say, in plain text, what a thing does by the rules, if it does anything."""
    if ware.kind in ("weapon", "armour", "shield"):
        return voice_of(counter.deal.campaign.system).arms(counter.tables, ware)
    uses = [f"heals {ware.healing}"] if ware.healing else []
    if ware.cures:
        uses.append(f"cures the {names.listed(map(names.spoken, ware.cures))}")
    helped = [*map(names.spoken, ware.helps), *(["first aid"] if ware.first_aid else [])]
    if helped and ware.bonus:
        uses.append(f"{signed(ware.bonus)} to {names.listed(helped)}{', once' if ware.used_up else ''}")
    return ", ".join(uses)


def _to_buy(entry: Listing) -> discord.SelectOption:
    several = entry.ware.kind == "ammunition" and entry.left != 1
    return discord.SelectOption(
        label=clip(entry.ware.name, _LONGEST_OPTION),
        value=f"{key_of(entry.ware.name)} {entry.price} {'ask' if several else 1}",
        description=_terms(entry),
    )


def _terms(entry: Listing, *, weight: bool = True) -> str:
    terms = [coins(entry.price) if entry.price else "free"]
    if entry.price and entry.ware.kind == "ammunition":
        terms[0] += " each"
    if weight and entry.ware.weight:
        terms.append(f"{number(entry.ware.weight)} lb")
    if entry.left is not None:
        terms.append(f"{entry.left:,} left" if entry.left else "sold out")
    return ", ".join(terms)


def _price(count: int) -> str:
    return coins(count) if count else "nothing"


def _has(customer: Character) -> str:
    return f"**{plain(customer.name)}** has {coins(customer.sheet.coins)}."
