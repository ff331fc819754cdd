"""Keep a long-running process small, without stalling its event loop."""

import ctypes
import gc
import platform
from typing import Any

_OLDEST_GENERATION = 2


def settle() -> None:
    """Tune the collector. Call this once, when the bot has loaded."""
    # All that is loaded by now stays for good, and each full collection would stall the loop to walk it.
    gc.collect()
    gc.freeze()
    # At Python's 700, most of what a collection walks belongs to rounds that are still under way.
    gc.set_threshold(3000, 2, 2)
    if platform.libc_ver()[0] == "glibc":
        gc.callbacks.append(_give_back)


def _give_back(phase: str, collection: dict[str, Any]) -> None:
    """Return the holes that network buffers leave in the heap. glibc returns only its top unasked."""
    if phase == "stop" and collection["generation"] == _OLDEST_GENERATION:
        ctypes.CDLL(None).malloc_trim(0)
