"""How long players wait for a round, when Discord takes time over each call and limits follow-ups."""

import asyncio
import time
from dataclasses import replace
from statistics import median

from tests.benchmarks.rig import BARE_IN_ONE_CALL, Figure, milliseconds, prompted, rigged

SECONDS_FOR_A_CALL = 0.1
FOLLOW_UP_LIMIT = (30, 60)
SECONDS_BETWEEN_TAPS = 2


async def tap(quick):
    async def wait_for_a_round(player):
        if not player.prompt or player.is_over:
            await prompted(player, player.slash("fight"))
        await asyncio.sleep(2 * SECONDS_FOR_A_CALL)
        return await _seconds_for(prompted(player, player.click()))

    async with rigged() as lanista, rigged(BARE_IN_ONE_CALL) as bare:
        lanista.server.delay = bare.server.delay = SECONDS_FOR_A_CALL
        players = [*await lanista.players(1), *await bare.players(1)]
        samples = [[await wait_for_a_round(p) for p in players] for _ in range(10 if quick else 60)]
    ours, theirs = map(median, zip(*samples, strict=True))
    what = "From a tap to its round on screen, at 100 ms a call"
    ratio = ours / theirs
    yield Figure(what, milliseconds(ours), f"one call {milliseconds(theirs)}", ratio, "≤ 1.4 ×", ratio <= 1.4)


async def table(quick):
    async with rigged() as rig:
        (first,) = await rig.players(1)
        players = await _seated(first)
        rig.server.delay, rig.server.follow_up_limit = SECONDS_FOR_A_CALL, FOLLOW_UP_LIMIT
        waits = [await _wait_of_the_last(players) for _ in range(10 if quick else 45)]
    what = "The longest such wait of four players who each act every 2 s, at 30 follow-ups a minute"
    beside = f"{rig.server.rate_limited} calls rate limited"
    yield Figure(what, milliseconds(max(waits)), beside, limit="≤ 1 s", met=max(waits) <= 1)


async def _seated(gm):
    """Return four players in one fight, two against two, with no foe of the bot's to end it."""
    gm = replace(gm, gm=True)
    players = [replace(gm, user=user, gm=False) for user in range(1, 5)]
    await gm.answered(gm.slash("encounter start", distance=5))
    for player, side in zip(players, ("Red", "Blue") * 2, strict=True):
        await player.answered(player.slash("encounter join", character="dwarf", side=side))
    await gm.advance(gm.slash("encounter begin"))
    return players


async def _wait_of_the_last(players):
    """Have each player rest in turn, and return the seconds from the last one's command to the round."""
    *others, last = players
    pause = SECONDS_BETWEEN_TAPS / len(players)
    for player in others:
        await player.slash("act", what="rest")
        await asyncio.sleep(pause)
    wait = await _seconds_for(last.advance(last.slash("act", what="rest")))
    await asyncio.sleep(max(0, pause - wait))
    return wait


async def _seconds_for(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began
