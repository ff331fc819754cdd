"""SIGKILL at random moments, while 20 channels play as fast as they can."""

from random import Random

from tests.benchmarks.rig import Figure, hosting
from tests.wire import crashes
from tests.wire.player import Player


async def kills(quick):
    count = 5 if quick else 100
    async with hosting() as host:
        players = [Player(host.server, channel) for channel in range(100, 120)]
        await crashes.crash_repeatedly(host, players, count, Random(0))
        done, *faults = await crashes.audit(host.server, host.environment["LANISTA_DATABASE_URL"])
    measured = "{} lost, {} half done, {} unposted".format(*map(len, faults))
    yield Figure(
        f"{count} SIGKILLs under load", measured, f"{done:,} intents done", None, "none", not any(faults)
    )
