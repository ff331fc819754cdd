"""The writes that add to a campaign's ledger. Each joins the transaction that moves the coins or goods."""

from collections.abc import Iterable

from bot.model.character import Character
from bot.model.party import THE_WORLD, Holder, LedgerLine, Transfer, holder
from bot.store.connection.database import Write
from bot.store.shelves import LEDGER
from bot.store.shelves.shelf import Keeper
from rules import goods
from rules.fight.audience import Audience
from rules.goods import Bundle
from rules.sheets.sheet import Sheet

LINES_KEPT = 1000


def recording(
    campaign: Keeper,
    user_id: int,
    reason: str,
    transfers: Iterable[Transfer],
    audience: Audience = Audience.PUBLIC,
) -> list[Write]:
    """Return the writes that add one line, or none if nothing has moved."""
    line = LedgerLine(reason, tuple(transfers), audience)
    if not line.transfers:
        return []
    return [LEDGER.adding(campaign, user_id, line), LEDGER.trimming(campaign, LINES_KEPT)]


def difference(character: Character, before: Sheet | None, after: Sheet | None) -> list[Transfer]:
    """Return what a character gains from the world outside, and loses to it, as its sheet is replaced.

    A new character has no sheet `before`, and a deleted one none `after`. What NPCs own is the GM's affair.
    """
    if character.is_npc:
        return []
    had, has = (
        goods.carried(character.system, character.tables, sheet) if sheet else Bundle()
        for sheet in (before, after)
    )
    return gains_and_losses(holder(character), had, has)


def gains_and_losses(own: Holder, had: Bundle, has: Bundle) -> list[Transfer]:
    """Return the transfers, from and to the world outside, that turn what one `had` into what one `has`."""
    gained, lost = (has + -had).split()
    both = Transfer(THE_WORLD, own, gained), Transfer(own, THE_WORLD, lost)
    return [transfer for transfer in both if transfer.bundle]
