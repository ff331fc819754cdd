"""What a release offered and Lanista itself no longer uses. `data/released.toml` leads here."""

import gc
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import URL, Connection, Engine
from sqlalchemy.ext.asyncio import AsyncSession

from bot.narration.message import Message
from bot.store.connection.engines import async_engine_for, file_of, outages

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Prepare = Callable[[Message], Awaitable[dict[str, Any]]]

WEAPON_ARM, SHIELD_ARM = "right-arm", "left-arm"
TRUNK = ("chest", "abdomen")


def settle() -> None:
    """Spare the garbage collector all that is loaded by now."""
    gc.collect()
    gc.freeze()


async def awaiting(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call plain SQLAlchemy code, and let the event loop run whenever that waits for the database."""
    async with AsyncSession() as session:
        return await session.run_sync(lambda _: work(*arguments))


def engine_for(address: URL, *, patient: bool = False) -> Engine:
    """Return an engine to use inside `awaiting`."""
    return async_engine_for(address, patient=patient).sync_engine


@contextmanager
def maintenance(address: URL) -> Iterator[Connection]:
    """Do inside `awaiting` what `bot.store.connection.database.own_connection` does."""
    engine = engine_for(address, patient=True)
    try:
        with outages():
            if file := file_of(address):
                file.parent.mkdir(parents=True, exist_ok=True)
            with engine.begin() as connection:
                yield connection
    finally:
        engine.dispose()
