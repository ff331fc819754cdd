"""`lanista doctor`: whether the bot could run here."""

import asyncio
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import click
from sqlalchemy.exc import DBAPIError

from bot.cli._failures import NEEDS_METRICS, plain_failures
from bot.runtime.outages import Unavailable
from bot.settings import Settings
from bot.store.connection import revisions
from bot.store.connection.engines import Unusable, address_of, file_of, shown
from bot.store.upkeep import health

_LITTLE_ROOM_MB = 200
_MOST_LISTED = 50

Finding = tuple[Literal["ok", "note", "FAIL"], str]


@click.command()
def doctor() -> None:
    """Check the settings and the database. Changes nothing, and does not contact Discord."""
    with plain_failures():
        settings = Settings.load()
    findings = [*_token(settings), *_database(settings), *_metrics(settings)]
    for verdict, text in findings:
        click.echo(f"{verdict:<5}{text}")
    sys.exit(any(verdict == "FAIL" for verdict, _ in findings))


def _token(settings: Settings) -> Iterator[Finding]:
    if not settings.token:
        yield "FAIL", "DISCORD_TOKEN is not set. `lanista run` prints the steps to get one."
    elif not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.token):
        yield "FAIL", "DISCORD_TOKEN is not a bot token, which has three parts. Copy it from the Bot page."
    else:
        yield "ok", "DISCORD_TOKEN is set, and has the form of a bot token."
    written = Path(".env")
    if os.name == "posix" and written.is_file() and written.stat().st_mode & stat.S_IROTH:
        yield "note", "Every user of this machine can read .env. Run: chmod 600 .env"


def _database(settings: Settings) -> Iterator[Finding]:
    try:
        address = address_of(settings.database_url)
        found = asyncio.run(health.examine(address))
    except (Unusable, Unavailable, DBAPIError) as fault:
        yield "FAIL", f"LANISTA_DATABASE_URL: {getattr(fault, 'orig', fault)}"
        return
    if found.revision is None:
        yield "ok", f"{shown(address)} is new, and will be set up at the first start."
    elif found.revision != revisions.KNOWN[-1]:
        yield "note", f"{shown(address)} will be migrated at the next start. Run `lanista backup` first."
    else:
        yield "ok", f"{shown(address)} is up to date, and can be written."
        yield (
            "ok",
            f"Live fights: {found.live_fights:,}. Characters: {found.characters:,}. NPCs: {found.npcs:,}.",
        )
    if found.unposted:
        yield "note", f"Rounds not yet posted: {found.unposted:,}. They go out while the bot runs."
    yield from _spoiled(found)
    if file := file_of(address):
        yield _room_for(file)


def _spoiled(found: health.Health) -> Iterator[Finding]:
    lines = [
        *(f"Cannot read {what}: {fault}." for what, fault, mendable in found.faults if not mendable),
        *(f"The table set_aside keeps {text}." for text in found.set_aside),
        *(
            f"A number is held at its bound in {what}: {fault}."
            for what, fault, mendable in found.faults
            if mendable
        ),
    ]
    for line in lines[:_MOST_LISTED]:
        yield "note", line
    if len(lines) > _MOST_LISTED:
        yield "note", f"Spoiled rows not listed: {len(lines) - _MOST_LISTED:,}."


def _room_for(file: Path) -> Finding:
    folder = next(folder for folder in file.absolute().parents if folder.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return "FAIL", f"{folder} is not a folder that this user can write in."
    free = shutil.disk_usage(folder).free // 10**6
    return "note" if free < _LITTLE_ROOM_MB else "ok", f"Its disk has {free:,} MB free."


def _metrics(settings: Settings) -> Iterator[Finding]:
    if settings.metrics_port is None:
        return
    if find_spec("prometheus_client") is None:
        yield "FAIL", NEEDS_METRICS
    else:
        yield "ok", f"Metrics are served on {settings.metrics_host}, port {settings.metrics_port}."
