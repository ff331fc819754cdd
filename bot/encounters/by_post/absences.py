"""Whether a player has been away from a fight for long enough to need a catch-up, and what they missed."""

from bot.model.campaign import HOUR
from bot.model.encounter import Absence, Caller, Encounter
from bot.runtime import clock
from bot.store.encounters import EncounterStore
from rules.fight.events import MovedPast, StoodIn

AWAY_AFTER = HOUR
_MOST_STEPS = 100


async def absence_of(
    store: EncounterStore, encounter: Encounter, caller: Caller, last: int
) -> Absence | None:
    """Return what a player has missed up to revision `last`, unless the newest round says it all."""
    # A fight's id is that of the command that opened it. So a quick game costs no query.
    if not encounter.fight.round or _is_recent(clock.time_of(encounter.id)):
        return None
    own = {f.id for f in encounter.fight.present() if f.player == caller.user_id and not f.npc}
    if not own:
        return None
    revision, since = await store.last_step_by(encounter, caller.user_id, up_to=last) or (0, None)
    if since and _is_recent(since):
        return None
    entries = await store.entries(encounter, max(revision, last - _MOST_STEPS) + 1, last)
    played_for = any(
        isinstance(event, MovedPast | StoodIn) and event.who in own
        for entry in entries
        for event in entry.events
    )
    return Absence(since, entries, last) if played_for or sum(entry.asks for entry in entries) > 1 else None


def _is_recent(time: int) -> bool:
    return clock.now() - time < AWAY_AFTER
