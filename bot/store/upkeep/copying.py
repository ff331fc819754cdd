"""Copy one whole database into another, of either kind: that is a backup, a restore and a move."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import schema
from bot.store.connection import revisions
from bot.store.connection.database import own_connection
from bot.store.connection.engines import APPLICATION, Unusable, file_of, shown
from bot.store.upkeep.locks import InUse, alone_with

_ROWS_AT_A_TIME = 500
_LARGE_ROWS_AT_A_TIME = 10
_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
)


async def copy(source: URL, target: URL, *, replace: bool = False) -> int:
    """Make `target` what `source` is at this moment, all or nothing, and return the number of rows.

    The source may be in use, and is not changed. The copy has its revision, and is migrated when it is run.
    """
    _require_possible(source, target)
    await require_idle(target)
    async with alone_with(target), own_connection(source) as reader:
        # Every read of one such transaction sees the database as the first did.
        await reader.exec_driver_sql(
            "BEGIN" if file_of(source) else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        revision = await reader.run_sync(revisions.revision_of)
        if revision is None:
            raise Unusable(f"{shown(source)} holds no Lanista data.")
        async with own_connection(target) as writer:
            await writer.run_sync(revisions.take_turn)
            if not replace and await writer.run_sync(_holds_data):
                raise Unusable(f"{shown(target)} already holds data. To overwrite it, add --replace.")
            return await _copy_rows(reader, writer, await writer.run_sync(_rebuild, revision))


async def move(source: URL, target: URL, *, replace: bool = False) -> int:
    """Copy a database that no bot is on: what was played after the copy began would be left behind."""
    _require_possible(source, target)
    await require_idle(source)
    async with alone_with(source):
        return await copy(source, target, replace=replace)


def _require_possible(source: URL, target: URL) -> None:
    if (file := file_of(source)) and not file.is_file():
        raise Unusable(f"There is no database at {file}.")
    require_different(source, target)


def require_different(source: URL, target: URL) -> None:
    first, second = (file.resolve() if (file := file_of(url)) else url for url in (source, target))
    if first == second:
        raise Unusable("A database cannot be copied onto itself.")


async def require_idle(address: URL) -> None:
    """Refuse a database that a Lanista has open, even one that holds no lock on it."""
    if file := file_of(address):
        busy = file.exists() and _is_open_elsewhere(file)
    else:
        async with own_connection(address) as connection:
            busy = bool(await connection.scalar(_OTHER_SESSIONS, {"name": APPLICATION}))
    if busy:
        raise InUse(address)


def _is_open_elsewhere(file: Path) -> bool:
    # In WAL mode every open connection holds a shared lock on the file, which this one cannot join.
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _own_tables(connection: Connection) -> MetaData:
    """Return Lanista's tables as this database has them, which may be as an older revision did."""
    tables = MetaData()
    present = inspect(connection).get_table_names()
    tables.reflect(connection, only=[name for name in present if name in schema.metadata.tables])
    return tables


def _holds_data(connection: Connection) -> bool:
    tables = _own_tables(connection).sorted_tables
    return any(connection.execute(select(t).limit(1)).first() for t in tables if t.name != schema.facts.name)


def _rebuild(connection: Connection, revision: str) -> MetaData:
    _own_tables(connection).drop_all(connection)
    connection.exec_driver_sql(f"DROP TABLE IF EXISTS {revisions.VERSION_TABLE}")
    revisions.migrate(connection, revision)
    return _own_tables(connection)


async def _copy_rows(reader: AsyncConnection, writer: AsyncConnection, tables: MetaData) -> int:
    copied = 0
    for table in tables.sorted_tables:
        is_large = table.name in (schema.maps.name, schema.map_pictures.name)
        at_a_time = _LARGE_ROWS_AT_A_TIME if is_large else _ROWS_AT_A_TIME
        async with reader.stream(select(table).execution_options(yield_per=at_a_time)) as result:
            async for rows in result.mappings().partitions():
                await writer.execute(table.insert(), [dict(row) for row in rows])
                copied += len(rows)
    return copied
