"""CPU for a step of an adventure, in turns with an MML duel round in the same process."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from bot.adventures.library import Library
from bot.campaigns.manager import Campaigns
from bot.model.own_adventure import OwnAdventure
from bot.store.connection.database import Database
from tests.benchmarks.cpu import WARM_UP
from tests.benchmarks.rig import PICTURELESS, Figure, milliseconds, prompted, rigged
from tests.wire.player import GUILD, buttons_of

ROAD = OwnAdventure("The Ring Road", Path(__file__).with_name("road.toml").read_text(encoding="utf-8"))
CHANNELS = 6
"""With three scenes in the road, each turn takes every kind of step equally often."""


async def steps(quick):
    async with rigged(PICTURELESS) as rig:
        await _shelve_the_road(rig)
        people = await rig.players(3 * CHANNELS)
        duellists, loners = people[:CHANNELS], people[CHANNELS:-CHANNELS]
        parties = [[replace(one, user=10 * one.user + n) for n in range(4)] for one in people[-CHANNELS:]]
        for number, party in enumerate([*([loner] for loner in loners), *parties]):
            await _set_out(party, steps=number % 3)
        samples = defaultdict(list)
        for _ in range(WARM_UP + (6 if quick else 40)):
            idle = [player for player in duellists if not player.prompt or player.is_over]
            await asyncio.gather(*(prompted(player, player.slash("fight")) for player in idle))
            for what, tap, players in (
                ("round", lambda player: prompted(player, player.click()), duellists),
                ("a step of an adventure, with one player", _press_the_first, loners),
                ("a vote that leaves a party of four waiting", _press_the_first, _all_but_last(parties)),
                ("a step of a party of four, on its last vote", _press_the_first, [p[-1] for p in parties]),
            ):
                samples[what].append(await rig.cpu_for(_one_by_one(tap, players)) / len(players))
    costs = {what: fmean(figures[WARM_UP:]) for what, figures in samples.items()}
    duel = costs.pop("round")
    for what, cost in costs.items():
        beside = f"an MML duel round {milliseconds(duel)}"
        yield Figure(f"CPU for {what}", milliseconds(cost), beside, cost / duel, "≤ 1 ×", cost <= duel)


async def _shelve_the_road(rig):
    database = Database(rig.host.environment["LANISTA_DATABASE_URL"])
    await Library(database).save(await Campaigns(database).at(GUILD, []), ROAD)
    await database.close()


async def _set_out(party, steps):
    """Start the adventure on the campaign's own characters, and take so many steps."""
    first = party[0]
    await first.answered(first.slash("adventure start", name=ROAD.name))
    for player in party:
        await player.answered(player.click("Join", player.seen[-1]))
    for player in (first, *party * steps):
        await _press_the_first(player)


async def _press_the_first(player):
    scene = player.seen[-1]
    exchange = await player.answered(player.click(message=scene))
    assert not exchange.told, exchange.told
    await player.until(lambda: "Join" in buttons_of(player.seen[-1]))


def _all_but_last(parties):
    return [player for party in parties for player in party[:-1]]


async def _one_by_one(tap, players):
    for player in players:
        await tap(player)
