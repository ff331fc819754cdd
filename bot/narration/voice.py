"""What a system's narration supplies, besides a teller for each of its events."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from bot.narration.message import Picture
from bot.narration.text import percent, sentence, terms
from rules.chance import Chance
from rules.fight import field, intents, targets
from rules.fight.secrecy.searching import SEARCH
from rules.fight.state import F
from rules.fight.system import AnyScene, AnySystem, Offer
from rules.ground.squares import square_at
from rules.names import spoken
from rules.tables.wares import Ware

SceneT = TypeVar("SceneT", bound=AnyScene)

_ORDERS = {"away": ("Away", {"no": "Wait for me", "yes": "Play me while I am away"})}
_FIXED_LABELS = {"just-move": "Just move", "drink": "Drink a potion", "cure": "Take a cure"}
PREPOSITIONS = ("behind ", "beside ", "by ", "under ")
_WENT_OUT = {"yielded": "yields", "fled": "gets away", "left": "leaves the fight", "removed": "is gone"}


class Voice(ABC, Generic[SceneT, F]):
    """A game's own words. Text that these methods return is Markdown, with users' text escaped."""

    orders: ClassVar[Mapping[str, tuple[str, Mapping[str, str]]]] = {}
    """For each standing order: its title, and what each of its values means."""
    went_out: ClassVar[Mapping[str, str]] = {}
    """For each reason to be out of the fight, what follows the fighter's name: "is killed"."""
    conditions: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """What follows the name when a condition begins and ends, where the plain wording will not do.

    `{for}` stands for the duration and `{amount}` for its rating, and an empty text says nothing.
    """
    notes: ClassVar[Mapping[str, str]] = {}
    """A sentence for each note that a receipt can carry."""
    questions: ClassVar[Mapping[str, str]] = {}
    """For each kind of prompt but the turn, what follows the name of the fighter who is asked."""
    creation: ClassVar[Mapping[str, str]] = {}
    """For each question in making a character, its label: at most 45 characters."""

    @abstractmethod
    def sheet(self, scene: SceneT, fighter: F) -> list[tuple[str, str]]:
        """Return the titled sections of a character sheet, with every derived value.

        What all sheets have (name, items, coins, experience, notes, portrait) is added to them.
        """

    def arms(self, tables: Any, ware: Ware) -> str:
        """Give, in plain text, the few figures by which to choose a weapon, some armour or a shield."""
        return ""

    @abstractmethod
    def introduce(self, scene: SceneT, fighter: F, *, exact: bool) -> str:
        """Say in a line what a fighter brings to the fight. Unless `exact`, give no numbers."""

    @abstractmethod
    def status(self, scene: SceneT, fighter: F, *, exact: bool) -> list[str]:
        """List what has changed for a fighter: wounds, supplies, fatigue. Conditions are added to it."""

    def brief_status(self, scene: SceneT, fighter: F, *, exact: bool) -> list[str]:
        """List as much of `status` as is worth repeating under every crowded round."""
        return self.status(scene, fighter, exact=exact)

    @abstractmethod
    def wounds(self, scene: SceneT, fighter: F, *, exact: bool) -> str:
        """Describe a fighter's wounds and nothing else, the same way whenever they are the same."""

    def picture(self, scene: SceneT, fighters: list[tuple[F, bool]]) -> Picture | None:
        """Draw the wounds of `fighters`, each given with whether its numbers may be shown."""
        return None

    def figure(self, chance: Chance) -> str:
        """Return the line of a receipt that says what the roll is made against."""
        return f"Roll against {terms(chance)}"

    def thing(self, scene: SceneT, key: str) -> str:
        """Return the name of a weapon, spell or other row of the tables, as plain text."""
        return spoken(key)

    def wielding(self, scene: SceneT, weapon: str) -> str:
        """Say, in plain text, what an attack is made with."""
        return f"with the {self.thing(scene, weapon).lower()}"

    def describe(self, scene: SceneT, action: intents.Action | intents.Yield) -> str:
        """Say, in plain text, what an action is: "attack Orc 2 with the dirk"."""
        match action:
            case intents.Attack():
                weapon = f" {self.wielding(scene, action.weapon)}" if action.weapon else ""
                return f"attack{_named(scene, action.target)}{weapon}"
            case intents.Cast():
                at = f" at{_named(scene, action.target)}" if action.target else ""
                return f"cast {self.thing(scene, action.spell)}{at}"
            case intents.Aim(target=str()):
                return f"aim at{_named(scene, action.target)}"
            case intents.Move():
                heading, _, whom = action.where.partition(" ")
                where = heading + _named(scene, whom) if whom in scene.fight.fighters else action.where
                if place := _destination(scene, action.where):
                    where = place if place.startswith(PREPOSITIONS) else f"to {place}"
                return f"{action.pace or 'move'} {where}"
            case intents.Equip():
                return f"ready {self.thing(scene, action.item).lower() if action.item else 'another weapon'}"
            case intents.Stand():
                return "stand up"
        return _on_the_field(scene, action) or str(action.__struct_config__.tag)

    def label(self, scene: SceneT, fighter: F, offer: Offer) -> str:
        """Return the plain text of an offer's button. One outside any menu is seen by everyone."""
        if offer.key == "attack":
            return "Attack again" if fighter.last_target else "Attack"
        if offer.key in _FIXED_LABELS:
            return _FIXED_LABELS[offer.key]
        if offer.key == SEARCH and not isinstance(offer.intent, intents.OpenDoor):
            return "Wait" if isinstance(offer.intent, intents.Pass) else "Search"
        odds = f" · {percent(offer.odds)}" if offer.odds is not None else ""
        if isinstance(offer.intent, intents.Attack) and offer.menu == "target":
            return _named(scene, offer.intent.target).strip() + odds
        return sentence(self.describe(scene, offer.intent)) + odds

    def order(self, name: str) -> tuple[str, Mapping[str, str]]:
        return self.orders.get(name) or _ORDERS[name]

    def going_out(self, reason: str) -> str:
        return self.went_out.get(reason) or _WENT_OUT.get(reason) or f"is {spoken(reason)}"


