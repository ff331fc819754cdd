"""Small facts that the bot keeps about itself."""

from sqlalchemy import select

from bot.store.connection.database import Database, Write
from bot.store.schema import facts


async def recall(database: Database, name: str) -> str | None:
    rows = await database.read(select(facts.c.value).where(facts.c.name == name))
    return rows[0].value if rows else None


async def recall_all(database: Database, prefix: str) -> dict[str, str]:
    """Return the facts whose names begin with `prefix`, by the rest of their names."""
    rows = await database.read(select(facts).where(facts.c.name.startswith(prefix, autoescape=True)))
    return {row.name.removeprefix(prefix): row.value for row in rows}


def remembering(database: Database, name: str, value: str) -> Write:
    return database.upsert(facts, name=name, value=value)


def forgetting(name: str) -> Write:
    return Write(facts.delete().where(facts.c.name == name))


async def remember(database: Database, name: str, value: str) -> None:
    await database.write(remembering(database, name, value))
