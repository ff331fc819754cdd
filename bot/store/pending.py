"""What a person has yet to confirm or reveal, kept so that its button survives a restart."""

import logging
from typing import TypeVar

from sqlalchemy import select

from bot.runtime import clock
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import pending

log = logging.getLogger(__name__)

T = TypeVar("T")


async def put(
    database: Database, key: int, kind: str, body: object, *, user_id: int, guild_id: int | None, seconds: int
) -> None:
    """Keep `body` under `key`, an interaction's id, for some `seconds`. Clears out whatever has expired."""
    await database.write(clearing(), keeping(database, key, kind, body, user_id, guild_id, seconds))


def keeping(
    database: Database, key: int, kind: str, body: object, user_id: int, guild_id: int | None, seconds: int
) -> Write:
    """Return the write that `put` makes, for a transaction that does more."""
    row = {
        "guild_id": guild_id,
        "user_id": user_id,
        "expires_at": clock.now() + seconds,
        "document": gate.checked(kind, body, type(body)),
    }
    return database.upsert(pending, id=key, **row)


async def get(database: Database, key: int, kind: str, shape: type[T]) -> T | None:
    rows = await database.read(
        select(pending.c.document).where(pending.c.id == key, pending.c.expires_at >= clock.now())
    )
    try:
        return gate.read(kind, rows[0].document, shape) if rows else None
    except gate.Unreadable as fault:
        log.error("Waiting request %d cannot be read, and counts as expired: %s", key, fault)
        return None


def clearing() -> Write:
    """Return a write that deletes whatever has expired."""
    return Write(pending.delete().where(pending.c.expires_at < clock.now()))


def spend(key: int, otherwise: Exception) -> Write:
    """Return a write that uses `key` up, for the transaction that does what it was waiting for."""
    return Write(pending.delete().where(pending.c.id == key), otherwise=otherwise)


def dropping(keys: list[int]) -> Write:
    """Return a write that deletes whichever of `keys` are there."""
    return Write(pending.delete().where(pending.c.id.in_(keys)))
