"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from rules.dice.game_dice import Dice
from rules.fight.events import Event
from rules.fight.intents import Action, Adjustment, Attack, Cast, Check, Dodge, Pass, Yield
from rules.fight.scene import FightT, Scene, TablesT
from rules.fight.state import F, Fight, Fighter
from rules.sheets.sheet import Sheet
from rules.tables import Tables, load_tables

AWAY = {"away": ("no", "yes")}
MORE = "more"


class Offer(NamedTuple):
    """One answer to a prompt, fit for a button.

    `key` means the same to every fighter, so that one public button serves all who are awaited.
    One that names a spell, target or weapon does so after a colon, and stays off shared messages.
    An offer with a `menu` sits behind that menu's button. `odds` is its exact chance, if it has one.
    """

    key: str
    intent: Action | Yield
    menu: str = ""
    odds: float | None = None


class Question(NamedTuple):
    """One step in making a character: a choice among `choices`, or else text that starts as `example`.

    Of a choice, `example` is the one that stands unless another is made.
    `about` explains the question in a line, and `hints` each of the choices, in up to 100 characters.
    """

    key: str
    choices: Mapping[str, str] | None = None
    example: str = ""
    about: str = ""
    hints: Mapping[str, str] | None = None
    examples: Mapping[str, str] | None = None

    def example_after(self, answers: Mapping[str, str]) -> str:
        """Return `example`, unless `examples` has one that suits a choice made among the `answers`."""
        suited = self.examples or {}
        return next((suited[choice] for choice in answers.values() if choice in suited), self.example)


class Prospect(NamedTuple):
    """An advance that a character could make. `key` is the `what` of its `Advance`.

    `cost` and `result` are short phrases, such as "13 experience" and "Body 12 → 13".
    `obstacle` is a sentence that says why it cannot be made yet, if it cannot.
    It takes `hours` on the campaign's clock.
    A GM may pass over the obstacle of one that is `grantable`.
    """

    key: str
    name: str
    cost: str = ""
    result: str = ""
    obstacle: str = ""
    hours: float = 0
    grantable: bool = False


