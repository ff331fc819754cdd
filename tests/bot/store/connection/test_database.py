import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event, inspect, select, text
from sqlalchemy.exc import IntegrityError

from bot.store.connection import revisions
from bot.store.connection.database import Database, Write
from bot.store.connection.engines import Unusable, address_of, shown
from bot.store.schema import facts, macros, metadata, pending
from tests.postgres import needs_postgres

INSERT = facts.insert()


def fact(name):
    return Write(INSERT, {"name": name, "value": ""})


async def names_in(database):
    return sorted(row.name for row in await database.read(select(facts.c.name)))


async def test_the_migrations_build_the_schema(database):
    async with database.async_engine.connect() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert differences == []


async def test_the_indexes_are_partial_just_where_the_schema_says(database):
    """Alembic's comparison does not look at an index's WHERE."""
    option = f"{database.async_engine.dialect.name}_where"

    def conditions(connection):
        return {
            index["name"]: str(index["dialect_options"][option]).strip("()")
            for indexes in inspect(connection).get_multi_indexes().values()
            for index in indexes
            if option in index.get("dialect_options", {})
        }

    declared = {
        index.name: str(index.dialect_kwargs[option])
        for table in metadata.tables.values()
        for index in table.indexes
        if index.dialect_kwargs.get(option) is not None
    }
    async with database.async_engine.connect() as connection:
        assert await connection.run_sync(conditions) == declared != {}


async def test_whatever_is_waiting_is_committed_as_one_batch(database):
    await asyncio.gather(*(database.write(fact(str(number))) for number in range(50)))
    assert (len(await names_in(database)), database.commits) == (50, 1)


async def test_only_a_batch_of_unsynced_writes_goes_without_a_sync(tmp_path):
    database, levels = Database(f"sqlite:///{tmp_path / 'lanista.db'}"), []
    await database.open()

    @event.listens_for(database.sqlite_writer.engine, "commit")
    def note(connection):
        levels.append(connection.connection.execute("PRAGMA synchronous").fetchone()[0])

    await database.write_unsynced([fact("a"), fact("b")])
    await asyncio.gather(database.write_unsynced([fact("c")]), database.write(fact("d")))
    with pytest.raises(IntegrityError):
        await database.write_unsynced([fact("a")])
    await database.write(fact("e"))
    stored = len(await names_in(database))
    await database.close()
    normal, full = 1, 2
    assert (stored, levels) == (5, [normal, full, full])


async def test_one_bad_transaction_in_a_batch_fails_alone_and_whole(database):
    results = await asyncio.gather(
        database.write(fact("a")),
        database.write(fact("b"), fact("a")),
        database.write(fact("c")),
        return_exceptions=True,
    )
    assert [type(result) for result in results] == [type(None), IntegrityError, type(None)]
    assert await names_in(database) == ["a", "c"]


async def test_a_transaction_that_fails_as_it_commits_leaves_the_writer_ready_for_the_next(database):
    child = "CREATE TABLE child (name TEXT REFERENCES facts (name) DEFERRABLE INITIALLY DEFERRED)"
    await database.write(Write(text(child)))
    with pytest.raises(IntegrityError):
        await database.write(fact("a"), Write(text("INSERT INTO child VALUES ('orphan')")))
    await database.write(fact("b"))
    assert await names_in(database) == ["b"]


async def test_a_write_that_must_match_undoes_its_transaction_when_it_does_not(database):
    with pytest.raises(LookupError):
        await database.write(
            fact("a"), Write(facts.delete().where(facts.c.name == "z"), otherwise=LookupError())
        )
    assert await names_in(database) == []


async def test_a_cancelled_caller_does_not_cancel_its_write(database):
    writing = asyncio.create_task(database.write(fact("a")))
    await asyncio.sleep(0)
    writing.cancel()
    await database.write(fact("b"))
    assert await names_in(database) == ["a", "b"]


async def test_an_upsert_inserts_then_updates(database):
    await database.write(database.upsert(macros, user_id=2**63 - 1, name="ö", dice="d4"))
    await database.write(database.upsert(macros, user_id=2**63 - 1, name="ö", dice="d6"))
    assert await database.read(select(macros)) == [(2**63 - 1, "ö", "d6")]


async def test_writes_of_one_statement_with_different_columns_keep_all_their_values(database):
    insert, row = pending.insert(), {"user_id": 1, "expires_at": 0, "document": b""}
    await asyncio.gather(
        database.write(Write(insert, row | {"id": 1})),
        database.write(Write(insert, row | {"id": 2, "guild_id": 9})),
    )
    assert await database.read(select(pending.c.guild_id).order_by(pending.c.id)) == [(None,), (9,)]


def test_the_newest_migration_is_known_by_its_file_name():
    config = Config()
    config.set_main_option("script_location", "bot.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == revisions.KNOWN[-1:]


async def test_a_database_from_a_newer_lanista_is_refused(database):
    await database.write(Write(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(Unusable, match="newer Lanista"):
        await database.open()


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("lanista.db", "cannot read"),
        ("postgresql://me:hunter2@127.0.0.1:port/db", "cannot read"),
        ("postgresql://me:a@hunter2@127.0.0.1/db", "%40"),
        ("mysql://me:hunter2@127.0.0.1/db", "SQLite and PostgreSQL only"),
        ("sqlite://", "names no file"),
        ("postgresql://me:hunter2@127.0.0.1/db?channel_binding=require", "channel_binding"),
        ("postgresql://me:hunter2@127.0.0.1/db?keepalives=0", "keepalives"),
        ("postgresql://me:hunter2@127.0.0.1/db?connect_timeout=soon", "connect_timeout must be"),
    ],
)
def test_a_bad_url_gets_a_sentence_without_its_password(url, advice):
    with pytest.raises(Unusable, match=advice) as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


def test_a_database_is_named_without_its_password():
    address = address_of("postgres://me:hunter2@127.0.0.1/db?password=hunter2")
    assert shown(address) == "postgresql://me:***@127.0.0.1/db"


@needs_postgres
async def test_the_options_that_hosting_services_give_work(settings):
    options = "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30&keepalives_count=4"
    database = Database(f"{settings.database_url}?{options}&keepalives_interval=7&sslmode=prefer")
    await database.open()
    assert await database.read(text("SHOW tcp_keepalives_idle")) == [("30",)]
    await database.close()