def _on_the_field(scene: AnyScene, action: intents.Action | intents.Yield) -> str:
    """Describe an action with a door, a guard, the fallen or the whole party. Any other is ""."""
    match action:
        case intents.OpenDoor():
            return "open the door"
        case intents.CloseDoor():
            return "close the door"
        case intents.Guard(what=str(what)) if what != "here":
            return f"guard {place}" if (place := _place(scene, what)) else f"guard{_named(scene, what)}"
        case intents.Guard():
            return "guard this spot"
        case intents.Drag():
            return f"drag{_named(scene, action.who)}"
        case intents.Breathe():
            return f"breathe at{_named(scene, action.at)}" if action.at else "use breath"
        case intents.Mount():
            return f"mount{_named(scene, action.steed)}"
        case intents.Use():
            return f"use {action.item}" + (f" on{_named(scene, action.target)}" if action.target else "")
        case intents.Treat():
            return f"treat{_named(scene, action.target) or ' wounds'}"
        case intents.Flee(party=True):
            return "call a retreat"
    return ""


def _destination(scene: AnyScene, where: str) -> str:
    """Return what people call the square that a move goes to.

    On open ground, a spot in whole feet is left as it was typed.
    """
    spot = targets.spot_named(where)
    if spot and (scene.fight.terms.ground.map or spot.x % 1 or spot.y % 1):
        return field.name_of(scene, square_at(spot).centre)
    heading, _, square = where.partition(" ")
    return _place(scene, square) if heading == "to" else ""


def _place(scene: AnyScene, typed: str) -> str:
    """Return the name of the square that `typed` is, as people call it, or nothing if it is no square."""
    square = field.grid(scene).named(typed) if field.is_square(scene.fight, typed) else None
    return field.name_of(scene, square.centre) if square else ""


def _named(scene: AnyScene, key: str | None) -> str:
    """Return a space and the name of the fighter whose id is `key`, or nothing if there is no key."""
    if not key:
        return ""
    fighter = scene.fight.fighters.get(key)
    return f" {fighter.name if fighter else key}"


AnyVoice = Voice[Any, Any]


@cache
def voice_of(system: AnySystem) -> AnyVoice:
    """Return the `VOICE` of the narration folder named after a system, and register its tellers."""
    import_module("bot.narration.tellers")
    import_module("bot.narration.fight.acting_for")
    import_module("bot.narration.fight.aid_events")
    import_module("bot.narration.fight.creature_events")
    import_module("bot.narration.fight.field_events")
    voice: AnyVoice = import_module(f"bot.narration.{system.id}").VOICE
    return voice
