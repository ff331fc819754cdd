import asyncio
from contextlib import asynccontextmanager
from random import Random

import discord
import pytest
import yarl
from sqlalchemy import make_url

from bot.client import Lanista
from rules.dice.game_dice import Dice
from rules.fight import engine
from tests.support.dice import ScriptedDice
from tests.wire.discord_server import TOKEN, DiscordServer
from tests.wire.host import Host
from tests.wire.player import Player


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
def player(server):
    return Player(server)


@pytest.fixture
async def host(server, settings, tmp_path):
    """For real processes. Whatever the test does, their log must hold no traceback and no secret."""
    async with Host(server, tmp_path, settings.database_url) as host:
        yield host
    print(host.log)
    assert "Traceback" not in host.log
    assert_no_secrets(host.log, settings)


@pytest.fixture
def running(server, settings, monkeypatch, caplog):
    """For the client in this process, which starts far faster. Its pauses are a hundredth as long."""
    caplog.set_level("INFO")
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(seconds / 100))

    @asynccontextmanager
    async def running(settings=settings):
        server.gateway.sockets.clear()
        async with Lanista(settings) as bot:
            await bot.login(TOKEN)
            connection = asyncio.create_task(bot.connect())
            await server.until(lambda: server.gateway.sockets)
            yield bot
        await connection

    yield running
    for record in caplog.get_records("call"):
        assert_no_secrets(caplog.handler.format(record), settings)


@pytest.fixture
async def bot(running):
    async with running() as bot:
        yield bot


@pytest.fixture
def misses(monkeypatch):
    """Make every attack of the client in this process miss, so that its fights last."""
    dice = ScriptedDice({"attack": [95] * 1000}, others=Dice(Random(0)))
    monkeypatch.setattr(engine, "Dice", lambda rng: dice)


def assert_no_secrets(log, settings):
    for secret in (TOKEN, make_url(settings.database_url).password, "/secret"):
        assert secret is None or secret not in log
