"""Kill the bot at random moments under load, and check its database against what Discord saw."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy import select

from bot.store.connection.database import Database
from bot.store.encounters import EncounterStore
from bot.store.schema import encounters, log
from tests.wire.host import kill, stop
from tests.wire.player import buttons_of

_REFUSALS = ("has moved on", "fight that is over", "already on here", "I am restarting")


class Audit(NamedTuple):
    """How many intents were reported as done, by a receipt or by the round itself, and what went wrong."""

    done: int
    lost: list
    half_done: list
    unposted: list


@asynccontextmanager
async def playing(players):
    """Keep everyone tapping as fast as they are answered."""

    async def play(player):
        while True:
            await (player.advance() if player.prompt else player.start())

    tasks = [asyncio.create_task(play(player)) for player in players]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def crash_repeatedly(host, players, kills, rng):
    """Finish with a start and a clean stop, in which whatever is still unsent should go out."""
    for _ in range(kills):
        process = await host.run()
        async with playing(players):
            await busy(host.server, calls=rng.randint(1, 12 * len(players)))
            await asyncio.sleep(rng.uniform(0, 0.01))
            await kill(process)
    await stop(await host.run())


async def busy(server, calls):
    """Wait until the bot has made so many more calls."""
    target = len(server.calls) + calls
    await server.until(lambda: len(server.calls) >= target)


async def audit(server, database_url):
    database = Database(database_url)
    store = EncounterStore(database)
    rows = await database.read(select(*log.c["encounter_id", "revision", "cause", "unsent"]))
    causes, revisions = {row.cause for row in rows}, defaultdict(list)
    for row in rows:
        revisions[row.encounter_id].append(row.revision)
    done = [e.id for e in server.exchanges.values() if e.answers and not any(r in e.told for r in _REFUSALS)]
    half_done, unposted = [], [(row.encounter_id, row.revision) for row in rows if row.unsent]
    for key, channel, live_in in await database.read(select(*encounters.c["id", "channel_id", "live_in"])):
        encounter, logged = await store.by_id(key), sorted(revisions[key])
        whole = encounter and logged == list(range(1, encounter.revision + 1))
        if not whole or bool(encounter.fight.outcome) == bool(live_in):
            half_done.append(key)
            continue
        posted = {
            custom_id for message in server.public[channel] for custom_id in buttons_of(message).values()
        }
        unposted += [(key, revision) for revision in logged[1:] if f"details:{key}|{revision}" not in posted]
        opened = any(custom_id.startswith(f"answer:{key}|") for custom_id in posted)
        if not opened or (encounter.fight.outcome and f"rematch:{key}" not in posted):
            unposted.append((key, "opening or close"))
    await database.close()
    return Audit(len(done), [key for key in done if key not in causes], half_done, unposted)
