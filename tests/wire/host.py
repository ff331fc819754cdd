"""A machine that runs `lanista` processes against the loopback Discord."""

import asyncio
import os
import sys
from pathlib import Path

from tests.wire.discord_server import TOKEN

LAUNCH = Path(__file__).with_name("launch.py")
# Name another environment's Python to try the copy of Lanista installed there, and not this checkout.
INSTALLED = os.environ.get("LANISTA_TEST_PYTHON")


class Host:
    """The processes work in `folder`, and print to one log there."""

    def __init__(self, server, folder, database_url):
        self.server, self.folder = server, folder
        self.environment = {name: value for name, value in os.environ.items() if "LANISTA" not in name} | {
            "DISCORD_TOKEN": TOKEN,
            "LANISTA_DATABASE_URL": database_url,
            "PYTHONPATH": "" if INSTALLED else str(LAUNCH.parents[2]),
        }
        self._processes = []
        self._log = folder / "lanista.log"
        self._log.touch()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for process in self._processes:
            await kill(process)

    @property
    def log(self):
        return self._log.read_text()

    async def spawn(self, *arguments, script=LAUNCH, **environment):
        command = [INSTALLED or sys.executable, script, str(self.server.port), *arguments]
        with self._log.open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *command, env=self.environment | environment, cwd=self.folder, stdout=log, stderr=log
            )
        self._processes.append(process)
        return process

    async def run(self, *arguments, shard=0, **options):
        """Start `lanista run`, and return the process once it has connected."""
        sockets = self.server.gateway.sockets
        sockets.pop(shard, None)
        process = await self.spawn("run", *arguments, **options)
        endings = [asyncio.create_task(self.server.until(lambda: shard in sockets))]
        endings.append(asyncio.create_task(process.wait()))
        for late in (await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED))[1]:
            late.cancel()
        assert shard in sockets, self.log
        return process


async def kill(process):
    if process.returncode is None:
        process.kill()
        await process.wait()


async def stop(process):
    process.terminate()
    assert await exit_code(process) == 0


async def exit_code(process):
    return await asyncio.wait_for(process.wait(), 60)
