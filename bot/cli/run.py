"""`lanista run`: the bot, on Discord."""

import asyncio
import gc
import logging
import signal
from contextlib import AbstractContextManager, ExitStack
from importlib.util import find_spec

import aiohttp
import click
import discord

from bot.cli import fail
from bot.cli._failures import NEEDS_METRICS, plain_failures
from bot.client import Lanista
from bot.settings import Settings
from bot.store.upkeep.custody import custody_of
from bot.store.upkeep.locks import EVERY_SERVER, Shard

_TOKEN_STEPS = """
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file called .env in this folder, or in the environment.
  4. Run this again, and open the invite link that it prints.

To play without Discord, run: lanista demo"""
_TOKEN_REFUSED = f"Discord refused DISCORD_TOKEN. To get a new one:\n{_TOKEN_STEPS}"
_NO_CERTIFICATES = """I cannot check Discord's certificate. Python probably has no root certificates.
  macOS: run Install Certificates.command, which is in Python's folder under Applications.
  Linux: install the package ca-certificates.
  Windows: open https://discord.com once in Edge, which fetches them.
Or set SSL_CERT_FILE in the environment to a file of certificates. A wrong clock has the same effect."""
_CLOSE_CODES = {
    4004: _TOKEN_REFUSED,
    4010: "Discord refused these shards. Check --shard-count and --shard-ids.",
    4011: "Lanista is in too many servers for this many shards. Raise --shard-count, or leave it out.",
}


@click.command()
@click.option(
    "--shard-count",
    type=click.IntRange(min=1),
    help="How many shards there are in all. Discord chooses otherwise.",
)
@click.option("--shard-ids", help="Which of them this process runs, such as 0,1. All of them otherwise.")
def run(shard_count: int | None, shard_ids: str | None) -> None:
    """Connect to Discord with DISCORD_TOKEN, and serve until stopped."""
    shards = None if shard_ids is None else _shards(shard_ids, shard_count)
    with plain_failures():
        settings = Settings.load()
        if not settings.token:
            fail(f"DISCORD_TOKEN is not set. To get one:\n{_TOKEN_STEPS}")
        if not (settings.token.isascii() and settings.token.isprintable()):
            fail(_TOKEN_REFUSED)
        discord.utils.setup_logging()
        logging.getLogger("alembic").setLevel(logging.WARNING)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        try:
            asyncio.run(_serve(settings, shard_count, shards))
        except discord.LoginFailure:
            fail(_TOKEN_REFUSED)
        except discord.ConnectionClosed as closed:
            fail(_CLOSE_CODES.get(closed.code, f"Discord closed the connection with code {closed.code}."))
        except aiohttp.ClientConnectorCertificateError as error:
            fail(f"{_NO_CERTIFICATES}\n{error.certificate_error}")
        except (aiohttp.ClientError, discord.GatewayNotFound, discord.HTTPException) as error:
            fail(f"Cannot start on Discord: {error}")


def _shards(text: str, count: int | None) -> list[int]:
    if count is None:
        fail("--shard-ids needs --shard-count.")
    words = text.replace(",", " ").split()
    if not words or not all(word.isdecimal() and int(word) < count for word in words):
        fail(f"--shard-ids takes numbers from 0 to {count - 1}, with commas between them.")
    return sorted({int(word) for word in words})


async def _serve(settings: Settings, shard_count: int | None, shard_ids: list[int] | None) -> None:
    stop = _stop_signal()
    shards = [Shard(shard_count, id) for id in shard_ids] if shard_count and shard_ids else EVERY_SERVER
    bot = Lanista(settings, shard_count=shard_count, shard_ids=shard_ids)
    async with custody_of(bot.database, shards) as keep_custody, bot:
        with _metrics(bot, settings):
            serving = asyncio.create_task(_start(bot, settings.token))
            endings = [serving, asyncio.ensure_future(keep_custody()), asyncio.create_task(stop.wait())]
            ended, waiting = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            await bot.close()
            for task in waiting:
                task.cancel()
            await asyncio.gather(*waiting, return_exceptions=True)
            for task in ended:
                task.result()
    logging.getLogger(__name__).info("Stopped")


async def _start(bot: Lanista, token: str) -> None:
    await bot.login(token)
    # The code loaded by now stays for good. A full collection that walked it would stall every table.
    gc.freeze()
    await bot.connect()


def _stop_signal() -> asyncio.Event:
    """Return an event that Ctrl+C or SIGTERM sets."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # The loop has no such handlers on Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _metrics(bot: Lanista, settings: Settings) -> AbstractContextManager[object]:
    stack = ExitStack()
    if settings.metrics_port:
        if find_spec("prometheus_client") is None:
            fail(NEEDS_METRICS)
        from bot.runtime import metrics

        try:
            stack.enter_context(metrics.served(bot, settings.metrics_host, settings.metrics_port))
        except OSError as error:
            fail(f"Cannot serve metrics on port {settings.metrics_port}: {error.strerror}.")
    return stack
