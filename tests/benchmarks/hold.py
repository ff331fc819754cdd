"""The longest that the largest fights keep the event loop from every other table."""

import asyncio
import gc
import time
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import yarl

from bot.client import Lanista
from bot.settings import Settings, sqlite_url
from rules.registry import SYSTEMS
from tests.benchmarks.rig import Figure, milliseconds, scratch
from tests.wire.discord_server import TOKEN, DiscordServer
from tests.wire.player import GUILD, Player, buttons_of

LIMIT = 0.1
_BEAT = 0.001
_GAMES = {"osr": "OSR", "mml": "MML", "third": "3rd"}


async def hold(quick):
    """The loopback Discord shares the bot's loop, so its work counts against the bot."""
    async with _running() as (server, bot):
        for number, (game, name) in enumerate(_GAMES.items()):
            gm = Player(server, channel=100 + number, guild=GUILD + number, gm=True)
            holds = {}
            async for what, action in _battle(bot, gm, game, 20 if quick else 50):
                holds[what] = await _longest_hold(bot, action)
            for what, (held, waited) in holds.items():
                title, beside = (
                    f"Longest hold on the loop, {name}: {what}",
                    f"by the clock {milliseconds(waited)}",
                )
                yield Figure(title, milliseconds(held), beside, None, "≤ 100 ms", held <= LIMIT)


async def _battle(bot, gm, game, a_side):
    """Yield each thing that a GM does with a battle, with its name."""

    def slash(command, **options):
        return gm.answered(gm.slash(command, **options))

    def click(label):
        return gm.answered(gm.click(label, next(m for m in reversed(gm.seen) if label in buttons_of(m))))

    await slash("campaign setup", system=game)
    await slash("encounter start")
    like = next(iter(SYSTEMS[game].tables.characters))
    await slash("encounter add", like=like, count=a_side, side="party")
    yield f"adding {a_side} fighters", slash("encounter add", like=like, count=a_side, name="Foe")
    yield "`/gm set who:everyone`", slash("gm set", who="everyone", field="coins", value="+1")
    yield "undo", slash("encounter undo")
    await slash("gm set", who="everyone", field="controller", value="me")
    yield f"the buttons of {2 * a_side} fighters", slash("encounter begin")
    yield "the board", slash("encounter status")
    yield (
        f"a battle of {a_side} against {a_side}",
        slash("gm set", who="everyone", field="controller", value="bot"),
    )
    yield "its Details", click("Details")
    if await bot.encounters.store.live_in(gm.channel):
        yield "its log", slash("encounter status", view="log")
        await slash("encounter end")
        await _posted(bot)
    yield "its Chronicle", click("Chronicle")
    yield "its Record", click("Record")


async def _longest_hold(bot, action):
    """Return the longest gap in a heartbeat while `action` is done and told: in CPU time, and by the clock.

    The CPU is the whole process's, so its threads count, and other programs do not.
    """
    held = waited = 0

    async def work():
        await action
        await _posted(bot)

    task = asyncio.create_task(work())
    while not task.done():
        cpu, clock = time.process_time(), time.perf_counter()
        await asyncio.sleep(_BEAT)
        gap = time.perf_counter() - clock
        held, waited = max(held, min(gap, time.process_time() - cpu)), max(waited, gap)
    await task
    return held, waited


async def _posted(bot):
    for _ in range(6000):
        if not bot.delivery.backlog:
            return
        await asyncio.sleep(0.01)
    raise TimeoutError("A round was never posted.")


@asynccontextmanager
async def _running():
    async with DiscordServer() as server:
        gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
        with (
            scratch() as folder,
            patch.object(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api"),
            patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
        ):
            async with Lanista(Settings(database_url=sqlite_url(folder / "lanista.db"))) as bot:
                await bot.login(TOKEN)
                gc.freeze()  # As `lanista run` does.
                connection = asyncio.create_task(bot.connect())
                await server.until(lambda: server.gateway.sockets)
                yield server, bot
            await connection
