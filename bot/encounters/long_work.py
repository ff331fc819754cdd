"""Keep long work on one fight from holding up the others. Short work is done on the spot."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import ParamSpec, TypeVar

from bot.model.encounter import Encounter, LogEntry
from rules.fight.events import Event

P = ParamSpec("P")
T = TypeVar("T")

_MOST_FIGHTERS_ON_THE_LOOP = 6
_MOST_EVENTS_ON_THE_LOOP = 300
_SECONDS_ON_THE_LOOP = 0.005


def is_long(encounter: Encounter, *entries: LogEntry[Event]) -> bool:
    """Return whether there is so much to a fight, or to these entries of it, that work on them is long.

    Work on a map always is, since whichever comes first must survey it, and a large one takes seconds.
    """
    return (
        bool(encounter.fight.terms.ground.map)
        or len(encounter.fight.fighters) > _MOST_FIGHTERS_ON_THE_LOOP
        or sum(len(entry.events) for entry in entries) > _MOST_EVENTS_ON_THE_LOOP
    )


async def done(work: Callable[[], T], encounter: Encounter, *entries: LogEntry[Event]) -> T:
    """Return the result of `work` on a fight and these entries of it, from a thread if it is long."""
    return await asyncio.to_thread(work) if is_long(encounter, *entries) else work()


async def told(tell: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a function of narration, as `done` would. Give it the encounter first, and then any entries."""
    encounter, *rest = arguments
    assert isinstance(encounter, Encounter)
    given = chain.from_iterable(each if isinstance(each, list) else [each] for each in rest)
    entries = [each for each in given if isinstance(each, LogEntry)]
    return await done(partial(tell, *arguments, **options), encounter, *entries)


async def finish(steps: Iterator[None], encounter: Encounter) -> None:
    """Take all of a fight's `steps`: here for a few milliseconds if it is small, and the rest in a thread."""
    if not is_long(encounter):
        until = time.perf_counter() + _SECONDS_ON_THE_LOOP
        for _ in steps:
            if time.perf_counter() > until:
                break
        else:
            return
    await asyncio.to_thread(deque, steps, maxlen=0)
