"""One reminder for each deadline of a turn timer, to whoever is still awaited."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

from msgspec.structs import replace

from bot.model.campaign import HOUR
from bot.model.encounter import Encounter
from bot.runtime import clock
from bot.runtime.timers import Timers
from bot.store.encounters import EncounterStore, FightSetAside, Live

_SHARE_LEFT = 1 / 4
_LONGEST_NOTICE = 24 * HOUR


def due_at(encounter: Encounter) -> int | None:
    """Return when the reminder for a fight's deadline is due, or None if there is none to give."""
    deadline, seconds = encounter.deadline, encounter.setup.customs.turn_seconds
    if not (deadline and seconds) or deadline == encounter.setup.reminded_of:
        return None
    return deadline - min(int(seconds * _SHARE_LEFT), _LONGEST_NOTICE)


class Reminders:
    """A reminder is recorded only once it has been posted, so a stop before that does not lose it.

    `post` queues a fight's reminder, and makes the given call when it has gone.
    """

    def __init__(
        self,
        store: EncounterStore,
        timers: Timers,
        holding: Callable[[int], AbstractAsyncContextManager[None]],
        post: Callable[[Encounter, Callable[[], None]], None],
    ) -> None:
        self._store = store
        self._timers = timers
        self._holding = holding
        self._post = post
        self._on_the_way: set[tuple[int, int | None]] = set()

    def follow(self, encounter: Encounter) -> None:
        """Set, move or drop a fight's reminder. Call this whenever its deadline may have changed."""
        self._wake_at(due_at(encounter), encounter.id, encounter.place.channel_id)

    def resume(self, live: Live) -> None:
        """Look at a fight again after a restart, at the earliest time that its reminder could be due."""
        if live.deadline:
            self._wake_at(live.deadline - _LONGEST_NOTICE, live.id, live.place.channel_id)

    def _wake_at(self, time: int | None, encounter_id: int, channel_id: int) -> None:
        self._timers.set(("reminder", encounter_id), time, partial(self._remind_if_due, channel_id))

    async def _remind_if_due(self, channel_id: int) -> None:
        with suppress(FightSetAside):
            async with self._holding(channel_id):
                encounter = await self._store.live_in(channel_id)
                if encounter is None or (due := due_at(encounter)) is None:
                    return
                which = (encounter.id, encounter.deadline)
                if clock.now() < due:
                    self.follow(encounter)
                elif clock.now() < (encounter.deadline or 0) and which not in self._on_the_way:
                    self._on_the_way.add(which)
                    # As a timer's job, so that the channel's sender never waits for the channel's lock.
                    record = partial(self._record, channel_id, which)
                    self._post(encounter, partial(self._timers.set, ("reminded", which), 0, record))

    async def _record(self, channel_id: int, which: tuple[int, int | None]) -> None:
        with suppress(FightSetAside):
            async with self._holding(channel_id):
                encounter = await self._store.live_in(channel_id)
                if encounter and (encounter.id, encounter.deadline) == which:
                    encounter.setup = replace(encounter.setup, reminded_of=encounter.deadline)
                    await self._store.save_timer(encounter)
        self._on_the_way.discard(which)
