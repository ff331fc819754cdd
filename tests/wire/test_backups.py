"""Backing up, restoring and moving a database, each tested by playing on."""

import asyncio
import stat
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.settings import Settings, sqlite_url
from bot.store.schema import metadata
from tests.postgres import needs_postgres
from tests.wire import crashes
from tests.wire.player import title_of

pytestmark = pytest.mark.usefixtures("misses")


@pytest.fixture
def elsewhere(tmp_path):
    return Settings(sqlite_url(tmp_path / "elsewhere" / "lanista.db"))


async def contents(bot):
    tables = metadata.sorted_tables
    return [sorted(await bot.database.read(select(table).order_by(*table.primary_key))) for table in tables]


async def play_a_round(bot, player):
    await player.answered(player.slash("character create", name="Þóra", template="dwarf"))
    await player.start()
    await player.advance()
    await bot.delivery.drain(60)
    return await contents(bot)


async def test_a_restore_goes_back_to_the_backup_and_play_goes_on(running, player, lanista, tmp_path):
    async with running() as bot:
        saved, button = await play_a_round(bot, player), player.prompt
        assert "Saved" in await asyncio.to_thread(lanista, "backup", "saved.db")
        await player.advance()
        refused = await asyncio.to_thread(lanista, "restore", "saved.db", "--replace", fails=True)
        assert "Stop it first" in refused

    assert "add --replace" in await asyncio.to_thread(lanista, "restore", "saved.db", fails=True)
    assert "Restored" in await asyncio.to_thread(lanista, "restore", "saved.db", "--replace")

    async with running() as bot:
        assert await contents(bot) == saved
        exchange = await player.click(message=button)
        await player.until(lambda: exchange.answers)
    assert "Round 2" in title_of(exchange.answers[0])
    assert stat.S_IMODE((tmp_path / "saved.db").stat().st_mode) == 0o600


async def test_a_backup_made_under_load_is_whole(server, bot, player, lanista, tmp_path):
    async with crashes.playing([replace(player, channel=channel) for channel in range(100, 103)]):
        await crashes.busy(server, calls=30)
        await asyncio.to_thread(lanista, "backup", "busy.db")
    found = await crashes.audit(server, sqlite_url(tmp_path / "busy.db"))
    assert found.half_done == []
    assert found.done - len(found.lost) >= 6


@needs_postgres
async def test_sqlite_is_copied_to_postgresql_and_play_goes_on(running, player, lanista, settings, elsewhere):
    def copy(**expected):
        return lanista("copy", settings.database_url, LANISTA_DATABASE_URL=elsewhere.database_url, **expected)

    async with running(elsewhere) as bot:
        saved = await play_a_round(bot, player)
        assert "Stop it first" in await asyncio.to_thread(copy, fails=True)

    assert ":***@127.0.0.1" in await asyncio.to_thread(copy)

    async with running() as bot:
        assert await contents(bot) == saved
        await player.advance()
    assert "Round 2" in title_of(player.prompt)


async def test_a_file_that_is_no_backup_leaves_the_database_alone(running, player, lanista, tmp_path):
    async with running() as bot:
        saved = await play_a_round(bot, player)
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    (tmp_path / "empty.db").touch()
    await asyncio.to_thread(lanista, "backup", "whole.db")
    (tmp_path / "torn.db").write_bytes((tmp_path / "whole.db").read_bytes()[:-4096] + b"\xff" * 4096)

    for name, cause in (("notes.txt", "damaged"), ("empty.db", "no Lanista data"), ("torn.db", "damaged")):
        assert cause in await asyncio.to_thread(lanista, "restore", name, "--replace", fails=True)

    async with running() as bot:
        assert await contents(bot) == saved
