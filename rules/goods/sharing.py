"""Handing things on: what a person means to give, and each one's share of a purse."""

from rules import names
from rules.goods.bundle import Bundle
from rules.refusal import Refusal


def part_of(owned: Bundle, owner: str, item: str | None, count: int | None, coins: int = 0) -> Bundle:
    """Return some `coins`, and `count` of the thing that `item` names among those `owned`: by default one."""
    if item is None:
        if count is not None:
            raise Refusal("A count needs an item. For money, use coins.")
        if not coins:
            raise Refusal("Say what to give: an item, coins or both.")
        return Bundle(coins)
    name = names.pick(item, {name: name for name in owned.goods}, f"item of {owner}’s")
    return Bundle(coins, {name: count or 1})


def share(coins: int, among: int) -> Bundle:
    """Return what each gets of an even split. The odd coins are left over."""
    if not among:
        raise Refusal("The party has no living member to share with.")
    if coins < among:
        raise Refusal(
            f"The purse has {f'only {coins}' if coins else 'no'} coins, too few to split among {among}."
        )
    return Bundle(coins // among)
