"""Which campaign a channel plays in."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.model.campaign import Campaign, Server
from bot.store.campaigns import CampaignStore
from bot.store.connection.database import Database, Write
from bot.store.shelves import DOWNTIME, Kept
from rules.sheets.downtime import Downtime

_MOST_CACHED = 4096


class Campaigns:
    """Finds each server's campaigns, and commits changes to them.

    Only one process serves a server, so what is read can be cached until this process changes it.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.store = CampaignStore(database)
        self._servers: OrderedDict[int, Server] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def at(self, guild_id: int, channel_ids: Sequence[int]) -> Campaign:
        """Return the campaign of the first of `channel_ids` that has one, or else the server's default."""
        return (await self.server(guild_id)).at(channel_ids)

    async def server(self, guild_id: int) -> Server:
        if server := self._servers.get(guild_id):
            self._servers.move_to_end(guild_id)
            return server
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            return await self._load(guild_id)

    @asynccontextmanager
    async def changing(self, guild_id: int) -> AsyncIterator[Server]:
        """Lock a server while changes to its campaigns are decided and committed."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            try:
                yield await self._load(guild_id)
            finally:
                self._servers.pop(guild_id, None)

    async def hours(self, campaign: Campaign) -> float:
        """Return how long a campaign has run by its own clock, which is never cached."""
        return await self.store.minutes(campaign) / 60

    def passing_time(self, campaign: Campaign, hours: float) -> Write:
        """Return a write that moves a campaign's clock on."""
        return self.store.adding_minutes(campaign, round(60 * hours))

    async def training(self, campaign: Campaign, character_id: int, hours: float) -> list[Write]:
        """Return the writes by which a character spends some hours, beside others who train or study.

        The clock moves only by as much as that takes the character past the rest.
        """
        if not hours:
            return []
        kept = await DOWNTIME.get(self._database, campaign) or Kept("", Downtime())
        now = await self.store.minutes(campaign)
        downtime = kept.body.as_of(now).spending(str(character_id), round(60 * hours))
        return [
            DOWNTIME.saving(self._database, campaign, kept._replace(body=downtime)),
            self.store.adding_minutes(campaign, downtime.end - now),
        ]

    async def commit(self, *writes: Write) -> None:
        """Commit what has been decided inside `changing`."""
        await self._database.write(*writes)

    async def _load(self, guild_id: int) -> Server:
        server = self._servers[guild_id] = self._servers.get(guild_id) or await self.store.server(guild_id)
        if len(self._servers) > _MOST_CACHED:
            self._servers.popitem(last=False)
        return server
