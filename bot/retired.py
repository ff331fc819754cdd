"""What a release offered and Lanista itself no longer uses. `data/released.toml` leads here."""

import gc
from collections.abc import Awaitable, Callable
from typing import Any

from bot.narration.message import Message

Prepare = Callable[[Message], Awaitable[dict[str, Any]]]


def settle() -> None:
    """Spare the garbage collector all that is loaded by now."""
    gc.collect()
    gc.freeze()
