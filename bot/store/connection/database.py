"""The connection to SQLite or PostgreSQL, with one writer that commits whatever is waiting."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Executable, Row, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.runtime.outages import Unavailable
from bot.store.connection import revisions
from bot.store.connection.engines import (
    BRIEF_MILLISECONDS,
    SqliteWriter,
    address_of,
    async_engine_for,
    file_of,
    outages,
)

_SECONDS_OF_HASTE = 1
_WAIT_BRIEFLY = f"SET LOCAL lock_timeout = {BRIEF_MILLISECONDS}"


class Write(NamedTuple):
    """One statement. If it changes no row, `otherwise` is raised and its transaction is undone.

    Transactions made of the very same statement objects are sent together, step by step, so keep those
    of a busy path in constants, and pass their values as `parameters`.
    """

    statement: Executable
    parameters: Mapping[str, Any] | None = None
    otherwise: Exception | None = None


class _Job(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]
    synced: bool


class Database:
    """Reads and writes raise `Unavailable` while the database is, and work again once it is back."""

    def __init__(self, url: str) -> None:
        self.address = address_of(url)
        self.async_engine = async_engine_for(self.address)
        self.is_sqlite = self.async_engine.dialect.name == "sqlite"
        self.sqlite_writer = SqliteWriter(self.address) if self.is_sqlite else None
        self.commits = 0
        self._hasty_until = 0.0
        self._waiting: list[_Job] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Create the database if need be, and bring its tables up to date."""
        async with own_connection(self.address) as connection:
            await connection.run_sync(revisions.take_turn)
            await connection.run_sync(revisions.migrate)

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        if self.sqlite_writer:
            self.sqlite_writer.close()
        await self.async_engine.dispose()

    async def read(self, query: Executable, **parameters: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        with outages():
            async with self.async_engine.connect() as connection:
                if self._is_hasty() and not self.is_sqlite:  # No writer holds up a reader of SQLite.
                    await connection.exec_driver_sql(_WAIT_BRIEFLY)
                with self._noting_locks():
                    return (await connection.execute(query, parameters)).all()

    async def write(self, *writes: Write) -> None:
        """Commit `writes`, all or none. They go ahead even if the caller is cancelled."""
        await self._queue(writes, synced=True)

    async def write_unsynced(self, writes: Iterable[Write]) -> None:
        """Commit each of `writes` by itself, for what can be lost to a power cut without harm.

        They outlive a crash of the process. On SQLite they reach the disk with the next `write`.
        """
        await asyncio.gather(*(self._queue([write], synced=False) for write in writes))

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Return an insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def upsert(self, table: Table, **values: Any) -> Write:
        """Return a write that inserts a row, or updates the one with its primary key."""
        insert = self.insert(table).values(values)
        key = list(table.primary_key)
        # Setting a key column, even to what it was, makes PostgreSQL lock out the rows that refer to it.
        changes = {name: insert.excluded[name] for name in values if name not in table.primary_key.columns}
        if not changes:
            return Write(insert.on_conflict_do_nothing(index_elements=key))
        return Write(insert.on_conflict_do_update(index_elements=key, set_=changes))

    @contextmanager
    def _noting_locks(self) -> Iterator[None]:
        """Once one caller has waited for a lock in vain, those queued behind do not each wait again."""
        try:
            with outages():
                yield
        except Unavailable as outage:
            if outage.state == "locked":
                self._hasty_until = time.monotonic() + _SECONDS_OF_HASTE
            raise

    def _is_hasty(self) -> bool:
        return time.monotonic() < self._hasty_until

    def _queue(self, writes: Sequence[Write], *, synced: bool) -> asyncio.Future[None]:
        job = _Job(writes, asyncio.get_running_loop().create_future(), synced)
        self._waiting.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain(), name="writer")
        return job.done

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit_batch(batch)

    async def _commit_batch(self, batch: list[_Job]) -> None:
        try:
            with self._noting_locks():
                await self._commit(batch)
        except Exception as error:
            if len(batch) == 1 or isinstance(error, Unavailable):
                _finish(batch, error)
                return
            for job in batch:
                await self._commit_batch([job])
        else:
            self.commits += 1
            _finish(batch, None)

    async def _commit(self, batch: list[_Job]) -> None:
        if self.sqlite_writer:
            synced = any(job.synced for job in batch)
            await self.sqlite_writer.transact(_execute, batch, briefly=self._is_hasty(), synced=synced)
        else:
            async with self.async_engine.begin() as connection:
                if self._is_hasty():
                    await connection.exec_driver_sql(_WAIT_BRIEFLY)
                await connection.run_sync(_execute, batch)


@asynccontextmanager
async def own_connection(address: URL) -> AsyncIterator[AsyncConnection]:
    """Open a connection for work that may take long, and commit if the work succeeds."""
    engine = async_engine_for(address, patient=True)
    try:
        with outages():
            if file := file_of(address):
                file.parent.mkdir(parents=True, exist_ok=True)
            async with engine.begin() as connection:
                yield connection
    finally:
        await engine.dispose()


def _execute(connection: Connection, batch: list[_Job]) -> None:
    alike: defaultdict[object, list[Sequence[Write]]] = defaultdict(list)
    for job in batch:
        alike[_shape(job)].append(job.writes)
    for transactions in alike.values():
        for step in zip(*transactions, strict=True):
            result = connection.execute(step[0].statement, [write.parameters or {} for write in step])
            if step[0].otherwise and not result.rowcount:
                raise step[0].otherwise


def _shape(job: _Job) -> object:
    """Return what transactions must have in common to be sent together."""
    shape = []
    for statement, parameters, otherwise in job.writes:
        if otherwise or not parameters:
            return job.done
        shape.append((statement, *parameters))
    return tuple(shape)


def _finish(batch: list[_Job], error: Exception | None) -> None:
    for job in batch:
        if job.done.cancelled():
            continue
        if error:
            job.done.set_exception(error)
        else:
            job.done.set_result(None)
