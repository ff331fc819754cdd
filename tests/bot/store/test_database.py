import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, select
from sqlalchemy.exc import IntegrityError

from bot.store.database import Write
from bot.store.schema import facts, metadata

INSERT = facts.insert()


def fact(name):
    return Write(INSERT, {"name": name, "value": ""})


async def names_in(database):
    return sorted(row.name for row in await database.read(select(facts.c.name)))


async def test_the_migrations_build_the_schema(database):
    async with database.engine.connect() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert differences == []


async def test_whatever_is_waiting_is_committed_as_one_batch(database):
    commits = []
    event.listen(database.engine.sync_engine, "commit", commits.append)
    await asyncio.gather(*(database.write(fact(str(number))) for number in range(50)))
    assert (len(await names_in(database)), len(commits)) == (50, 1)


async def test_one_bad_transaction_in_a_batch_fails_alone_and_whole(database):
    results = await asyncio.gather(
        database.write(fact("a")),
        database.write(fact("b"), fact("a")),
        database.write(fact("c")),
        return_exceptions=True,
    )
    assert [type(result) for result in results] == [type(None), IntegrityError, type(None)]
    assert await names_in(database) == ["a", "c"]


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
