import logging
from contextlib import nullcontext
from itertools import count

import pytest
import simcord
from click.testing import CliRunner
from hypothesis import settings as hypothesis_settings

from bot import cli
from bot.encounters import manager as encounters
from bot.messaging import delivery, live_messages
from bot.settings import Settings, sqlite_url
from bot.store.connection.database import Database
from tests import postgres
from tests.support.table import Table, new_bot

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50
)
hypothesis_settings.load_profile("seeded")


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


@pytest.fixture
async def database(settings):
    database = Database(settings.database_url)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def table(settings, monkeypatch):
    monkeypatch.setattr(delivery, "SECONDS_BETWEEN_MARKS", 0)  # The simulation would sit out each pause.
    monkeypatch.setattr(live_messages, "SECONDS_BETWEEN_EDITS", 0)
    env = simcord.Env(new_bot(settings), settle_timeout=30)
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
