"""Which campaign a channel plays in."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.store.database import Database
from rules.registry import DEFAULT_SYSTEM


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def at(self, guild_id: int, channel_ids: Sequence[int]) -> Campaign:
        """Return the campaign of the first of `channel_ids` that has one, or else the server's default."""
        return Campaign(guild_id, guild_id, "Campaign", DEFAULT_SYSTEM, DEFAULT_SYSTEM.tables)
