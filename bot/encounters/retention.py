"""How long fights are kept: the abandoned are ended, and the long ended are deleted."""

import logging
from collections.abc import Callable
from functools import partial

from bot.encounters.manager import Encounters
from bot.model.campaign import DAY, HOUR
from bot.model.encounter import Encounter
from bot.runtime import clock
from bot.runtime.outages import Unavailable
from rules.fight.intents import End

log = logging.getLogger(__name__)

ABANDONED_AFTER = 180 * DAY
KEPT_FOR = 30 * DAY


async def sweep(encounters: Encounters, serves: Callable[[int | None], bool]) -> None:
    """Deal with the fights that are due, then sleep until the next one is, and for an hour at least."""
    now = clock.now()

    def is_abandoned(encounter: Encounter) -> bool:
        return now - encounter.touched_at >= ABANDONED_AFTER

    due = [now + KEPT_FOR]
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
    encounters.timers.set("sweep", max(min(due), now + HOUR), partial(sweep, encounters, serves))
