"""The interface that a game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from rules.events import Event
from rules.intents import Action, Pass, Yield
from rules.scene import FightT, Scene, TablesT
from rules.state import F, Sheet
from rules.tables import load_tables

AWAY = {"away": ("no", "yes")}


class Offer(NamedTuple):
    """One answer to a prompt, fit for a button.

    `key` means the same to every fighter, so that one public button serves all who are awaited.
    An offer with a `menu` sits behind that menu's button. `odds` is its exact chance, if it has one.
    """

    key: str
    intent: Action | Yield
    menu: str = ""
    odds: float | None = None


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
    orders: ClassVar[Mapping[str, tuple[str, ...]]]
    """Each standing order with its values, the default first."""

    @cached_property
    def tables(self) -> TablesT:
        """The tables as they ship. A fight uses its own, from its scene."""
        return load_tables(self.id, self.tables_type)

    @abstractmethod
    def enlist(self, tables: TablesT, **seat: Any) -> F:
        """Make a fighter from the fields that `rules.state.Fighter` has."""

    @abstractmethod
    def advance(self, scene: Scene[FightT, TablesT]) -> None:
        """Take one step. Called at the beginning, and then whenever no prompt awaits an answer."""

    @abstractmethod
    def review(self, scene: Scene[FightT, TablesT], fighter: F) -> None:
        """Catch up with a fighter that has joined, or whose sheet or conditions were changed from outside."""

    @abstractmethod
    def apply(self, scene: Scene[FightT, TablesT], fighter: F, action: Action) -> None:
        """Take a fighter's action as the answer to its prompt, or keep it for later, or refuse it."""

    @abstractmethod
    def offers(self, scene: Scene[FightT, TablesT], fighter: F) -> list[Offer]:
        """List legal answers to the fighter's prompt, the likeliest first."""

    @abstractmethod
    def choose(self, scene: Scene[FightT, TablesT], fighter: F) -> Action | Yield:
        """Answer the prompt of a fighter that the bot runs. Rolls no dice."""

    def default(self, scene: Scene[FightT, TablesT], fighter: F) -> Action:
        """Answer the prompt of a person who is absent. Never begins a spell."""
        return Pass()

    @abstractmethod
    def suggest(self, tables: TablesT, sheet: Any, command: str, option: str) -> Mapping[str, str]:
        """Return values, with their names, for an option such as ("attack", "weapon")."""

    def event_types(self) -> list[type[Event]]:
        """Return every kind of event that a fight of this system can report."""
        return [
            kind
            for module in self.event_modules
            for kind in vars(module).values()
            if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
            if kind is not Event
        ]


AnySystem = System[Any, Any, Any]
AnyScene = Scene[Any, Any]
