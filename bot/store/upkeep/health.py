"""What `lanista doctor` finds out about a database, without changing it."""

from typing import NamedTuple

from sqlalchemy import URL, Connection, false, func, select

from bot.model.character import NO_OWNER
from bot.store.connection import revisions
from bot.store.connection.database import own_connection
from bot.store.connection.engines import SECONDS_TO_WAIT, Unusable, file_of
from bot.store.schema import characters, encounters, facts, log, set_aside
from bot.store.upkeep import spoiled


class Health(NamedTuple):
    """The counts are made only at the newest revision. `faults` are looked for at any."""

    revision: str | None = None
    live_fights: int = 0
    characters: int = 0
    unposted: int = 0
    faults: tuple[spoiled.Spoiled, ...] = ()
    set_aside: tuple[str, ...] = ()
    npcs: int = 0


async def examine(address: URL) -> Health:
    """Return how a database is, or raise `Unusable` or `Unavailable` if Lanista could not run on it."""
    if (file := file_of(address)) and not file.exists():
        return Health()
    async with own_connection(address) as connection:
        return await connection.run_sync(_examine)


def _examine(connection: Connection) -> Health:
    revision = revisions.revision_of(connection)
    if connection.dialect.name == "sqlite":
        if (fault := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()) != "ok":
            raise Unusable(f"The database is damaged ({fault}). Move it aside, and restore a backup.")
    else:
        connection.exec_driver_sql(f"SET lock_timeout = {SECONDS_TO_WAIT * 1000:.0f}")
    faults = tuple(spoiled.find(connection)) if revision else ()
    if revision != revisions.KNOWN[-1]:
        return Health(revision, faults=faults)
    count = select(func.count())
    live, sheets, npcs, unposted = [
        connection.execute(query).scalar_one()
        for query in (
            count.where(encounters.c.live_in.is_not(None)),
            count.where(characters.c.owner_id != NO_OWNER),
            count.where(characters.c.owner_id == NO_OWNER),
            count.where(log.c.unsent),
        )
    ]
    connection.execute(facts.delete().where(false()))  # This deletes nothing, but needs the right to write.
    kept = connection.execute(select(set_aside.c.what, set_aside.c.reason).order_by(set_aside.c.at))
    return Health(
        revision, live, sheets, unposted, faults, tuple(f"{what}: {why}" for what, why in kept), npcs
    )
