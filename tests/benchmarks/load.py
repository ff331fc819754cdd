"""Many live fights at a steady rate that does not wait for answers: acknowledgements and memory."""

import asyncio
import gc
import math
import time
from itertools import cycle
from statistics import fmean
from typing import NamedTuple

from tests.benchmarks import postgres
from tests.benchmarks.rig import BARE, Figure, prompted, rigged
from tests.wire.player import Player

RATE = 100
MOST_GROWTH = 1.05
MOST_TIMES_BARE = 4
AIM_TIMES_SQLITE = 1.5
_USUAL_SECONDS = 120


class Run(NamedTuple):
    """Sorted seconds to each acknowledgement, and megabytes second by second."""

    waits: list
    alone: list
    with_workers: list
    busy: float

    def wait(self, quantile):
        return self.waits[math.ceil(quantile * len(self.waits)) - 1]

    def mean_megabytes(self, quarter):
        size = len(self.alone) // 4
        return fmean(self.alone[(quarter - 1) * size : quarter * size])


async def load(quick, seconds=None):
    fights, seconds = (100, seconds or 6) if quick else (1000, seconds or _USUAL_SECONDS)
    async with rigged(BARE) as rig:
        bare = await _run(rig, fights, min(seconds, _USUAL_SECONDS), extras=False)
    async with rigged(migrates=True) as rig:
        await _misspell_a_name(rig)
        await _fight_on_a_map(rig)
        ours = await _run(rig, fights, seconds, extras=True)
        sent = _embeds_sent(rig.server)
    what = f"{fights:,} fights at {RATE} intents a second for {seconds:,} s"
    for name, quantile, limit in (("slowest", 1, "≤ 3 s"), ("p99", 0.99, ""), ("median", 0.5, "")):
        wait, beside = ours.wait(quantile), bare.wait(quantile)
        shown = f"{1000 * wait:,.1f} ms", f"bare bot {1000 * beside:,.1f} ms"
        yield Figure(f"{what}: {name} acknowledgement", *shown, wait / beside, limit, wait <= 3)
        what = "The same"
    yield Figure(
        "The same: share of one core", f"{ours.busy:.0%}", f"bare bot {bare.busy:.0%}", ours.busy / bare.busy
    )
    pictures, forecasts, left_out = (
        sum(words in embed for embed in sent)
        for words in ("attachment://", "Victory for", "left out the picture")
    )
    yield Figure(
        "The same: mixed in", f"{pictures:,} pictures ({left_out:,} left out), {forecasts:,} forecasts"
    )
    for name, samples in (("the bot's process", ours.alone), ("with its workers", ours.with_workers)):
        ratio = max(samples) / max(bare.alone)
        shown = f"{max(samples):.0f} MB", f"bare bot {max(bare.alone):.0f} MB"
        limit = f"< {MOST_TIMES_BARE} ×"
        yield Figure(f"The same: most memory, {name}", *shown, ratio, limit, ratio < MOST_TIMES_BARE)
    late, early = ours.mean_megabytes(quarter=4), ours.mean_megabytes(quarter=2)
    shown = f"{late:.1f} MB", f"second quarter {early:.1f} MB"
    yield Figure(
        "The same: the bot's mean memory in the last quarter",
        *shown,
        late / early,
        "flat",
        late / early <= MOST_GROWTH,
    )
    yield await _on_postgres(fights, seconds, sqlite=ours)


async def _on_postgres(fights, seconds, sqlite):
    what = "The same on PostgreSQL: p99 acknowledgement"
    if not postgres.is_installed():
        return Figure(what, "skipped: PostgreSQL's server is not installed")
    async with postgres.rigged_on_postgres() as (rig, fsync):
        run = await _run(rig, fights, min(seconds, _USUAL_SECONDS), extras=True)
    wait, beside = run.wait(0.99), sqlite.wait(0.99)
    shown = f"{1000 * wait:,.1f} ms, fsync {fsync}", f"SQLite {1000 * beside:,.1f} ms"
    return Figure(f"{what} (aim: within {AIM_TIMES_SQLITE} ×)", *shown, wait / beside)


async def _misspell_a_name(rig):
    """Have the bot offer a spelling, in a channel of its own, so that the memory for that is counted."""
    player = Player(rig.server, channel=99, user=99)
    exchange = await player.answered(player.slash("fight", foe="gobblin"))
    assert "Did you mean Goblin" in exchange.told, exchange.told


async def _fight_on_a_map(rig):
    """Play a round on a map, so that the memory for its geometry and its picture is counted."""
    player = Player(rig.server, channel=98, user=98)
    await prompted(player, player.slash("fight", scenario="mml-party"))
    await prompted(player, player.click())


async def _run(rig, fights, seconds, *, extras):
    players = await rig.players(fights)
    for first in range(0, fights, 50):
        await asyncio.gather(*(prompted(p, p.slash("fight")) for p in players[first : first + 50]))
    exchanges, alone, with_workers = [], [], []
    began, cpu = time.perf_counter(), rig.cpu()
    for number, player in zip(range(seconds * RATE), cycle(players)):
        await asyncio.sleep(began + number / RATE - time.perf_counter())
        exchanges.append(await player.click())
        if extras and (extra := _extra(players[(number + fights // 2) % fights], number)):
            exchanges.append(await extra)
        if number % RATE == RATE // 4:
            alone.append(rig.megabytes())
            with_workers.append(alone[-1] + rig.megabytes_of_workers())
            # The loopback Discord keeps every message, and a pause to walk them would count as the bot's.
            gc.freeze()
    busy = (rig.cpu() - cpu) / seconds
    await rig.server.until(lambda: all(exchange.answers for exchange in reversed(exchanges)))
    gc.unfreeze()
    return Run(sorted(exchange.acknowledged_in for exchange in exchanges), alone, with_workers, busy)


def _embeds_sent(server):
    answers = (message for exchange in server.exchanges.values() for message in exchange.answers)
    return [str(embed) for message in answers for embed in message["embeds"]]


def _extra(player, number):
    """Besides the picture that closes each fight: two more a second, one `/odds`, and a forecast in ten."""
    if number % (10 * RATE) == 1:
        return player.slash("encounter odds")
    if number % RATE == 2:
        return player.slash("odds", dice=f"{4 + number // RATE % 20}d6kh3")
    if number % (RATE // 2) == 3:
        return player.slash("encounter status", view="map" if number % RATE == 3 else "wounds")
    return None
