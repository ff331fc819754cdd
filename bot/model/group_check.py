"""A check that a GM has called for from several at once, and how far it has got."""

from typing import NamedTuple

from msgspec import Struct

from bot.model.character import Character
from bot.model.encounter import Encounter
from rules.fight.intents import Check
from rules.fight.state import Fighter


class Asked(Struct, kw_only=True, omit_defaults=True):
    """One who is to roll: a stored `character`, a `fighter` in the fight that was on, or both.

    `told` is the roll as everyone may know it, and `by_proxy` marks one that a GM made for a player.
    """

    name: str
    character: int | None = None
    fighter: str = ""
    rolled: bool = False
    by_proxy: bool = False
    passed: bool | None = None
    told: str = ""


class GroupCheck(Struct, kw_only=True, omit_defaults=True):
    id: int
    gm: int
    title: str
    check: Check
    asked: list[Asked]
    encounter_id: int = 0


class Roller(NamedTuple):
    """One who has yet to roll, as they now are: in the channel's fight, or else a `character` alone."""

    encounter: Encounter
    fighter: Fighter
    character: Character | None = None

    @property
    def player(self) -> int | None:
        return None if self.fighter.npc else self.fighter.owner


class Standing(NamedTuple):
    """A group check just now. By their places in it: the `rollers`, and why others who owe a roll cannot."""

    call: GroupCheck
    rollers: dict[int, Roller]
    obstacles: dict[int, str]
