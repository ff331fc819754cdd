"""What differs between SQLite and PostgreSQL: addresses, connections, and the ways they fail."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.runtime.outages import Unavailable
from bot.store.connection import url_options

APPLICATION = "lanista"
SECONDS_TO_WAIT = 4.0  # This leaves a second in which to tell the user, who is promised five.
BRIEF_MILLISECONDS = 5

_SQLITE_READERS = 2  # Each has a thread and a page cache of its own.
# A page cache of 512 KB is enough: the operating system's is behind it, and any write empties a reader's.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-512")
_EXAMPLES = (
    "Write LANISTA_DATABASE_URL as sqlite:///path/to/lanista.db or postgresql://user:password@host/database."
)
_SQLITE_STATES = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "unreachable",
    sqlite3.SQLITE_IOERR: "unreachable",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
}
# By the start of the SQLSTATE: https://www.postgresql.org/docs/current/errcodes-appendix.html
_POSTGRES_STATES = {
    ("53100",): "full",
    ("55P03",): "locked",
    ("25006", "42501"): "read-only",
    ("08", "28", "3D", "53", "57P"): "unreachable",
}

T = TypeVar("T")


class Unusable(Exception):
    """A database that Lanista cannot work with. The text says what to do, and never quotes a password."""


class SqliteWriter:
    """Runs a whole transaction in one trip to a thread. Through aiosqlite each statement takes three."""

    def __init__(self, address: URL) -> None:
        self.engine = create_engine(address, connect_args={"timeout": SECONDS_TO_WAIT}, hide_parameters=True)
        event.listen(self.engine, "connect", _prepare_sqlite)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._connection: Connection | None = None
        self.check: Callable[[], None] = lambda: None
        """Called before and after each transaction, to raise if the file is no longer the right one."""

    async def transact(
        self,
        work: Callable[[Connection, T], None],
        argument: T,
        *,
        briefly: bool = False,
        synced: bool = True,
    ) -> None:
        """Commit what `work` does. With `briefly`, hardly wait for a lock.

        Unless it is `synced`, the commit does not wait for the disk.
        """
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(self._thread, self._transact, work, argument, briefly, synced)

    def close(self) -> None:
        """Let go of the database, until the next transaction."""
        if self._connection:
            self._connection.close()
        self._connection = None
        self.engine.dispose()

    def _transact(
        self, work: Callable[[Connection, T], None], argument: T, briefly: bool, synced: bool
    ) -> None:
        self.check()
        connection = self._connection = self._connection or self.engine.connect()
        try:
            if briefly:
                connection.connection.execute(f"PRAGMA busy_timeout = {BRIEF_MILLISECONDS}")
            if not synced:
                connection.connection.execute("PRAGMA synchronous = NORMAL")
            with connection.begin():
                # A deferred transaction that turns out to write fails at once if another is writing.
                connection.connection.execute("BEGIN IMMEDIATE")
                work(connection, argument)
            if not synced:
                connection.connection.execute("PRAGMA synchronous = FULL")
        except Exception:
            # A commit that fails can leave its transaction open.
            self.close()
            raise
        if briefly:
            connection.connection.execute(f"PRAGMA busy_timeout = {SECONDS_TO_WAIT * 1000:.0f}")
        self.check()


def address_of(text: str) -> URL:
    """Read a database's URL, or raise `Unusable`."""
    try:
        address = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise Unusable(f"I cannot read the database URL. {_EXAMPLES}") from None
    if address.get_backend_name() == "sqlite":
        if address.database in (None, "", ":memory:"):
            raise Unusable(f"The database URL names no file. {_EXAMPLES}")
        return address_of_file(Path(address.database).expanduser())
    if address.get_backend_name() not in ("postgres", "postgresql"):
        raise Unusable(f"Lanista works with SQLite and PostgreSQL only. {_EXAMPLES}")
    if "@" in f"{address.host}{address.database}":
        raise Unusable("The database's password has an @ in it. Write that as %40.")
    if find_spec("asyncpg") is None:
        raise Unusable('PostgreSQL needs its extra. In a clone of Lanista, run: pip install ".[postgres]"')
    if fault := url_options.fault_in(address):
        raise Unusable(fault)
    return address.set(drivername="postgresql")


def address_of_file(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def file_of(address: URL) -> Path | None:
    """Return where a SQLite database is kept."""
    return Path(address.database or "") if address.drivername == "sqlite" else None


def shown(address: URL) -> str:
    """Name a database without its password."""
    return str(file_of(address) or address.set(query={}).render_as_string(hide_password=True))


def async_engine_for(address: URL, *, patient: bool = False) -> AsyncEngine:
    """Return an engine that soon gives up on a stuck database, unless it is `patient`."""
    options: dict[str, Any] = {"timeout": SECONDS_TO_WAIT}
    if file_of(address):
        engine = create_async_engine(
            address.set(drivername="sqlite+aiosqlite"),
            connect_args=options,
            hide_parameters=True,
            pool_size=_SQLITE_READERS,
            max_overflow=0,
        )
        event.listen(engine.sync_engine, "connect", _prepare_sqlite)
        return engine
    options |= url_options.connect_arguments(address)
    if not patient:
        options["command_timeout"] = 3 * SECONDS_TO_WAIT
        options["server_settings"] |= {
            "application_name": APPLICATION,
            "lock_timeout": f"{SECONDS_TO_WAIT * 1000:.0f}",
        }
    return create_async_engine(
        "postgresql+asyncpg://", connect_args=options, hide_parameters=True, pool_pre_ping=True
    )


@contextmanager
def outages() -> Iterator[None]:
    """Raise `Unavailable` in place of an error that is the database's fault, and not the statement's."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", None) or error
        if state := _state_shown_by(cause, disconnected=getattr(error, "connection_invalidated", False)):
            raise Unavailable(state, cause) from error
        raise


def _state_shown_by(error: BaseException, *, disconnected: bool) -> str | None:
    if code := getattr(error, "sqlite_errorcode", 0):
        return _SQLITE_STATES.get(code & 0xFF)
    if disconnected or isinstance(error, OSError | exc.TimeoutError):
        return "unreachable"
    code = getattr(error, "sqlstate", None) or ""
    return next((state for starts, state in _POSTGRES_STATES.items() if code.startswith(starts)), None)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
