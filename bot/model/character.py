"""A lasting character, and how people name one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.model.encounter import Caller, Encounter, Place, Setup
from rules import names, namesakes
from rules.dice.game_dice import Dice
from rules.fight.staging import solo
from rules.fight.state import Fight, Fighter
from rules.fight.system import AnySystem
from rules.sheets import lasting
from rules.sheets.sheet import Sheet
from rules.tables import Tables

NO_OWNER = 0
"""Stands for the owner of an NPC. No Discord user has this id."""


class Character(NamedTuple):
    """While an `encounter` has claimed it, its `sheet` and `tables` are that encounter's.

    Of an owner's characters, the one `chosen` last is active.
    """

    id: int
    owner_id: int
    campaign_id: int
    system: AnySystem
    tables: Tables[Any]
    sheet: Sheet
    revision: int = 0
    claimed_by: int | None = None
    chosen: int = 0
    encounter: Encounter | None = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_npc(self) -> bool:
        return self.owner_id == NO_OWNER

    def known_to(self, reader: Caller) -> "Character":
        """Return it as a person may know it, to read only. Quiet conditions are for GMs."""
        return self if reader.is_gm else self._replace(sheet=lasting.as_known(self.sheet))

    def goes_by(self, typed: str) -> bool:
        """Return whether its player means this character itself by `typed`."""
        return folded(typed) in (folded(self.name), "me", "myself", "self")

    def fighter_in(self, encounter: Encounter) -> Fighter | None:
        """Return its fighter as its player knows it, or an NPC's as a GM does, to read only."""
        reader = Caller(self.owner_id, is_gm=self.is_npc)
        known = (f for f in encounter.seen_by(reader) if f.character == self.id)
        fighter = next(known, None)
        # The sheet is the true one even for a GM's character among the foes, since it is edited and stored.
        return fighter and replace(fighter, sheet=encounter.fight.fighters[fighter.id].sheet)

    def alone(self, dice: Dice) -> tuple[Encounter, Fighter]:
        """Return an encounter that is never stored, with a copy of the sheet as its only fighter."""
        fight = solo.alone(self.system, self.tables, self.sheet, dice)
        (fighter,) = fight.fighters.values()
        fighter.owner, fighter.character = self.owner_id, self.id
        return self.stage(fight), fighter

    def stage(self, fight: Fight[Fighter]) -> Encounter:
        """Return an encounter that is never stored, in which to tell what this character does in `fight`."""
        return Encounter(
            id=0,
            place=Place(None, 0),
            system=self.system,
            tables=self.tables,
            tables_hash="",
            setup=Setup(title=self.name, host=self.owner_id),
            fight=fight,
        )


def folded(name: str) -> str:
    """Return a name in the form in which it is compared with its owner's other names."""
    return namesakes.identity(name)


def labels(characters: Sequence[Character]) -> dict[str, str]:
    """Name characters by id, numbering those whose owners chose the same name."""
    shown = namesakes.told_apart([character.name for character in characters], mark=" #")
    return {str(character.id): name for character, name in zip(characters, shown, strict=True)}


def pick(characters: Sequence[Character], typed: str) -> Character:
    """Return the one of `characters` that `typed` means."""
    key = names.pick(typed, labels(characters), "character")
    return next(character for character in characters if str(character.id) == key)
