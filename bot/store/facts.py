"""Small facts that the bot keeps about itself."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import facts


async def recall(database: Database, name: str) -> str | None:
    rows = await database.read(select(facts.c.value).where(facts.c.name == name))
    return rows[0].value if rows else None


async def remember(database: Database, name: str, value: str) -> None:
    await database.write(database.upsert(facts, name=name, value=value))
