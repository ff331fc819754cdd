"""CPU for a roll and for a round, in turns with the bare bot so that both meet the same noise."""

import asyncio
from statistics import fmean, median

from tests.benchmarks.rig import BARE, BARE_IN_ONE_CALL, PICTURELESS, Figure, milliseconds, prompted, rigged

CHANNELS = 20
WARM_UP = 3


async def rolls(quick):
    async def hundred(player):
        for _ in range(100):
            await player.answered(player.slash("roll", dice="4d10+2"))

    async def cost(rig, players):
        return await rig.cpu_for(hundred(players[0])) / 100

    async with rigged() as lanista, rigged(BARE) as bare:
        ours, theirs = await _in_turns(cost, [lanista, bare], 5 if quick else 25)
    yield _figure("CPU for a `/roll`", median(ours), median(theirs), 1.5)


async def rounds(quick):
    async def alone(rig, players):
        return sum([await rig.cpu_for(prompted(player, player.click())) for player in players[:5]]) / 5

    async def back_to_back(rig, players):
        async def taps():
            for player in players:
                await prompted(player, player.click())

        return await rig.cpu_for(taps()) / len(players)

    async def all_at_once(rig, players):
        async def taps():
            await asyncio.gather(*(prompted(player, player.click()) for player in players))

        return await rig.cpu_for(taps()) / len(players)

    paces = {"alone": alone, "back to back": back_to_back, f"{CHANNELS} channels at once": all_at_once}
    async with rigged(PICTURELESS) as lanista, rigged(BARE) as bare, rigged(BARE_IN_ONE_CALL) as barest:
        for how, pace in paces.items():

            async def cost(rig, players, pace=pace):
                idle = [player for player in players if not player.prompt or player.is_over]
                await asyncio.gather(*(prompted(player, player.slash("fight")) for player in idle))
                return await pace(rig, players)

            samples = await _in_turns(cost, [lanista, bare, barest], 8 if quick else 40)
            ours, theirs, least = map(fmean, samples)
            figure = _figure(f"CPU for an MML duel round, {how}", ours, theirs, 2.4)
            yield figure._replace(beside=f"{figure.beside}, or {milliseconds(least)} in one call")


async def _in_turns(cost, rigs, turns):
    sides = [(rig, await rig.players(CHANNELS)) for rig in rigs]
    samples = [[await cost(*side) for side in sides] for _ in range(WARM_UP + turns)]
    return zip(*samples[WARM_UP:], strict=True)


def _figure(what, ours, theirs, most):
    ratio = ours / theirs
    return Figure(
        what, milliseconds(ours), f"bare bot {milliseconds(theirs)}", ratio, f"≤ {most} ×", ratio <= most
    )
