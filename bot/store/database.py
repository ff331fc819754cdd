"""The connection to SQLite or PostgreSQL, with one writer that commits whatever is waiting."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import URL, Connection, Executable, Row, Table

from bot.runtime.outages import Unavailable
from bot.store import revisions
from bot.store.engines import SqliteWriter, address_of, awaiting, engine_for, file_of, outages

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite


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


class Database:
    """Reads and writes raise `Unavailable` while the database is, and work again once it is back."""

    def __init__(self, url: str) -> None:
        self.address = address_of(url)
        self.engine = engine_for(self.address)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self.sqlite_writer = SqliteWriter(self.address) if self.is_sqlite else None
        self.commits = 0
        self._waiting: list[_Job] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Create the database if need be, and bring its tables up to date."""
        await awaiting(self._migrate)

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        if self.sqlite_writer:
            self.sqlite_writer.close()
        await awaiting(self.engine.dispose)

    async def read(self, query: Executable, **parameters: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        def fetch() -> Sequence[Row[*tuple[Any, ...]]]:
            with outages(), self.engine.connect() as connection:
                return connection.execute(query, parameters).all()

        return await awaiting(fetch)

    async def write(self, *writes: Write) -> None:
        """Commit `writes`, all or none. They go ahead even if the caller is cancelled."""
        job = _Job(writes, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain(), name="writer")
        await job.done

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """Return an insert that can say what to do on a conflict."""
        dialect = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}")
        insert: sqlite.Insert | postgresql.Insert = dialect.insert(table)
        return insert

    def upsert(self, table: Table, **values: Any) -> Write:
        """Return a write that inserts a row, or updates the one with its primary key."""
        insert = self.insert(table).values(values)
        key = list(table.primary_key)
        # Setting a key column, even to what it was, makes PostgreSQL lock out the rows that refer to it.
        changes = {name: insert.excluded[name] for name in values if name not in table.primary_key.columns}
        if not changes:
            return Write(insert.on_conflict_do_nothing(index_elements=key))
        return Write(insert.on_conflict_do_update(index_elements=key, set_=changes))

    def _migrate(self) -> None:
        with maintenance(self.address) as connection:
            revisions.take_turn(connection)
            revisions.migrate(connection)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Job]) -> None:
        try:
            with outages():
                await self._commit(batch)
        except Exception as error:
            if len(batch) == 1 or isinstance(error, Unavailable):
                _finish(batch, error)
                return
            for job in batch:
                await self._settle([job])
        else:
            self.commits += 1
            _finish(batch, None)

    async def _commit(self, batch: list[_Job]) -> None:
        if self.sqlite_writer:
            await self.sqlite_writer.transact(_execute, batch)
        else:
            await awaiting(self._transact, batch)

    def _transact(self, batch: list[_Job]) -> None:
        with self.engine.begin() as connection:
            _execute(connection, batch)


@contextmanager
def maintenance(address: URL) -> Iterator[Connection]:
    """Open a connection of its own for work that may take long, and commit if the work succeeds.

    Use it inside `awaiting`.
    """
    engine = engine_for(address, patient=True)
    try:
        with outages():
            if file := file_of(address):
                file.parent.mkdir(parents=True, exist_ok=True)
            with engine.begin() as connection:
                yield connection
    finally:
        engine.dispose()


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
