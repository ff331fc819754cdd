import asyncio
import gc
import logging
import os
import shutil
import sys
from contextlib import nullcontext
from itertools import count

import pytest
import simcord
from click.testing import CliRunner
from hypothesis import settings as hypothesis_settings

from bot import cli
from bot.client import Lanista
from bot.encounters import manager as encounters
from bot.messaging import delivery, live_messages
from bot.runtime import worker_process, workers
from bot.settings import Settings, sqlite_url
from bot.store.connection.database import Database
from bot.store.connection.engines import address_of, file_of
from tests import postgres
from tests.support.table import QuickStarter, Table, new_bot

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis_settings.load_profile("seeded")


def pytest_configure():
    # Without bytecode, every bot that starts would compile its cogs, and every process all of Lanista.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare the garbage collector from walking the code and the tests, which stay to the end."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    """Errors in button callbacks and background tasks show up nowhere but in the log."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors"), caplog.text


@pytest.fixture(autouse=True)
def known_seeds(monkeypatch):
    seeds = count(1)
    monkeypatch.setattr(encounters, "token_hex", lambda size: f"{next(seeds):0{2 * size}x}")


@pytest.fixture
def settings(tmp_path):
    """An empty database: on PostgreSQL if a server is named, and otherwise SQLite."""
    sqlite = nullcontext(sqlite_url(tmp_path / "lanista.db"))
    with postgres.fresh_database() if postgres.SERVER else sqlite as url:
        yield Settings(url)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "lanista.db"

    async def migrate():
        database = Database(sqlite_url(file))
        await database.open()
        await database.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return file


@pytest.fixture
def migrated(settings, migrated_file):
    """Start from a copy of what the migrations make, unless the test has a database already."""
    file = file_of(address_of(settings.database_url))
    if file and not file.exists():
        shutil.copy(migrated_file, file)


@pytest.fixture
async def database(settings, migrated):
    database = Database(settings.database_url)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def table(settings, migrated, monkeypatch, request):
    monkeypatch.setattr(delivery, "SECONDS_BETWEEN_MARKS", 0)  # The simulation would sit out each pause.
    monkeypatch.setattr(live_messages, "SECONDS_BETWEEN_EDITS", 0)
    if not request.node.get_closest_marker("real_workers"):  # A process takes longer than most tests.
        monkeypatch.setattr(workers, "_ask_a_process", worker_process.answer)
    client = Lanista if request.node.get_closest_marker("unloads_cogs") else QuickStarter
    env = simcord.Env(new_bot(settings, client), settle_timeout=30)
    await env.start()
    table = Table(env, settings, monkeypatch)
    await env.settle()
    yield table
    await env.shutdown()
    await env.bot.encounters.drain()
    env.bot.workers.close()
    await env.bot.database.close()
    env.raise_errors()


@pytest.fixture
def lanista(settings, tmp_path, monkeypatch):
    """Run a subcommand in this process, with the test's database, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def lanista(*arguments, fails=False, **environment):
        defaults = {"DISCORD_TOKEN": "not.a.token", "LANISTA_DATABASE_URL": settings.database_url}
        result = CliRunner().invoke(cli.app, arguments, env=defaults | environment, catch_exceptions=False)
        assert result.exit_code == fails, result.output
        return result.output

    return lanista


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "settings" in item.fixturenames:
            item.add_marker("database")
