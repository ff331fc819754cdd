"""An adventure as it stands, with its heroes gathered so that the game's rules can reach them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from rules import goods, names
from rules.adventure import conditions
from rules.adventure.conditions import Term
from rules.adventure.script import Adventure, Scene
from rules.adventure.state import Hero, Progress
from rules.dice.game_dice import Dice
from rules.fight.changes import fighter_changes
from rules.fight.changes.fighter_changes import FighterChange
from rules.fight.events import Event
from rules.fight.staging import camp
from rules.fight.state import Fighter
from rules.fight.system import AnyScene, AnySystem
from rules.refusal import Refusal
from rules.sheets import paths
from rules.sheets.sheet import Sheet
from rules.tables import Tables

T = TypeVar("T")

TERMS = {
    "coins": (0,),
    "party": (0,),
    "hurt": (0,),
    "dead": (0,),
    "has": (1,),
    "visited": (1,),
    "anyone": (1, 2),
}
"""What a condition can look up besides flags, with the numbers of arguments that each takes."""


class NotInTheParty(Refusal):
    """A player has no living hero."""


class Stage:
    """`camp` has a fighter for each hero, in order. Rules change those, and `keep` takes the sheets back."""

    def __init__(
        self,
        system: AnySystem,
        tables: Tables[Any],
        adventure: Adventure,
        progress: Progress[Sheet],
        dice: Dice | None = None,
    ) -> None:
        self.system, self.tables, self.adventure, self.progress = system, tables, adventure, progress
        self.dice = dice or Dice(Random(f"{progress.seed}:{progress.throws}"))
        self.events: list[Event] = []

    @cached_property
    def camp(self) -> AnyScene:
        heroes = self.progress.heroes
        scene = camp.gather_again(self.system, self.tables, [hero.sheet for hero in heroes], self.dice)
        for hero, fighter in zip(heroes, scene.fight.fighters.values(), strict=True):
            fighter.owner, fighter.character = hero.owner, hero.character
        scene.events = self.events
        return scene

    @property
    def scene(self) -> Scene:
        return self.adventure.scenes[self.progress.scene]

    def text(self, *, is_new: bool) -> tuple[str, ...]:
        """Return the paragraphs of the scene, for this party."""
        scene = self.scene
        asides = (aside.text for aside in scene.also if self.holds(aside.when))
        return (scene.text if is_new else scene.again or scene.text, *asides)

    def seats(self) -> list[tuple[Hero[Sheet], Fighter]]:
        return list(zip(self.progress.heroes, self.camp.fight.fighters.values(), strict=True))

    def members(self) -> list[Fighter]:
        """Return the living heroes, whether they are here or away."""
        return [fighter for hero, fighter in self.seats() if not (hero.left or fighter.is_dead)]

    def party(self) -> list[Fighter]:
        """Return the living heroes who are here."""
        return [fighter for hero, fighter in self.seats() if not (hero.left or hero.away or fighter.is_dead)]

    def party_having(self, field: str, wanted: str | None = None) -> list[Fighter]:
        """Return those of the party who have a field of the sheet filled, or with what is `wanted`."""
        return [fighter for fighter in self.party() if _has(fighter.sheet, field, wanted)]

    def played_by(self, player: int) -> Fighter:
        """Return a player's hero, or refuse."""
        own = next((fighter for fighter in self.members() if fighter.owner == player), None)
        if own is None:
            raise NotInTheParty("You have no living character in this adventure. Use /adventure join.")
        if own not in self.party():
            raise Refusal(
                f"{own.name} is in another fight, or has a sheet that needs mending. See /character show."
            )
        return own

    def keep(self) -> None:
        """Give each hero the sheet that its fighter now has."""
        for hero, fighter in self.seats():
            if not (hero.left or hero.away):
                hero.sheet = fighter.sheet

    def regather(self) -> None:
        """Call this after changing the heroes themselves. Changes to fighters that were not kept are lost."""
        vars(self).pop("camp", None)

    def amend(self, fighter: Fighter, change: FighterChange) -> None:
        fighter_changes.amend(self.system, self.camp, fighter, change)

    def pick(self, purpose: str, options: Sequence[T]) -> T:
        return options[self.dice.face(purpose, len(options)) - 1] if options[1:] else options[0]

    def hurt(self, fighter: Fighter) -> float:
        """Return how hurt a hero is, from 0 to 1, about to fall."""
        return self.system.unwounded(self.tables, fighter.sheet)[1]

    def owned(self, fighter: Fighter) -> Counter[str]:
        """Count a hero's goods, by their names in lower case."""
        carried = goods.carried(self.system, self.tables, fighter.sheet).goods
        return Counter({name.casefold(): count for name, count in carried.items()})

    def holds(self, when: str) -> bool:
        return bool(conditions.value(conditions.read(when), self._look_up))

    def _look_up(self, term: Term) -> int:
        match term:
            case ("coins", ()):
                return sum(fighter.sheet.coins for fighter in self.party())
            case ("party", ()):
                return len(self.party())
            case ("hurt", ()):
                wounds = [self.hurt(fighter) for fighter in self.party()]
                return round(100 * sum(wounds) / max(1, len(wounds)))
            case ("dead", ()):
                return len(self.progress.dead)
            case ("has", (item,)):
                return sum(self.owned(fighter)[item.casefold()] for fighter in self.party())
            case ("visited", (scene,)):
                return scene in self.progress.visited
            case ("anyone", (field, *wanted)):
                return len(self.party_having(field, *wanted))
        return self.progress.flags.get(term.name, 0)


def _has(sheet: Sheet, field: str, wanted: str | None) -> bool:
    """Return whether a field is filled, or is or contains what is `wanted`, or is at least that number."""
    value: Any = sheet
    for part in field.split("."):
        value = value.get(part) if isinstance(value, dict) else getattr(value, part.replace("-", "_"), None)
    if wanted is None or not value:
        return bool(value)
    if isinstance(value, int | float) and wanted.isdecimal():
        return value >= int(wanted)
    entries = value if isinstance(value, dict | list | tuple) else [value]
    return names.fold(wanted) in (names.fold(paths.write(entry)) for entry in entries)
