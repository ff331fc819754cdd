"""Record what has been posted, so that a start does not post it again."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Collection

from bot.runtime.outages import Unavailable

log = logging.getLogger(__name__)

Mark = tuple[int, int]
"""The id of a fight or a run, and the number of its step."""


class Marker:
    """Records a lone mark at once, and when busy, marks together every so many `seconds`."""

    def __init__(
        self, record: Callable[[Collection[Mark]], Awaitable[None]], seconds: Callable[[], float]
    ) -> None:
        self._record, self._seconds = record, seconds
        self._unmarked: set[Mark] = set()
        self._task: asyncio.Task[None] | None = None
        self._marked_at = -math.inf

    def add(self, key: int, step: int) -> None:
        self._unmarked.add((key, step))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_marking(), name="marker")

    async def drain(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None
        await self._mark()

    async def _keep_marking(self) -> None:
        while self._unmarked:
            if (pause := self._marked_at + self._seconds() - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            if not await self._mark():
                return
            self._marked_at = time.monotonic()

    async def _mark(self) -> bool:
        """What the database cannot take now, it is offered with the next."""
        posted = set(self._unmarked)
        try:
            await self._record(posted)
        except Unavailable as outage:
            log.warning("A posted round is not yet marked as sent. %s", outage)
            return False
        self._unmarked -= posted
        return True
