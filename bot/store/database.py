"""The connection to SQLite or PostgreSQL, with one writer that commits whatever is waiting."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Executable, Row, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class Write(NamedTuple):
    """One statement. If it changes no row, `otherwise` is raised and its transaction is undone.

    Transactions made of the very same statement objects are sent together, so keep those of a busy
    path in constants, and pass their values as `parameters`.
    """

    statement: Executable
    parameters: Mapping[str, Any] | None = None
    otherwise: Exception | None = None


class _Job(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.engine = create_async_engine(
            address.set(drivername=_DRIVERS.get(address.drivername, address.drivername)), hide_parameters=True
        )
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
        self._waiting: list[_Job] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Create the database if need be, and bring its tables up to date."""
        if self.is_sqlite and self.engine.url.database:
            Path(self.engine.url.database).parent.mkdir(parents=True, exist_ok=True)
        async with self._transaction() as connection:
            await connection.run_sync(_migrate)

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        await self.engine.dispose()

    async def read(self, query: Executable, **parameters: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query, parameters)).all()

    async def write(self, *writes: Write) -> None:
        """Commit `writes`, all or none. They go ahead even if the caller is cancelled."""
        job = _Job(writes, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain(), name="writer")
        await asyncio.shield(job.done)

    def upsert(self, table: Table, **values: Any) -> Write:
        """Return a write that inserts a row, or updates the one with its primary key."""
        insert = (sqlite.insert if self.is_sqlite else postgresql.insert)(table).values(values)
        return Write(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Job]) -> None:
        try:
            async with self._transaction() as connection:
                await connection.run_sync(_execute, batch)
        except Exception as error:
            if len(batch) == 1:
                batch[0].done.set_exception(error)
                return
            for job in batch:
                await self._settle([job])
        else:
            for job in batch:
                job.done.set_result(None)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self.engine.begin() as connection:
            if self.is_sqlite:
                # A deferred transaction that turns out to write fails at once if another is writing.
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def _execute(connection: Connection, batch: list[_Job]) -> None:
    alike: defaultdict[object, list[Sequence[Write]]] = defaultdict(list)
    for job in batch:
        alone = any(write.otherwise or not write.parameters for write in job.writes)
        alike[id(job) if alone else tuple(id(write.statement) for write in job.writes)].append(job.writes)
    for transactions in alike.values():
        for step in zip(*transactions, strict=True):
            result = connection.execute(step[0].statement, [write.parameters or {} for write in step])
            if step[0].otherwise and not result.rowcount:
                raise step[0].otherwise


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, "head")
