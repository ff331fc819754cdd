"""A shop: what it has, what it asks, and what it pays. Each function returns a new shop, or refuses."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import names
from rules.goods import catalogue
from rules.goods.bundle import Bundle
from rules.refusal import Refusal
from rules.sheets.sheet import MOST, Count
from rules.tables import Tables
from rules.tables.wares import Price, Ware

MOST_STOCKED = 200
LONGEST_NAME = 60

ItemName = Annotated[str, Meta(max_length=300, pattern=r"\S")]
Section = Literal["potion", "gear", "weapon", "armour", "shield", "ammunition", "treasure"]
"""The kinds of ware, in the order in which a shop lists them."""


class Stock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """With no `price`, the catalogue's holds. With no `count`, the thing never runs out."""

    price: Price | None = None
    count: Count | None = None


class Shop(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Besides its `stock`, a `general` shop has all that the catalogue prices, except treasure."""

    closed: bool = False
    general: bool = True
    stock: Annotated[dict[ItemName, Stock], Meta(max_length=MOST_STOCKED)] = field(default_factory=dict)


class Listing(NamedTuple):
    """A thing as the shop sells it. `left` is None if it never runs out."""

    ware: Ware
    price: int
    left: int | None = None


class Trade(NamedTuple):
    """A `quantity` of a thing for `coins` in all, and the shop as that leaves it."""

    name: str
    quantity: int
    coins: int
    shop: Shop

    @property
    def goods(self) -> Bundle:
        return Bundle(goods={self.name: self.quantity})


def listings(tables: Tables[Any], shop: Shop) -> dict[str, Listing]:
    """Return what the shop sells, by name, with what is sold out. Its own stock comes first."""
    own = [listing(tables, shop, name) for name in shop.stock]
    usual = [
        Listing(ware, ware.price)
        for ware in tables.wares.values()
        if shop.general and ware.price and ware.kind != "treasure" and ware.name not in shop.stock
    ]
    usual.sort(key=lambda entry: (get_args(Section).index(entry.ware.kind), entry.ware.name.casefold()))
    return {entry.ware.name: entry for entry in (*own, *usual)}


def listing(tables: Tables[Any], shop: Shop, name: str) -> Listing:
    """Return the terms for a thing. One that the catalogue lacks is gear, with no price but the shop's."""
    ware = catalogue.called(tables, name) or Ware(name=name, kind="gear", key="")
    stock = next((s for key, s in shop.stock.items() if key.casefold() == name.casefold()), Stock())
    return Listing(ware, ware.price if stock.price is None else stock.price, stock.count)


def worth(tables: Tables[Any], shop: Shop, name: str, count: int = 1) -> int:
    """Return what the shop pays for `count` of a thing, rounded down.

    House rule: it goes by the lower of its own price and the catalogue's, so no round trip makes money.
    """
    ware, price, _ = listing(tables, shop, name)
    percent = 100 if ware.kind == "treasure" else min(100, max(0, tables.numbers["resale-percent"].value))
    return int(min(price, ware.price or price) * count * percent // 100)


def buying(tables: Tables[Any], shop: Shop, typed: str, count: int) -> Trade:
    """Return the purchase of what `typed` names. Whether the buyer can pay is for their purse to say."""
    require_open(shop)
    on_sale = listings(tables, shop)
    if (known := catalogue.called(tables, typed)) and known.name not in on_sale:
        raise Refusal(f"The shop does not sell {known.name}. A GM can add it with /shop stock.")
    name = names.pick(typed, {name: name for name in on_sale}, "item for sale")
    _, price, left = on_sale[name]
    if left is not None and left < count:
        raise Refusal(f"The shop has {f'only {left:,}' if left else 'no more'} of {name}.")
    return Trade(name, count, price * count, _restocked(shop, name, -count))


def selling(tables: Tables[Any], shop: Shop, name: str, count: int) -> Trade:
    """Return the sale of a thing, by the name that its owner has it under."""
    require_open(shop)
    if coins := worth(tables, shop, name, count):
        return Trade(name, count, coins, _restocked(shop, name, count))
    if listing(tables, shop, name).price:
        raise Refusal(f"The shop would pay less than a coin for {count:,} of {name}. Sell more at once.")
    raise Refusal(f"The shop has no price for {name}. A GM can give it one with /shop stock.")


def treasure_in(tables: Tables[Any], shop: Shop, goods: dict[str, int]) -> dict[str, int]:
    """Return those of `goods` that are good only for selling, and that the shop pays for."""
    return {
        name: count
        for name, count in goods.items()
        if listing(tables, shop, name).ware.kind == "treasure" and worth(tables, shop, name, count)
    }


def stocking(
    tables: Tables[Any], shop: Shop, typed: str, price: int | None, count: int | None
) -> tuple[str, Shop]:
    """Return the thing's name, and the shop with its price or count set. What is not given stays.

    With a `price`, a name that is not known letter for letter is a new thing: a sword +1 is no sword.
    """
    known = {name: name for name in (*tables.wares, *shop.stock)}
    spelt = names.clean(typed).casefold().replace("'", "’")
    name = next((name for name in known if name.casefold().replace("'", "’") == spelt), None)
    if name is None and price is None:
        try:
            name = names.pick(typed, known, "item")
        except Refusal as refusal:
            raise Refusal(f"{refusal} To stock a thing of your own, give it a price.") from None
    name = name or names.clean(typed)
    if name not in known and len(name) > LONGEST_NAME:
        raise Refusal(f"An item’s name can have at most {LONGEST_NAME} letters.")
    if name not in shop.stock and len(shop.stock) >= MOST_STOCKED:
        raise Refusal(f"A shop can stock {MOST_STOCKED} things of its own. Name one, and press Reset.")
    old = shop.stock.get(name, Stock())
    new = Stock(old.price if price is None else price, old.count if count is None else count)
    if new.price is None and not listing(tables, shop, name).price:
        raise Refusal(f"The catalogue has no price for {name}. Give it one.")
    return name, replace(shop, stock=shop.stock | {name: new})


def without(shop: Shop, name: str) -> Shop:
    """Return the shop with a thing as it was before anyone stocked it."""
    return replace(shop, stock={key: stock for key, stock in shop.stock.items() if key != name})


def require_open(shop: Shop) -> None:
    if shop.closed:
        raise Refusal("The shop is closed. A GM can open it with /shop open.")


def _restocked(shop: Shop, name: str, more: int) -> Shop:
    counted = {
        key: replace(stock, count=min(MOST, stock.count + more))
        for key, stock in shop.stock.items()
        if key.casefold() == name.casefold() and stock.count is not None
    }
    return replace(shop, stock=shop.stock | counted)
