"""Keep two processes from serving the same servers out of one database. A lock dies with its process."""

import asyncio
import math
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from filelock import FileLock, Timeout
from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.outages import Unavailable
from bot.store.connection.engines import APPLICATION, Unusable, async_engine_for, file_of, outages, shown

SECONDS_BETWEEN_CHECKS = 0.5

# A shard's advisory lock has two keys: this number plus the count of shards, and the shard's id.
_FIRST_KEY = int.from_bytes(b"La\0\0")
_ONE_AT_A_TIME = text(f"SELECT pg_advisory_xact_lock({int.from_bytes(b'lanistas')})")
_TAKE = text(f"SELECT pg_advisory_lock_shared({_FIRST_KEY} + :count, :id)")
_TAKEN_BY_OTHERS = text(
    f"SELECT classid::bigint - {_FIRST_KEY}, objid::bigint FROM pg_locks JOIN pg_stat_activity USING (pid)"
    " WHERE locktype = 'advisory' AND objsubid = 2 AND datname = current_database()"
    f" AND classid::bigint - {_FIRST_KEY} BETWEEN 1 AND 65535 AND application_name <> :name"
)
# The server drops the locks of a machine that has lost its power after 25 s, and not two hours.
_SET_UP = text(
    "SELECT set_config('application_name', :name, false), set_config('tcp_keepalives_idle', '10', false),"
    " set_config('tcp_keepalives_interval', '5', false), set_config('tcp_keepalives_count', '3', false)"
)
# A restore makes every table anew, which gives it another id.
_TABLE_ID = text("SELECT to_regclass('facts')::oid")


class Shard(NamedTuple):
    out_of: int
    id: int

    def overlaps(self, other: "Shard") -> bool:
        """Return whether any server is on both, as it is on shard 1 of 2 and shard 3 of 4."""
        return (self.id - other.id) % math.gcd(self.out_of, other.out_of) == 0


EVERY_SERVER = (Shard(1, 0),)


class InUse(Unusable):
    def __init__(self, address: URL, advice: str = "") -> None:
        super().__init__(f"Lanista is running on {shown(address)}. Stop it first.{advice}")


@asynccontextmanager
async def file_locked(address: URL, file: Path, advice: str = "") -> AsyncIterator[None]:
    """Have a SQLite file to oneself, or raise `InUse`."""
    lock = FileLock(f"{await asyncio.to_thread(file.resolve)}.lock", timeout=0)
    with outages():
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InUse(address, advice) from None
    try:
        yield
    finally:
        lock.release()


class ShardLock:
    """Shards on PostgreSQL, held by a connection of their own. Entering raises `InUse` if one is taken."""

    def __init__(self, address: URL, shards: Sequence[Shard], advice: str = "") -> None:
        self._address, self._shards, self._advice = address, shards, advice
        self._engine = async_engine_for(address)
        # The server may still keep a connection that this process has lost, and that one is no rival.
        self._name = {"name": f"{APPLICATION} lock {token_hex(8)}"}
        self._connection: AsyncConnection | None = None

    async def __aenter__(self) -> "ShardLock":
        await self._take()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._let_go()

    async def keep(self) -> None:
        """Take the lock again whenever its connection drops. Raise `Unusable` if someone got in between."""
        first = None
        while True:
            try:
                connection = self._connection or await self._take()
                with outages():
                    async with connection.begin():
                        table = await connection.scalar(_TABLE_ID)
            except Unavailable:
                await self._let_go()
            else:
                if table != (first := first or table):
                    raise Unusable(
                        f"{shown(self._address)} was replaced while Lanista was running, so it has stopped. "
                        "Start it again to play on from what the database holds now."
                    )
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)

    async def _take(self) -> AsyncConnection:
        try:
            with outages():
                connection = self._connection = await self._engine.connect()
                async with connection.begin():
                    await connection.execute(_SET_UP, self._name)
                    await connection.execute(_ONE_AT_A_TIME)
                    taken = [Shard(*row) for row in await connection.execute(_TAKEN_BY_OTHERS, self._name)]
                    if any(ours.overlaps(theirs) for ours in self._shards for theirs in taken):
                        raise InUse(self._address, self._advice)
                    for shard in self._shards:
                        await connection.execute(_TAKE, {"count": shard.out_of, "id": shard.id})
        except Exception:
            await self._let_go()
            raise
        return connection

    async def _let_go(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(Unavailable), outages():
                await connection.close()
        await self._engine.dispose()


@asynccontextmanager
async def alone_with(address: URL) -> AsyncIterator[None]:
    """Keep every bot off a database, or raise `InUse` if one is on it."""
    lock: AbstractAsyncContextManager[object]
    if file := file_of(address):
        lock = file_locked(address, file)
    else:
        # A bot whose connections were just dropped needs a moment to take its lock again.
        await asyncio.sleep(4 * SECONDS_BETWEEN_CHECKS)
        lock = ShardLock(address, EVERY_SERVER)
    async with lock:
        yield
