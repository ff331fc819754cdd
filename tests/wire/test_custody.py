"""One process for each server, and a database that is swapped under it."""

import asyncio
import shutil

import pytest

from bot.settings import sqlite_url
from bot.store.connection.engines import Unusable, address_of
from bot.store.upkeep.locks import EVERY_SERVER, InUse, Shard, ShardLock
from tests.postgres import needs_postgres
from tests.wire import crashes
from tests.wire.host import exit_code, kill
from tests.wire.test_database_faults import meddling

DROP_THE_OTHERS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


@pytest.fixture
def file(host, tmp_path):
    file = tmp_path / "live.db"
    host.environment["LANISTA_DATABASE_URL"] = sqlite_url(file)
    return file


async def test_a_second_process_is_refused_until_the_first_is_killed(host, player):
    first = await host.run()
    assert await exit_code(await host.spawn("run", "--shard-count", "2", "--shard-ids", "1")) == 1
    assert "Stop it first" in host.log
    await kill(first)
    await host.run()
    await player.start()


@needs_postgres
async def test_shards_are_refused_just_when_they_share_a_server(settings):
    address = address_of(settings.database_url)
    async with ShardLock(address, [Shard(2, 1)]):
        for rival in (Shard(2, 1), Shard(4, 3), Shard(3, 0), *EVERY_SERVER):
            with pytest.raises(InUse):
                await ShardLock(address, [rival]).__aenter__()
        async with ShardLock(address, [Shard(4, 0)]), ShardLock(address, [Shard(4, 2)]):
            pass


@needs_postgres
async def test_restore_is_refused_after_the_bots_connections_are_dropped(host, database, lanista, player):
    await host.run()
    await asyncio.to_thread(lanista, "backup", "saved.db")
    async with meddling(database) as connection:
        await connection.exec_driver_sql(DROP_THE_OTHERS)
    assert "Stop it first" in await asyncio.to_thread(lanista, "restore", "saved.db", "--replace", fails=True)
    await player.start()


@needs_postgres
async def test_tables_that_were_made_anew_are_noticed(database):
    async with ShardLock(database.address, EVERY_SERVER) as lock:
        keeping = asyncio.create_task(lock.keep())
        while not keeping.done():
            async with meddling(database) as connection:
                await connection.exec_driver_sql("DROP TABLE facts")
                await connection.exec_driver_sql("CREATE TABLE facts ()")
            await asyncio.wait([keeping], timeout=0.2)
        with pytest.raises(Unusable, match="was replaced"):
            await keeping


@pytest.mark.parametrize("replaced", [True, False])
async def test_what_was_played_is_saved_when_the_file_goes(server, host, player, file, lanista, replaced):
    process = await host.run()
    await asyncio.to_thread(lanista, "backup", "old.db", LANISTA_DATABASE_URL=sqlite_url(file))
    await player.start()

    if replaced:
        file.with_name("old.db").replace(file)
    else:
        file.unlink()

    assert await exit_code(process) == 1
    (saved,) = file.parent.glob("live-rescued-*.db")
    assert str(saved) in host.log
    assert (await crashes.audit(server, sqlite_url(saved)))[:3] == (1, [], [])
    if replaced:
        report = await asyncio.to_thread(lanista, "doctor", LANISTA_DATABASE_URL=sqlite_url(file))
        assert "Live fights: 0." in report


async def test_a_file_that_is_copied_over_stops_the_bot(host, file, lanista):
    process = await host.run()
    await asyncio.to_thread(lanista, "backup", "old.db", LANISTA_DATABASE_URL=sqlite_url(file))
    shutil.copyfile(file.with_name("old.db"), file)
    assert await exit_code(process) == 1
    assert "was overwritten" in host.log
