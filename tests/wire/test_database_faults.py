"""A full, locked or unreachable database: a clear message, nothing lost, and no restart."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest
from sqlalchemy import event, make_url

from bot.runtime.outages import Unavailable
from bot.store.connection import engines
from bot.store.connection.database import Database, Write
from bot.store.schema import log
from tests.postgres import needs_postgres
from tests.wire import crashes
from tests.wire.player import title_of

pytestmark = [pytest.mark.usefixtures("misses"), pytest.mark.logs_errors]


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT", 0.5)


@asynccontextmanager
async def meddling(database):
    """Yield a transaction of someone else's."""
    engine = engines.async_engine_for(database.address, patient=True)
    async with engine.begin() as connection:
        yield connection
    await engine.dispose()


@asynccontextmanager
async def locked(database):
    async with meddling(database) as connection:
        await connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if database.is_sqlite else "LOCK TABLE log IN SHARE MODE"
        )
        yield


@asynccontextmanager
async def full(database):
    async def execute(*statements):
        async with meddling(database) as connection:
            for statement in statements:
                await connection.exec_driver_sql(statement)

    if database.is_sqlite:
        pages = 1  # SQLite takes that to mean the size that the file has now.

        @event.listens_for(database.sqlite_writer.engine, "before_cursor_execute")
        def cap_the_file(connection, cursor, *_):
            cursor.execute(f"PRAGMA max_page_count = {pages}")

        await execute(
            "CREATE TABLE ballast (weight)",
            "CREATE TRIGGER heavy AFTER INSERT ON log BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END",
        )
        yield
        pages = 2**30
    else:
        await execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE INSERT ON log EXECUTE FUNCTION no_room()",
        )
        yield
        await execute("DROP FUNCTION no_room CASCADE")


class Cable:
    """A relay to the database server that can be unplugged."""

    def __init__(self, port):
        self.plugged_in, self._port, self._ends = True, port, []

    async def relay(self, near_reader, near_writer):
        if not self.plugged_in:
            near_writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._ends += [near_writer, far_writer]
        await asyncio.gather(self._pipe(near_reader, far_writer), self._pipe(far_reader, near_writer))

    @asynccontextmanager
    async def unplugged(self):
        self.plugged_in = False
        for end in self._ends:
            end.transport.abort()
        yield
        self.plugged_in = True

    async def _pipe(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()


async def play_through(outage, state, bot, player):
    await player.start()
    await bot.delivery.drain(60)

    async with outage:
        refused = await player.answered(player.click())
    await player.advance()

    assert f"My database is {state}" in refused.told
    assert refused.acknowledged_in is not None
    assert ["Round 1" in title_of(message) for message in player.seen] == [False, True]


@pytest.mark.parametrize("outage", [locked, full])
async def test_an_outage_is_explained_and_the_same_button_works_after_it(bot, player, outage):
    await play_through(outage(bot.database), outage.__name__, bot, player)


@needs_postgres
async def test_an_unreachable_server_is_explained_and_found_again(running, settings, player):
    address = make_url(settings.database_url)
    cable = Cable(address.port)
    async with await asyncio.start_server(cable.relay, "127.0.0.1") as relay:
        url = address.set(port=relay.sockets[0].getsockname()[1]).render_as_string(hide_password=False)
        async with running(replace(settings, database_url=url)) as bot:
            await play_through(cable.unplugged(), "unreachable", bot, player)


async def test_a_round_posted_during_an_outage_is_marked_as_sent_after_it(bot, server, player, settings):
    release = asyncio.Event()

    async def hold_the_round(request):
        if "/callback" in request.path:
            await release.wait()

    server.intercept = hold_the_round
    await player.slash("fight")
    await server.until(lambda: server.count("/callback"))
    async with locked(bot.database):
        release.set()
        await bot.delivery.drain(60)
    assert len(await bot.encounters.store.unsent()) == 1

    await player.advance()
    await bot.delivery.drain(60)

    assert await crashes.audit(server, settings.database_url) == (2, [], [], [])


async def test_those_queued_behind_a_lock_do_not_each_wait_for_it(settings, monkeypatch):
    """Were each to wait its turn, this would run past the time limit of a test."""
    monkeypatch.setattr(engines, "SECONDS_TO_WAIT", 2)
    database = Database(settings.database_url)
    await database.open()
    write = Write(log.delete())
    async with locked(database):
        for _ in range(70):
            with pytest.raises(Unavailable, match="locked"):
                await database.write(write)
    await database.write(write)
    await database.close()
