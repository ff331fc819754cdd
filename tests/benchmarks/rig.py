"""A bot in a process of its own with a loopback Discord, and meters on that process. Linux only."""

import asyncio
import ctypes
import re
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.messaging.delivery import SECONDS_BETWEEN_MARKS
from bot.settings import sqlite_url
from bot.store.connection.database import Database
from tests.wire.discord_server import DiscordServer
from tests.wire.host import LAUNCH, Host
from tests.wire.player import GUILD, Player, plays_on

BARE = Path(__file__).with_name("bare.py")
BARE_IN_ONE_CALL = Path(__file__).with_name("bare_in_one_call.py")
PICTURELESS = Path(__file__).with_name("pictureless.py")


class Figure(NamedTuple):
    """A row of the table. One that is there only for comparison has no `limit`, and is always `met`."""

    what: str
    measured: str
    beside: str = ""
    ratio: float | None = None
    limit: str = ""
    met: bool = True


@dataclass
class Rig:
    server: DiscordServer
    host: Host
    pid: int

    async def players(self, count):
        """Return so many people, each in a channel of their own that the bot has in its cache."""
        players = [Player(self.server, channel=100 + n, user=100 + n) for n in range(count)]
        await self.server.gateway.announce(GUILD, [player.place() for player in players])
        return players

    def cpu(self):
        """Return the seconds of CPU that the process has used, in all its threads and the kernel."""
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    async def cpu_for(self, work):
        """Return the CPU that `work` costs, with whatever the process goes on to do because of it."""
        before = await self._cpu_at_rest()
        await work
        return await self._cpu_at_rest() - before

    def megabytes(self):
        return _memory(self.pid, "Rss")

    def megabytes_of_workers(self):
        """Leave out the pages that they share with the bot, which are counted there."""
        tasks = Path(f"/proc/{self.pid}/task").glob("*/children")
        children = [pid for task in tasks for pid in task.read_text().split()]
        return sum(_memory(pid, "Private_(?:Clean|Dirty)") for pid in children)

    async def _cpu_at_rest(self):
        before = None
        while (now := self.cpu()) != before:
            before = now
            await asyncio.sleep(1.2 * SECONDS_BETWEEN_MARKS)
        return now


@contextmanager
def scratch():
    """Yield a folder on the project's disk: the system's own may be in memory, where syncing is free."""
    with TemporaryDirectory(dir=LAUNCH.parents[2], prefix=".bench-") as folder:
        yield Path(folder)


@asynccontextmanager
async def hosting():
    with scratch() as folder:
        async with DiscordServer() as server, Host(server, folder, sqlite_url(folder / "lanista.db")) as host:
            yield host
            assert "Traceback" not in host.log, host.log


@asynccontextmanager
async def rigged(script=LAUNCH, *, migrates=False):
    """Start a bot. Its database is up to date already, unless this is to be a start that `migrates`."""
    async with hosting() as host:
        if not migrates:
            await Database(host.environment["LANISTA_DATABASE_URL"]).open()
        process = await host.run(script=script)
        yield Rig(host.server, host, process.pid)


async def prompted(player, action):
    """Do something, and wait for the public buttons that it leads to.

    They may come straight to the channel, as they do once it has had many follow-ups.
    """
    before = len(player.seen)
    await action
    await player.until(lambda: any(map(plays_on, player.seen[before:])))


def milliseconds(seconds):
    return f"{1000 * seconds:,.2f} ms"


def _memory(pid, kind):
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return 0  # A worker that has just finished.
    return sum(map(int, re.findall(rf"^{kind}: +(\d+) kB", rollup, re.MULTILINE))) / 1024
