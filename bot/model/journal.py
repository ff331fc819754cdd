"""The campaign's journal, as plain data."""

from typing import Literal

from msgspec import Struct

Kind = Literal["note", "fight", "death", "loot", "advance", "adventure"]


class JournalEntry(Struct, frozen=True, omit_defaults=True):
    """A person's note, or what Lanista entered by itself. `text` is plain, and only GMs read a `secret` one."""

    text: str
    kind: Kind = "note"
    secret: bool = False
