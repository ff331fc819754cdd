"""A campaign's own person or creature: a character that nobody owns, with what its GM has written of it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bot.model.character import Character, folded
from rules import names
from rules.sheets.sheet import Sheet

MOST_NPCS = 200


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`about` and `portrait` are for those who have met an NPC, and `notes` for GMs.

    They are kept off the sheet, so that no fight, record or player who runs it ever holds them.
    """

    about: Annotated[str, Meta(max_length=200)] = ""
    portrait: Annotated[str, Meta(max_length=500)] = ""
    notes: Annotated[str, Meta(max_length=2000)] = ""


class Npc(NamedTuple):
    """The players have `met` one that they have seen in a fight, or heard speak."""

    character: Character
    profile: Profile = Profile()
    met: bool = False

    @property
    def id(self) -> int:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name


class NpcCopy(NamedTuple):
    """An NPC apart from any campaign, as a file has it."""

    sheet: Sheet
    profile: Profile = Profile()
    met: bool = False

    @property
    def key(self) -> str:
        return folded(self.sheet.name)


def labels(npcs: Sequence[Npc]) -> dict[str, str]:
    return {str(npc.id): npc.name for npc in npcs}


def pick(npcs: Sequence[Npc], typed: str, noun: str = "NPC") -> Npc:
    """Return the one of `npcs` that `typed` means."""
    key = names.pick(typed, labels(npcs), noun)
    return next(npc for npc in npcs if str(npc.id) == key)
