"""Each campaign's party, and the lock under which coins and goods move."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.campaigns.party.deals import Deal
from bot.characters.manager import Characters
from bot.model.campaign import Campaign
from bot.model.party import Party
from bot.store import characters as store
from bot.store.connection.database import Database
from bot.store.shelves import PARTY, Kept


class Parties:
    def __init__(self, database: Database, characters: Characters) -> None:
        self._database = database
        self._characters = characters

    async def look(self, campaign: Campaign) -> Deal:
        """Return the party and the campaign's characters as they stand."""
        party = await PARTY.get(self._database, campaign) or Kept("", Party())
        return Deal(campaign, party, await self._characters.all_in(campaign))

    @asynccontextmanager
    async def dealing(self, campaign: Campaign, user_id: int, reason: str) -> AsyncIterator[Deal]:
        """Yield a fresh deal, and commit it at the end of the block, unless that raises.

        The campaign's sheets are locked meanwhile, so `Characters.apply` must wait until afterwards.
        """
        async with self._characters.lock(campaign):
            deal = await self.look(campaign)
            yield deal
            await store.commit(self._database, *deal.writes(self._database, user_id, reason))
