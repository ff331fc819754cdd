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
                    ticking = asyncio.create_task(_keep_time(bot, env, channel, preview))
                    try:
                        yield preview
                    finally:
                        ticking.cancel()
                        await asyncio.wait([ticking])
        finally:
            await bot.encounters.drain()
            bot.workers.close()
            await bot.database.close()


async def _keep_time(
    bot: Lanista, env: simcord.Env, channel: simcord.ChannelHandle, preview: Preview
) -> None:
    """Move SimCord's clock along with the real one, and show what the bot posts when nobody has tapped."""
    tapped = asyncio.Event()

    async def on_interaction(_: discord.Interaction[Lanista]) -> None:
        tapped.set()

    bot.add_listener(on_interaction)
    shown, then = len(channel.history()), time.time()
    while True:
        await asyncio.sleep(_SECONDS_A_TICK)
        # SimCord does one thing at a time, so during someone's action this waits for the next tick.
        with suppress(simcord.SetupError, TimeoutError):
            now = time.time()
            await env.advance_time(max(0, now - then))
            then, posted = now, len(channel.history())
            # An action redraws its own page, and a needless redraw could make the next tap stale.
            if posted != shown and not tapped.is_set():
                await preview.refresh()
            shown = posted
            tapped.clear()
