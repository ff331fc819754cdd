"""Who is being answered, so that a shutdown can let them finish and turn the rest away."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rules.refusal import Refusal


class ShutdownGate:
    def __init__(self) -> None:
        self.is_open = True
        self._inside = 0
        self._emptied = asyncio.Event()

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Count one interaction as being answered."""
        self._inside += 1
        self._emptied.clear()
        try:
            yield
        finally:
            self._inside -= 1
            if not self._inside:
                self._emptied.set()

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal("I am restarting, so I did nothing with that. Try again in a few seconds.")

    async def close(self, seconds: float) -> None:
        """Refuse new interactions, and wait up to `seconds` for those being answered."""
        self.is_open = False
        if self._inside:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), seconds)
