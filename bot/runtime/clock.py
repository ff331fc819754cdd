"""The time, read through discord.py so that a simulated Discord can set it."""

from secrets import randbits

import discord


def now() -> int:
    """Return the seconds since 1970."""
    return int(discord.utils.utcnow().timestamp())


def time_of(snowflake: int) -> int:
    """Return when Discord made an id, in seconds since 1970."""
    return int(discord.utils.snowflake_time(snowflake).timestamp())


def new_id() -> int:
    """Return an id that tells when it was made, as Discord's do."""
    return discord.utils.time_snowflake(discord.utils.utcnow()) + randbits(22)
