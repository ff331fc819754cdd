"""Many live fights at a steady rate that does not wait for answers: acknowledgements and memory."""

import asyncio
import math
import time
from itertools import cycle
from typing import NamedTuple

from tests.benchmarks.rig import BARE, Figure, prompted, rigged

RATE = 100
MOST_GROWTH = 1.05


class Run(NamedTuple):
    """Sorted seconds to each acknowledgement, and the process's memory halfway and at the end."""

    waits: list
    halfway: float
    megabytes: float
    with_workers: float
    busy: float

    def wait(self, quantile):
        return self.waits[math.ceil(quantile * len(self.waits)) - 1]


async def load(quick, seconds=None):
    fights, seconds = (100, seconds or 6) if quick else (1000, seconds or 80)
    async with rigged(BARE) as rig:
        bare = await _run(rig, fights, min(seconds, 10), extras=False)
    async with rigged() as rig:
        ours = await _run(rig, fights, seconds, extras=True)
    what = f"{fights:,} fights at {RATE} intents a second for {seconds} s"
    for name, quantile, limit in (("slowest", 1, "≤ 3 s"), ("p99", 0.99, ""), ("median", 0.5, "")):
        wait, beside = ours.wait(quantile), bare.wait(quantile)
        shown = f"{1000 * wait:,.1f} ms", f"bare bot {1000 * beside:,.1f} ms"
        yield Figure(f"{what}: {name} acknowledgement", *shown, wait / beside, limit, wait <= 3)
        what = "The same"
    yield Figure(
        "The same: share of one core", f"{ours.busy:.0%}", f"bare bot {bare.busy:.0%}", ours.busy / bare.busy
    )
    beside = f"bare bot {bare.megabytes:.0f} MB"
    for name, megabytes in (("the bot's process", ours.megabytes), ("with its workers", ours.with_workers)):
        ratio = megabytes / bare.megabytes
        yield Figure(
            f"Memory at that load, {name}", f"{megabytes:.0f} MB", beside, ratio, "≤ 2.5 ×", ratio <= 2.5
        )
    growth = ours.megabytes / ours.halfway
    shown = f"{ours.megabytes:.1f} MB", f"halfway {ours.halfway:.1f} MB"
    yield Figure("Memory at the end of the run", *shown, growth, "flat", growth <= MOST_GROWTH)


async def _run(rig, fights, seconds, *, extras):
    players = await rig.players(fights)
    for first in range(0, fights, 50):
        await asyncio.gather(*(prompted(p, p.slash("fight")) for p in players[first : first + 50]))
    exchanges, began, cpu = [], time.perf_counter(), rig.cpu()
    for number, player in zip(range(seconds * RATE), cycle(players)):
        await asyncio.sleep(began + number / RATE - time.perf_counter())
        exchanges.append(await player.click())
        if extras and (extra := _extra(players[(number + fights // 2) % fights], number)):
            exchanges.append(await extra)
        if number == seconds * RATE // 2:
            halfway = rig.megabytes()
    busy = (rig.cpu() - cpu) / seconds
    await rig.server.until(lambda: all(exchange.answers for exchange in reversed(exchanges)))
    waits = sorted(exchange.acknowledged_in for exchange in exchanges)
    return Run(waits, halfway, rig.megabytes(), rig.megabytes_with_workers(), busy)


def _extra(player, number):
    """Besides the picture that closes each fight: two more a second, one `/odds`, and a forecast in ten."""
    if number % (10 * RATE) == 1:
        return player.slash("encounter odds")
    if number % RATE == 2:
        return player.slash("odds", dice=f"{4 + number // RATE % 20}d6kh3")
    if number % (RATE // 2) == 3:
        return player.slash("encounter status", view="map" if number % RATE == 3 else "wounds")
    return None
