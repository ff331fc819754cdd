import asyncio
import os
import sys
from pathlib import Path

import pytest

from tests.wire.discord_server import TOKEN, DiscordServer

LAUNCH = Path(__file__).with_name("launch.py")
# Name another environment's Python to try the copy of Lanista installed there, and not this checkout.
INSTALLED = os.environ.get("LANISTA_TEST_PYTHON")


@pytest.fixture
async def server():
    async with DiscordServer() as server:
        yield server


@pytest.fixture
async def launch(server, settings, tmp_path):
    """Start `lanista run` as a process of its own. What it prints goes to `launch.log`."""
    processes = []

    async def launch(*, token=TOKEN, wait=True):
        environment = os.environ | {"DISCORD_TOKEN": token, "LANISTA_DATABASE_URL": settings.database_url}
        environment["PYTHONPATH"] = "" if INSTALLED else str(LAUNCH.parents[2])
        server.socket = None
        with launch.log.open("a") as log:
            command = [INSTALLED or sys.executable, LAUNCH, str(server.port), "run"]
            process = await asyncio.create_subprocess_exec(
                *command, env=environment, cwd=tmp_path, stdout=log, stderr=log
            )
        processes.append(process)
        if wait:
            await server.until(lambda: server.socket)
        return process

    launch.log = tmp_path / "lanista.log"
    yield launch
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.wait()
    print(launch.log.read_text())
