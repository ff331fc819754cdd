"""The real bot on a simulated server, shown through SimCord's preview."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import Lanista
from bot.messaging.building import prepare
from bot.narration.reference.welcome import welcome
from bot.settings import Settings, sqlite_url


@asynccontextmanager
async def demo_preview(port: int | None = None) -> AsyncIterator[Preview]:
    """Serve a channel with a GM and two players to view it as."""
    # SimCord's ids repeat from run to run, so the database must not outlive it.
    with TemporaryDirectory(prefix="lanista-demo-", ignore_cleanup_errors=True) as folder:
        bot = Lanista(Settings(sqlite_url(Path(folder) / "demo.db")), shard_count=1)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=20) as env:
                guild = env.create_guild("The Ludus")
                channel = guild.create_text_channel("arena")
                gm_role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                viewers = [guild.add_member(env.create_user(name)) for name in ("Brunna", "Wren")]
                viewers.append(guild.add_member(env.create_user("GM"), roles=[gm_role]))
                await env.settle()
                assert bot.user
                await bot.user.edit(username="Lanista")
                await bot.get_partial_messageable(channel.id).send(**await prepare(welcome()))
                async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                    yield preview
        finally:
            await bot.encounters.drain()
            bot.workers.close()
            await bot.database.close()
