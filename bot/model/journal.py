"""The campaign's journal, as plain data."""

from typing import Literal

from msgspec import Struct

from rules.goods import Bundle

LONGEST_NOTE = 1000


class Fought(Struct, frozen=True, tag="fight"):
    """Of the other side, some were `named`. `foes` counts the rest by their kind, such as "Orc"."""

    party: tuple[str, ...]
    named: tuple[str, ...]
    foes: dict[str, int]
    result: Literal["won", "lost", "fled", "undecided"]
    rounds: int


class Died(Struct, frozen=True, tag="death"):
    name: str


class Looted(Struct, frozen=True, tag="loot"):
    bundle: Bundle


class Advanced(Struct, frozen=True, tag="advance"):
    name: str
    gain: str


Milestone = Fought | Died | Looted | Advanced


class JournalEntry(Struct, frozen=True, omit_defaults=True):
    """Some plain `text`, or else a `milestone` for narration to word. Only GMs read a `secret` entry.

    A note is `signed` with the name of its author's active character, or as the GM's.
    """

    text: str = ""
    milestone: Milestone | None = None
    secret: bool = False
    signed: str = ""
