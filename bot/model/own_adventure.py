"""An adventure that a GM has given a campaign."""

from msgspec import Struct

from rules import namesakes

MOST_ADVENTURES = 20


class OwnAdventure(Struct, frozen=True, forbid_unknown_fields=True):
    """`text` is the file as its author wrote it, with its comments, and `name` the name that it gives."""

    name: str
    text: str


def id_of(name: str) -> str:
    """Return the id of a campaign's own adventure, which no shipped one can have."""
    return f"own {namesakes.identity(name)}".replace(" ", "-")
