"""Throwaway databases on the PostgreSQL server that LANISTA_TEST_POSTGRES names. See .ci/with-postgres."""

import asyncio
import os
from contextlib import closing, contextmanager
from secrets import token_hex

import asyncpg
import pytest
from sqlalchemy import make_url

SERVER = os.environ.get("LANISTA_TEST_POSTGRES")

needs_postgres = pytest.mark.skipif(not SERVER, reason="run it with: make test-postgres")


@contextmanager
def fresh_database():
    """Yield the URL of an empty database."""
    name = f"lanista_{token_hex(8)}"
    _administer(f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


def _administer(statement):
    with closing(asyncio.new_event_loop()) as loop:
        connection = loop.run_until_complete(asyncpg.connect(SERVER))
        loop.run_until_complete(connection.execute(statement))
        loop.run_until_complete(connection.close())
