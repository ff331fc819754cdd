"""A bot on a throwaway PostgreSQL, which .ci/with-postgres makes."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import text

from bot.store.connection.database import Database
from tests.benchmarks.rig import Rig, hosting

_WITH_POSTGRES = Path(__file__).parents[2] / ".ci" / "with-postgres"


def is_installed():
    return bool(shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")))


@asynccontextmanager
async def rigged_on_postgres():
    """Yield a rig, and whether its server syncs each commit to the disk, as SQLite does: "on" or "off"."""
    async with _server() as url, hosting() as host:
        database = Database(url)
        ((fsync,),) = await database.read(text("SHOW fsync"))
        await database.close()
        process = await host.run(LANISTA_DATABASE_URL=url)
        yield Rig(host.server, host, process.pid), fsync


@asynccontextmanager
async def _server():
    until_told = 'echo "$LANISTA_TEST_POSTGRES"; cat'
    pipe, environment = asyncio.subprocess.PIPE, os.environ | {"LANISTA_TEST_FSYNC": "on"}
    process = await asyncio.create_subprocess_exec(
        _WITH_POSTGRES, "sh", "-c", until_told, stdin=pipe, stdout=pipe, env=environment
    )
    try:
        url = (await process.stdout.readline()).decode().strip()
        assert url, "PostgreSQL did not start"
        yield url
    finally:
        process.stdin.close()
        await process.wait()
