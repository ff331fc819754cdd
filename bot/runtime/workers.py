"""Processes for work that would hold up the event loop: exact odds, simulation and imports."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.runtime import worker_process
from rules.refusal import Refusal

PROCESSES = 2
MOST_WAITING = 8
MOST_SECONDS = 60

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Workers:
    """Each job gets a fresh process, which gives its memory back. Each person has one job at a time.

    A `multiprocessing` pool would keep its processes, and one more to watch over them.
    """

    def __init__(self) -> None:
        self._slots = ThreadPoolExecutor(PROCESSES, "worker")
        self._users: set[int] = set()

    async def run(self, user_id: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return what `job` returns, or refuse at once if there is too much to do.

        If the job raises anything but a refusal, this raises `ChildProcessError`, with the job's traceback.
        """
        if user_id in self._users:
            raise Refusal("I am still working out your last request. Ask again when it is done.")
        if len(self._users) >= MOST_WAITING:
            raise Refusal("I am working out a lot of odds just now. Ask again in a few seconds.")
        request = pickle.dumps((job, arguments))
        self._users.add(user_id)
        try:
            answer = await asyncio.get_running_loop().run_in_executor(self._slots, _ask_a_process, request)
        finally:
            self._users.discard(user_id)
        result: T | Refusal | ChildProcessError = pickle.loads(answer)
        if isinstance(result, Refusal | ChildProcessError):
            raise result
        return result

    def close(self) -> None:
        self._slots.shutdown(wait=False, cancel_futures=True)


def _ask_a_process(request: bytes) -> bytes:
    # It looks for modules just where the bot does.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", worker_process.__name__]
    try:
        process = subprocess.run(
            command, input=request, stdout=subprocess.PIPE, env=environment, check=False, timeout=MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"Working that out took over {MOST_SECONDS} seconds, so I stopped. Ask for less."
        ) from None
    if process.returncode:
        raise Refusal("Working that out was cut short. Ask again, or ask for less.")
    return process.stdout
