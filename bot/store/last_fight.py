"""Find the fight that a channel had last."""

from sqlalchemy import select

from bot.store.connection.database import Database
from bot.store.schema import encounters


async def ended_in(database: Database, channel_id: int) -> list[int]:
    """Return the ids of the last few fights that ended in a channel, the newest first."""
    over = select(encounters.c.id).where(
        encounters.c.channel_id == channel_id, encounters.c.live_in.is_(None)
    )
    return [row.id for row in await database.read(over.order_by(encounters.c.id.desc()).limit(10))]
