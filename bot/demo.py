"""The real bot on a simulated server, shown through SimCord's preview."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import Lanista
from bot.messaging.building import prepare
from bot.narration.reference.welcome import welcome
from bot.settings import Settings, sqlite_url

PLAYERS = ("Brunna", "Wren", "Osric", "Tamsin")
_SECONDS_A_TICK = 1


@asynccontextmanager
async def demo_preview(port: int | None = None) -> AsyncIterator[Preview]:
    """Serve a channel with a GM and four players to view it as."""
    # SimCord's ids repeat from run to run, so the database must not outlive it.
    with TemporaryDirectory(prefix="lanista-demo-", ignore_cleanup_errors=True) as folder:
        bot = Lanista(Settings(sqlite_url(Path(folder) / "demo.db")), shard_count=1)
        bot.delivery.live_messages.seconds_between_edits = 0  # SimCord would hold each action for the pause.
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=20) as env:
                guild = env.create_guild("The Ludus")
                channel = guild.create_text_channel("arena")
                gm_role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                viewers = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                viewers.append(guild.add_member(env.create_user("GM"), roles=[gm_role]))
                await env.settle()
                assert bot.user
                await bot.user.edit(username="Lanista")
                await bot.get_partial_messageable(channel.id).send(**await prepare(welcome()))
                async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                    ticking = asyncio.create_task(_keep_time(bot, env, preview))
                    try:
                        yield preview
                    finally:
                        ticking.cancel()
                        await asyncio.wait([ticking])
        finally:
            await bot.encounters.drain()
            bot.workers.close()
            await bot.database.close()


async def _keep_time(bot: Lanista, env: simcord.Env, preview: Preview) -> None:
    """When a timer's time has passed with no tap, move SimCord's clock on to it, and show what it posts.

    The clock stands still otherwise, because a tap that arrives while it moves freezes the page.
    """
    quiet_since = time.time()

    async def on_interaction(_: discord.Interaction[Lanista]) -> None:
        nonlocal quiet_since
        quiet_since = time.time()

    bot.add_listener(on_interaction)
    while True:
        await asyncio.sleep(_SECONDS_A_TICK)
        quiet_for = int(time.time() - quiet_since)
        if bot.encounters.timers.any_due_by(int(env.now().timestamp()) + quiet_for):
            # SimCord does one thing at a time, so during someone's action this waits for the next tick.
            with suppress(simcord.SetupError, TimeoutError):
                await env.advance_time(quiet_for)
                quiet_since = time.time()
                await preview.refresh()
