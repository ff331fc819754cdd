"""A person's part in runs of adventures: to export it, or to erase it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from bot.adventures.manager import Adventures
from bot.encounters.manager import Encounters
from bot.encounters.undoing import STAND_IN
from bot.model.adventure import Run
from bot.model.encounter import Caller, Place
from bot.model.request import Request
from bot.store import personal
from bot.store.connection.database import Database
from rules.adventure.intents import Depart
from rules.adventure.stage import Stage
from rules.refusal import Refusal


async def exported(database: Database, adventures: Adventures, user_id: int) -> list[dict[str, Any]]:
    """Return a person's heroes and vote in each run, and nothing of its story that is still to come."""
    found = []
    for row in await personal.runs_of(database, user_id):
        if run := await adventures.store.by_id(row.id):
            vote = run.progress.votes.get(user_id)
            found.append(
                {
                    "server": row.guild_id and str(row.guild_id),
                    "channel": str(row.channel_id),
                    "system": run.system.id,
                    "adventure": run.adventure.name,
                    "last_played": datetime.fromtimestamp(run.touched_at, UTC),
                    "ended": bool(run.progress.ending),
                    "heroes": [hero.sheet for hero in run.progress.heroes if hero.owner == user_id],
                    "vote": None if vote is None or row.live_in is None else _label(run.stage(), vote),
                }
            )
    return found


async def erase(
    database: Database,
    encounters: Encounters,
    adventures: Adventures,
    user_id: int,
    serves: Callable[[int | None], bool],
    scrub: Callable[[bytes], bytes],
) -> int:
    """Delete the runs that were a person's alone, and take them out of the others with `scrub`.

    Returns how many live runs had to be left to another process.
    """
    elsewhere = 0
    for row in await personal.runs_of(database, user_id):
        if row.live_in and not serves(row.guild_id):
            elsewhere += 1
            continue
        if row.live_in and _is_shared(await adventures.store.by_id(row.id), user_id):
            request = Request(0, Place(row.guild_id, row.channel_id), Caller(user_id))
            with suppress(Refusal):  # They have left already, or the run has just ended.
                await adventures.play(request, Depart(user_id), row.id)
        async with encounters.holding(row.channel_id):
            run = await adventures.store.by_id(row.id)
            if _is_shared(run, user_id):
                await adventures.store.rewrite(row.id, scrub)
            elif run:
                await adventures.store.delete(run)
    await database.write(personal.deleting_damaged_runs(database, user_id))
    return elsewhere


def _is_shared(run: Run | None, user_id: int) -> bool:
    return run is not None and any(hero.owner not in (user_id, STAND_IN) for hero in run.progress.heroes)


def _label(stage: Stage, choice: int) -> str:
    return stage.scene.choices[choice].label
