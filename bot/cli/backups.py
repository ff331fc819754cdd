"""`lanista backup`, `restore` and `copy`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli import fail
from bot.cli._failures import plain_failures
from bot.settings import Settings
from bot.store.connection.engines import address_of, address_of_file, shown
from bot.store.upkeep import copying

_replace = click.option("--replace", is_flag=True, help="Overwrite what is there.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_replace
def backup(file: Path, replace: bool) -> None:
    """Save the whole database as one SQLite FILE. The bot can be running."""
    with plain_failures("Check LANISTA_DATABASE_URL, and that there is room for the backup."):
        source = address_of(Settings.load().database_url)
        if file.exists() and not replace:
            fail(f"{file} exists. Choose another name, or add --replace.")
        copying.require_different(source, address_of_file(file))
        try:
            # The file gets its name only once it is whole.
            with TemporaryDirectory(dir=file.parent, prefix=".lanista-") as folder:
                draft = Path(folder) / "backup.db"
                draft.touch(mode=0o600)
                rows = asyncio.run(copying.copy(source, address_of_file(draft)))
                draft.replace(file)
        except OSError as error:
            fail(f"Cannot write in {file.parent}: {error.strerror}.")
    click.echo(f"Saved {rows:,} rows of {shown(source)} in {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_replace
def restore(file: Path, replace: bool) -> None:
    """Put a backup FILE into the database, all or nothing. Stop the bot first."""
    with plain_failures("Check that the file is a backup, and check LANISTA_DATABASE_URL."):
        target = address_of(Settings.load().database_url)
        rows = asyncio.run(copying.copy(address_of_file(file), target, replace=replace))
    click.echo(f"Restored {rows:,} rows to {shown(target)}.")


@click.command()
@click.argument("to", envvar="LANISTA_COPY_TO")
@_replace
def copy(to: str, replace: bool) -> None:
    """Copy the database into another, such as SQLite into PostgreSQL. Stop the bot first.

    TO is the URL of the database to fill. It can be given as LANISTA_COPY_TO instead.
    """
    with plain_failures("Check both URLs."):
        source, target = address_of(Settings.load().database_url), address_of(to)
        rows = asyncio.run(copying.move(source, target, replace=replace))
    click.echo(f"Copied {rows:,} rows to {shown(target)}. Set LANISTA_DATABASE_URL to it, and start the bot.")