class System(ABC, Generic[FightT, F, TablesT]):
    """A game. Turn order is its own business: the engine only knows who is being asked.

    Methods change the fight in place. One that refuses must do so before it changes anything.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    fight_type: type[FightT]
    tables_type: type[TablesT]
    event_modules: ClassVar[tuple[ModuleType, ...]]
    past_saving: ClassVar[tuple[str, ...]] = ()
    """The reasons for being down, besides death, from which a beaten foe does not live to be a prisoner."""
    orders: ClassVar[Mapping[str, tuple[str, ...]]]
    """Each standing order with its values, the default first."""

    @cached_property
    def tables(self) -> TablesT:
        """The tables as they ship. A fight uses its own, from its scene."""
        return load_tables(self.id, self.tables_type)

    @abstractmethod
    def enlist(self, tables: TablesT, **seat: Any) -> F:
        """Return this game's fighter, made from the fields that `rules.fight.state.Fighter` has."""

    @abstractmethod
    def advance(self, scene: Scene[FightT, TablesT]) -> None:
        """Take one step. Called at the beginning, and then whenever no prompt awaits an answer."""

    @abstractmethod
    def review(self, scene: Scene[FightT, TablesT], fighter: F) -> None:
        """Update what follows from a fighter's sheet and conditions. Called when it joins or is edited."""

    @abstractmethod
    def apply(self, scene: Scene[FightT, TablesT], fighter: F, action: Action) -> None:
        """Take a fighter's action as the answer to its prompt, or keep it for later, or refuse it."""

    @abstractmethod
    def offers(self, scene: Scene[FightT, TablesT], fighter: F) -> Iterator[Offer]:
        """Yield legal answers to the fighter's prompt: the likeliest first, and the menu `MORE` last.

        Each may be worked out only when it is asked for, so take what you need before the fight changes.
        """

    def brief_offers(self, scene: Scene[FightT, TablesT], fighter: F) -> Iterator[Offer]:
        """Yield what `offers` does, for a caller that opens no menu. Those in one may lack their odds."""
        return self.offers(scene, fighter)

    @abstractmethod
    def choose(self, scene: Scene[FightT, TablesT], fighter: F) -> Action | Yield:
        """Answer the prompt of a fighter that the bot runs. Rolls no dice."""

    def planned(self, fighter: F) -> Action | None:
        """Return what a fighter means to do next, if that is settled."""
        return fighter.kept

    def default(self, scene: Scene[FightT, TablesT], fighter: F) -> Action:
        """Answer the prompt of a person who is absent. Never begins a spell."""
        return Pass()

    @abstractmethod
    def suggest(self, tables: TablesT, sheet: Any, command: str, option: str) -> Mapping[str, str]:
        """Return values, with their names, for a command's option such as ("attack", "weapon").

        ("set", field) asks what a field of the sheet can be, and ("keys", field) what a mapping can hold.
        """

    @abstractmethod
    def adjust(self, scene: Scene[FightT, TablesT], fighter: F, intent: Adjustment) -> None:
        """Apply an intent that takes no turn. Outside a fight the fighter is alone, and the round is 0."""

    def check_odds(self, scene: Scene[FightT, TablesT], fighter: F, check: Check) -> float | None:
        """Return the exact chance of passing a check, or None if there is nothing to pass.

        Rolls no dice and changes nothing. Refuses a check that `adjust` would, physical dice aside.
        """
        return None

    def check_passed(self, events: Iterable[Event]) -> bool | None:
        """Return whether the check that reported `events` passed, or None if there was nothing to pass."""
        return None

    @abstractmethod
    def practise(self, scene: Scene[FightT, TablesT], fighter: F, action: Attack | Cast | Dodge) -> None:
        """Roll an action outside a fight. A spell is spent and tracked; the others change nothing."""

    @abstractmethod
    def questions(self, tables: TablesT) -> list[Question]:
        """List what is asked to make a character by the game's own method: up to 4 lists and 5 texts."""

    @abstractmethod
    def create(self, tables: TablesT, name: str, answers: Mapping[str, str], dice: Dice) -> Sheet:
        """Make a character from the answers to `questions`, or refuse them."""

    @abstractmethod
    def check_sheet(self, tables: TablesT, sheet: Any) -> None:
        """Refuse a sheet that names what the tables lack, or breaks a rule. Begin with the field's name."""

    @abstractmethod
    def check_tables(self, tables: TablesT) -> None:
        """Refuse homebrew with a bad reference, bad dice or a gap, with `rules.tables.TableFault`."""

    def reconcile(self, tables: TablesT, sheet: Any, before: Any | None) -> None:
        """Make a sheet that was changed from outside agree with itself, in place, or refuse it.

        `before` is the sheet as it was, or None if there was none. Call this before `check_sheet`, so
        expect ids that the tables lack. Doing it twice changes nothing more.
        """

    def counted_in(self, tables: TablesT, sheet: Any, item: str) -> str | None:
        """Return the path of the field that counts an item which the rules use, such as arrows.

        `item` is as a person typed it. Anything else is None, and goes in the sheet's `items`.
        """
        return None

    def unwounded(self, tables: TablesT, sheet: Any) -> tuple[Sheet, float]:
        """Return a sheet as it would be with no wounds, and how hurt it is, from 0 to 1, about to fall.

        Threats are measured once for each such sheet, so also reset what changes often and matters little.
        """
        return sheet, 0

    def spare(self, tables: TablesT, sheet: Any) -> None:
        """Bring a dead sheet back within reach of `Heal`, if the game puts the dead past healing."""
        return

    def prospects(self, tables: TablesT, sheet: Any, how: str = "") -> list[Prospect]:
        """List the advances that a character could make, as they would be with `how` as `Advance.how`."""
        return [Prospect(key, name) for key, name in self.suggest(tables, sheet, "advance", "what").items()]

    def broken(self, sheet: Any) -> list[str]:
        """Return the id of each weapon on a sheet that is broken, and so is no loot."""
        return []

    def worth(self, tables: TablesT, sheet: Any) -> int | None:
        """Return the experience for beating this creature, if the game has a rule for that."""
        return None

    def share(self, total: int, party_size: int) -> int:
        """Return what each victor is awarded of the `total` that the beaten were worth."""
        return total // party_size

    def earned(self, tables: TablesT, sheet: Any, xp: int) -> int:
        """Return how much of an award of experience a character keeps."""
        return xp

    def event_types(self) -> list[type[Event]]:
        """Return every kind of event that a fight of this system can report, each once."""
        kinds = [
            kind
            for module in self.event_modules
            for kind in vars(module).values()
            if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
        ]
        return list(dict.fromkeys(kinds))


AnySystem = System[Any, Any, Any]
AnyScene = Scene[Fight[Fighter], Tables[Sheet]]
