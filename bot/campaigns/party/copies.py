"""The party and the shop, on their way to a campaign's file and back."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.party import THE_PARTY, Party, PartyCopy, Transfer
from bot.store.books import ledger
from bot.store.connection.database import Database, Write
from bot.store.shelves import PARTY, SHOP, Kept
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
        party = self.party.body
        return PartyCopy(coins=party.coins, stash=party.stash, shop=self.shop.body, prisoners=party.prisoners)


async def read(database: Database, campaign: Campaign) -> Stored:
    return Stored(
        await PARTY.get(database, campaign) or Kept("", Party()),
        await SHOP.get(database, campaign) or Kept("", Shop()),
    )


def restoring(
    database: Database, campaign: Campaign, old: Stored, new: PartyCopy, members: Sequence[int]
) -> list[Write]:
    party = replace(
        old.party.body, members=list(members), coins=new.coins, stash=new.stash, prisoners=new.prisoners
    )
    return [
        PARTY.saving(database, campaign, old.party._replace(body=party)),
        SHOP.saving(database, campaign, old.shop._replace(body=new.shop)),
    ]


def transfers(old: PartyCopy, new: PartyCopy) -> list[Transfer]:
    """Return what the party gains and loses as it is restored."""
    return ledger.gains_and_losses(THE_PARTY, Bundle(old.coins, old.stash), Bundle(new.coins, new.stash))
