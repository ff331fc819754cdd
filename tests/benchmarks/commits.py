"""Durable commits a second from 100 channels, beside plain sqlite3 writing the same rows in batches."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median

from sqlalchemy import select

from bot.store.connection.database import Database, Write
from bot.store.schema import log
from tests.benchmarks.rig import Figure, prompted, rigged

CHANNELS = 100
_APPEND = log.insert()


async def commits(quick):
    """Each channel's rows are copies of one that the real bot wrote for its first round."""
    turns, batches = (3, 10) if quick else (9, 30)
    async with rigged() as rig:
        for player in await rig.players(CHANNELS):
            await prompted(player, player.slash("fight"))
            await prompted(player, player.click())
        await rig.cpu_for(asyncio.sleep(0))
        database = Database(rig.host.environment["LANISTA_DATABASE_URL"])
        models = [row._asdict() for row in await database.read(select(log).where(log.c.revision == 2))]
        ours, theirs = [], []
        for turn in range(1, turns + 1):
            first = 2 * turn * batches
            ours.append(await _through_the_writer(database, _batches(models, first, batches)))
            theirs.append(_plainly(database.address.database, _batches(models, first + batches, batches)))
        await database.close()
    ours, theirs = (CHANNELS * batches / median(seconds) for seconds in (ours, theirs))
    what, ratio = f"Durable commits a second, {CHANNELS} channels", ours / theirs
    yield Figure(what, f"{ours:,.0f}", f"`sqlite3` {theirs:,.0f}", ratio, "≥ 0.6 ×", ratio >= 0.6)


def _batches(models, first, count):
    return [
        [row | {"revision": revision, "cause": f"{row['cause']}/{revision}"} for row in models]
        for revision in range(first, first + count)
    ]


async def _through_the_writer(database, batches):
    async def channel(rows):
        for row in rows:
            await database.write(Write(_APPEND, row))

    began = time.perf_counter()
    await asyncio.gather(*map(channel, zip(*batches, strict=True)))
    return time.perf_counter() - began


def _plainly(file, batches):
    insert = f"INSERT INTO log VALUES ({', '.join('?' * len(log.c))})"
    batches = [[tuple(row.values()) for row in batch] for batch in batches]
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
        began = time.perf_counter()
        for batch in batches:
            connection.execute("BEGIN IMMEDIATE")
            connection.executemany(insert, batch)
            connection.execute("COMMIT")
        return time.perf_counter() - began
