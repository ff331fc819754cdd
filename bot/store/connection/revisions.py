"""Which revision of the schema a database is at, and how it is brought forward."""

from importlib.resources import files

from sqlalchemy import Connection, inspect, text

from bot.store.connection.engines import Unusable

VERSION_TABLE = "alembic_version"

KNOWN = sorted(
    script.name.partition("_")[0]
    for script in (files("bot.store") / "migrations" / "versions").iterdir()
    if script.name.endswith(".py")
)
"""Every revision, oldest first. A migration's file name starts with its revision."""

_LOCK = int.from_bytes(b"lanista")


def revision_of(connection: Connection) -> str | None:
    """Return the database's revision, or None if Lanista has never used it."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision not in (None, *KNOWN):
        raise Unusable("The database was made by a newer Lanista, or by another program. Update Lanista.")
    return revision


def take_turn(connection: Connection) -> None:
    """Start a transaction that changes the schema, waiting until no other process has one open."""
    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_LOCK})")


def migrate(connection: Connection, revision: str = KNOWN[-1]) -> None:
    """Bring the tables up to `revision`. Call `take_turn` first."""
    if revision_of(connection) == revision:
        return
    # Alembic is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, revision)
