"""A running bot's hold on its database: no rival gets in, and it notices if the database is swapped."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing

from sqlalchemy import event

from bot.store.connection.database import Database
from bot.store.connection.engines import file_of
from bot.store.upkeep.file_watch import FileWatch
from bot.store.upkeep.locks import Shard, ShardLock, file_locked


@asynccontextmanager
async def custody_of(
    database: Database, shards: Sequence[Shard]
) -> AsyncIterator[Callable[[], Awaitable[None]]]:
    """Open the database for these shards, or raise `InUse`. Close it before you leave.

    This yields a function to wait on. When that ends, the database is no longer the bot's, which must stop.
    """
    address = database.address
    if (file := file_of(address)) and database.sqlite_writer:
        async with file_locked(address, file, " Several processes need PostgreSQL."):
            await database.open()
            with closing(FileWatch(file)) as watch:
                database.sqlite_writer.check = watch.check
                # A new connection would pair the new file with the old one's log.
                for engine in (database.async_engine.sync_engine, database.sqlite_writer.engine):
                    event.listen(engine, "do_connect", lambda *_: watch.check())
                try:
                    yield watch.keep
                finally:
                    watch.rescue()
    else:
        advice = " To run both, give them one --shard-count and different --shard-ids."
        async with ShardLock(address, shards, advice) as lock:
            await database.open()
            yield lock.keep
