"""Which message of each fight is kept up to date, so that it can still be edited after a restart."""

from typing import NamedTuple

from sqlalchemy import select

from bot.model.encounter import Place
from bot.store.connection.database import Database, Write
from bot.store.schema import encounters, live_messages, log


class LiveMessage(NamedTuple):
    """It was posted at one revision, and last written at another. The `digest` is of what it then said."""

    encounter_id: int
    message_id: int
    posted_at: int
    true_at: int
    digest: str


class LiveMessageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, encounter_id: int) -> LiveMessage | None:
        rows = await self._database.read(select(live_messages).filter_by(encounter_id=encounter_id))
        return LiveMessage(*rows[0]) if rows else None

    async def save(self, message: LiveMessage) -> None:
        await self._database.write_unsynced([self._database.upsert(live_messages, **message._asdict())])

    async def edited(self, message: LiveMessage) -> None:
        """Record what a message now says, unless a newer one has taken its place."""
        update = live_messages.update().filter_by(
            encounter_id=message.encounter_id, message_id=message.message_id
        )
        await self._database.write_unsynced(
            [Write(update.values(true_at=message.true_at, digest=message.digest))]
        )

    async def forget(self, message: LiveMessage) -> None:
        delete = live_messages.delete().filter_by(
            encounter_id=message.encounter_id, message_id=message.message_id
        )
        await self._database.write_unsynced([Write(delete)])

    async def behind(self) -> list[tuple[int, Place]]:
        """Return the id and place of each fight that is on, and has moved since its message was written."""
        later = select(log.c.revision).where(
            log.c.encounter_id == encounters.c.id, log.c.revision > live_messages.c.true_at
        )
        query = (
            select(*encounters.c["id", "guild_id", "channel_id"])
            .join_from(encounters, live_messages)
            .where(encounters.c.live_in.is_not(None), later.exists())
        )
        return [(key, Place(guild, channel)) for key, guild, channel in await self._database.read(query)]
