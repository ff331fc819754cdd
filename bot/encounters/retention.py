"""How long fights and adventures are kept: the abandoned are ended, and the long ended are deleted."""

import logging
from collections.abc import Callable
from functools import partial

from bot.encounters.manager import Encounters
from bot.model.campaign import DAY, HOUR
from bot.model.encounter import Encounter
from bot.runtime import clock
from bot.runtime.outages import Unavailable
from bot.store.adventures import AdventureStore
from rules.fight.intents import End

log = logging.getLogger(__name__)

ABANDONED_AFTER = 180 * DAY
KEPT_FOR = 30 * DAY


async def sweep(
    encounters: Encounters, serves: Callable[[int | None], bool], runs: AdventureStore | None = None
) -> None:
    """Deal with the fights and `runs` that are due, then sleep until the next is, for an hour at least."""
    now = clock.now()

    def is_abandoned(encounter: Encounter) -> bool:
        return now - encounter.touched_at >= ABANDONED_AFTER

    due = [now + KEPT_FOR]
    if runs:  # These go first, or the end of an abandoned fight would lead to another scene.
        due += await _sweep_runs(encounters, serves, runs, now)
    for live in await encounters.store.all_live():
        if now - live.touched_at < ABANDONED_AFTER:
            due.append(live.touched_at + ABANDONED_AFTER)
        elif serves(live.place.guild_id):
            try:
                await encounters.unprompted(live.place, End(), is_abandoned)
            except Unavailable:
                raise
            except Exception:
                log.exception("Could not end the abandoned fight %d", live.id)
    if oldest := await encounters.store.delete_ended(before=now - KEPT_FOR):
        due.append(oldest + KEPT_FOR)
    encounters.timers.set("sweep", max(min(due), now + HOUR), partial(sweep, encounters, serves, runs))


async def _sweep_runs(
    encounters: Encounters, serves: Callable[[int | None], bool], runs: AdventureStore, now: int
) -> list[int]:
    """Delete the runs that are abandoned or long ended, and return when the next ones will be."""
    long_ago = now - ABANDONED_AFTER
    for place in await runs.untouched_since(long_ago):
        if serves(place.guild_id):
            async with encounters.holding(place.channel_id):
                run = await runs.live_in(place.channel_id)
                fight = (
                    await encounters.store.by_id(run.state.fight_id) if run and run.state.fight_id else None
                )
                if run and max(run.touched_at, fight.touched_at if fight else 0) <= long_ago:
                    await runs.delete(run)
    touched, ended = await runs.oldest_touch(after=long_ago), await runs.delete_ended(before=now - KEPT_FOR)
    return [since + wait for since, wait in ((touched, ABANDONED_AFTER), (ended, KEPT_FOR)) if since]
