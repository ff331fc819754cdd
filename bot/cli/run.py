"""`lanista run`: the bot, on Discord."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from sqlalchemy.exc import SQLAlchemyError

from bot.cli import app, fail
from bot.client import Lanista
from bot.settings import Settings

_TOKEN_STEPS = """
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file called .env in this folder, or in the environment.
  4. Run this again, and open the invite link that it prints.

To play without Discord, run: lanista demo"""


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, and serve until stopped."""
    settings = Settings.load()
    if not settings.token:
        fail(f"DISCORD_TOKEN is not set. To get one:\n{_TOKEN_STEPS}")
    discord.utils.setup_logging()
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_serve(settings))
    except discord.LoginFailure:
        fail(f"Discord refused DISCORD_TOKEN. To get a new one:\n{_TOKEN_STEPS}")
    except aiohttp.ClientConnectionError as error:
        fail(f"Cannot reach Discord: {error}")
    except (SQLAlchemyError, OSError) as error:
        fail(f"Cannot open the database. Check LANISTA_DATABASE_URL.\n{error}")


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such handlers, and stops on Ctrl+C anyway.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Lanista(settings) as bot:
        serving, stopping = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        await bot.close()
        serving.cancel()
    logging.getLogger(__name__).info("Stopped")
