"""The time, read through discord.py so that a simulated Discord can set it."""

import discord


def now() -> int:
    """Return the seconds since 1970."""
    return int(discord.utils.utcnow().timestamp())
