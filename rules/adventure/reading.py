"""Read an adventure's file."""

import tomllib

import msgspec

from rules.adventure.script import Adventure
from rules.refusal import Refusal


def read(text: str) -> Adventure:
    """Return the adventure that a file holds, or refuse it. Its names and links are yet to be checked."""
    try:
        return msgspec.convert(tomllib.loads(text), Adventure)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as fault:
        raise Refusal(str(fault)) from None
