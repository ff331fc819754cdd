"""The ways in which a call to Discord fails, and which of them are temporary."""

from enum import IntEnum
from http import HTTPStatus

import aiohttp
import discord

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Code(IntEnum):
    """Discord's own error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    ALREADY_ACKNOWLEDGED = 40060
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000
    HARMFUL_LINK = 240000


def has_code(error: Exception, *codes: Code) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in codes


def is_blocked(error: Exception) -> bool:
    """Return whether a server's filters refused a message for what it says."""
    return has_code(error, Code.BLOCKED_BY_AUTOMOD, Code.HARMFUL_LINK)


def is_passing(error: Exception) -> bool:
    """Return whether the same call may work later. discord.py has already tried it up to five times."""
    if isinstance(error, discord.HTTPException):
        return isinstance(error, discord.DiscordServerError) or error.status == HTTPStatus.TOO_MANY_REQUESTS
    return isinstance(error, SEND_FAILURES)
