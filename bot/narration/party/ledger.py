"""Coins and goods that have moved: as news, and as the pages of the ledger."""

from collections.abc import Sequence
from itertools import groupby

import discord

from bot.model.party import THE_SHOP, LedgerLine, Transfer
from bot.narration.message import BRONZE, Button, Message, nearest_page, page_buttons
from bot.narration.text import DESCRIPTION_LIMIT, clip, pages, plain, sentence
from bot.store.shelves import Line
from rules.goods import Bundle
from rules.names import listed

_LINES_TO_A_PAGE = 12
_LONGEST_LINE = DESCRIPTION_LIMIT // _LINES_TO_A_PAGE - 1


def coins(count: int) -> str:
    return f"{count:,} coin{'' if count == 1 else 's'}"


def thing(name: str, count: int) -> str:
    """Name some of one kind of thing, in plain text."""
    return name if count == 1 else f"{name} × {count:,}"


def contents(bundle: Bundle) -> str:
    """List a bundle: "12 coins, Rope and Arrow × 20"."""
    money = [coins(bundle.coins)] if bundle.coins else []
    return listed([*money, *(plain(thing(name, count)) for name, count in bundle.goods.items())])


def gift(transfer: Transfer) -> Message:
    giver, taker = plain(transfer.giver.name), plain(transfer.taker.name)
    return Message(f"**{giver}** gives **{taker}** {contents(transfer.bundle)}.")


def left_after(gift: Transfer, owned: Bundle) -> Message:
    """Tell a giver what they still have of all that they gave from."""
    money = [coins(owned.coins)] if gift.bundle.coins else []
    counts = {name: owned.goods.get(name, 0) for name in gift.bundle.goods}
    things = [plain(f"{name} × {count:,}" if count else f"no {name}") for name, count in counts.items()]
    return Message(f"**{plain(gift.giver.name)}** has {listed([*money, *things])} left.")


def taking(transfer: Transfer) -> Message:
    source = "stash" if transfer.bundle.goods else "purse"
    return Message(f"**{plain(transfer.taker.name)}** takes {contents(transfer.bundle)} from the {source}.")


def splitting(transfers: Sequence[Transfer], left: int) -> Message:
    takers = listed(f"**{plain(transfer.taker.name)}**" for transfer in transfers)
    each = " each" if len(transfers) > 1 else ""
    rest = f" It keeps {coins(left)}." if left else ""
    return Message(f"The purse is split: {contents(transfers[0].bundle)}{each} to {takers}.{rest}")


def ledger(lines: Sequence[Line[LedgerLine]], page: int) -> Message:
    """Show one page of `lines`, which come newest first."""
    count = max(1, -(-len(lines) // _LINES_TO_A_PAGE))
    page = nearest_page(page, count)
    shown = lines[page * _LINES_TO_A_PAGE :][:_LINES_TO_A_PAGE]
    text = pages((clip(_entry(line), _LONGEST_LINE) for line in shown), DESCRIPTION_LIMIT)[0]
    embed = discord.Embed(title="Ledger", description=text or "Nothing has changed hands yet.", colour=BRONZE)
    return Message(embeds=[embed], controls=[Button("Back", "party"), *page_buttons(page, count, "ledger")])


def _entry(line: Line[LedgerLine]) -> str:
    transfers = line.body.transfers
    if all(THE_SHOP in (transfer.giver, transfer.taker) for transfer in transfers):
        told = _trade(transfers)
    else:
        groups = groupby(transfers, lambda transfer: (transfer.giver, transfer.bundle))
        told = "; ".join(_move(list(alike)) for _, alike in groups)
    return f"<t:{line.at}:d> **{plain(sentence(line.body.reason))}** · {told}"


def _trade(transfers: Sequence[Transfer]) -> str:
    given = sum((transfer.bundle for transfer in transfers if transfer.taker == THE_SHOP), Bundle())
    got = sum((transfer.bundle for transfer in transfers if transfer.giver == THE_SHOP), Bundle())
    first = transfers[0]
    customer = plain((first.taker if first.giver == THE_SHOP else first.giver).name)
    if got.goods:
        return f"{customer} buys {contents(got)} for {coins(given.coins)}"
    return f"{customer} sells {contents(given)} for {coins(got.coins)}"


def _move(alike: Sequence[Transfer]) -> str:
    """Tell transfers of the same bundle from the same giver as one. An end with no name is left out."""
    giver, takers = plain(alike[0].giver.name), listed(plain(transfer.taker.name) for transfer in alike)
    what = contents(alike[0].bundle) + (" each" if len(alike) > 1 else "")
    if not takers:
        return f"{giver} parts with {what}"
    return f"{what} from {giver} to {takers}" if giver else f"{what} to {takers}"
