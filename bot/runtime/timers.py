"""Run jobs at their deadlines. Timers live in memory, so callers set them again after a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from bot.runtime import clock
from bot.runtime.outages import Unavailable

log = logging.getLogger(__name__)

_SECONDS_TO_RETRY = 60

Job = Callable[[], Awaitable[object]]


class _Timer(NamedTuple):
    deadline: int
    handle: asyncio.TimerHandle


class Timers:
    def __init__(self) -> None:
        self._sleeping: dict[Hashable, _Timer] = {}
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def set(self, key: Hashable, deadline: int | None, job: Job) -> None:
        """Do `job` at `deadline`, in place of whatever was set under `key`. If it fails it is tried again."""
        if old := self._sleeping.pop(key, None):
            old.handle.cancel()
        if deadline is not None and not self._stopped:
            delay = max(0, deadline - clock.now())
            handle = asyncio.get_running_loop().call_later(delay, self._wake, key, job)
            self._sleeping[key] = _Timer(deadline, handle)

    def any_due_by(self, time: int) -> bool:
        return any(timer.deadline <= time for timer in self._sleeping.values())

    async def stop(self) -> None:
        """Drop the deadlines, and wait for the jobs under way."""
        self._stopped = True
        while self._sleeping:
            self._sleeping.popitem()[1].handle.cancel()
        if self._running:
            await asyncio.wait(self._running)

    def _wake(self, key: Hashable, job: Job) -> None:
        del self._sleeping[key]
        task = asyncio.create_task(self._run(key, job))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _run(self, key: Hashable, job: Job) -> None:
        try:
            await job()
        except Exception as error:
            level = logging.WARNING if isinstance(error, Unavailable) else logging.ERROR
            log.log(level, "Timer %r failed; trying again in %d s", key, _SECONDS_TO_RETRY, exc_info=error)
            if key not in self._sleeping:
                self.set(key, clock.now() + _SECONDS_TO_RETRY, job)
