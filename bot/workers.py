"""A few processes for work that would hold up the event loop: exact odds and simulation."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from rules.refusal import Refusal

PROCESSES = 2
MOST_WAITING = 8
_NICENESS = 10

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Workers:
    """The processes start when first needed. Each person has one job at a time."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._users: set[int] = set()

    async def run(self, user_id: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return what `job` returns, or refuse at once if there is too much to do."""
        if user_id in self._users:
            raise Refusal("I am still working out your last request. Ask again when it is done.")
        if len(self._users) >= MOST_WAITING:
            raise Refusal("I am working out a lot of odds just now. Ask again in a few seconds.")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _step_back)
        self._users.add(user_id)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job, *arguments)
        except BrokenProcessPool:
            self.close()
            raise Refusal("Working that out was cut short. Ask again, or ask for less.") from None
        finally:
            self._users.discard(user_id)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _step_back() -> None:
    """Let the bot itself have the processor first, decide what Ctrl+C means, and be outlived by nothing."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
