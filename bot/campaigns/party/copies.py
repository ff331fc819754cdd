"""The party and the shop, on their way to a campaign's file and back."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.party import THE_PARTY, Party, PartyCopy, Transfer
from bot.store import ledger
from bot.store.connection.database import Database, Write
from bot.store.shelves import PARTY, SHOP, Kept
from rules.fight.audience import Audience
from rules.goods import Bundle
from rules.goods.trade import Shop


class Stored(NamedTuple):
    party: Kept[Party]
    shop: Kept[Shop]

    @property
    def members(self) -> list[int]:
        return self.party.body.members

    @property
    def copy(self) -> PartyCopy:
        return PartyCopy(coins=self.party.body.coins, stash=self.party.body.stash, shop=self.shop.body)


async def read(database: Database, campaign: Campaign) -> Stored:
    return Stored(
        await PARTY.get(database, campaign) or Kept("", Party()),
        await SHOP.get(database, campaign) or Kept("", Shop()),
    )


def restoring(
    database: Database,
    campaign: Campaign,
    user_id: int,
    old: Stored,
    new: PartyCopy,
    members: Sequence[int],
    on_sheets: Sequence[Transfer],
) -> list[Write]:
    """Return the writes that restore a party, and record what that and the changes `on_sheets` move."""
    party = replace(old.party.body, members=list(members), coins=new.coins, stash=new.stash)
    had, has = (Bundle(copy.coins, copy.stash) for copy in (old.copy, new))
    transfers = [*ledger.gains_and_losses(THE_PARTY, had, has), *on_sheets]
    return [
        PARTY.saving(database, campaign, old.party._replace(body=party)),
        SHOP.saving(database, campaign, old.shop._replace(body=new.shop)),
        *ledger.recording(campaign, user_id, "campaign import", transfers, Audience.PLAYER),
    ]
