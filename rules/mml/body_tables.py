"""The shapes of the tables that describe a body and what covers it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.mml.cells import Amount, DamageType
from rules.tables import Row
from rules.tables.wares import Price

Column = Literal["a", "b", "c"]
Rolls = Annotated[str, Meta(pattern=r"^((\d\d?|100)(-(\d\d?|100))?)?$")]

HUMANOID = "humanoid"
NO_ARMOUR = "none"
ZONES = ("face", "head", "neck", "body", "arms", "legs")


class Body(Row, frozen=True, kw_only=True):
    """A body plan, and what comes of disabling each of its parts. Its positions say which parts it has.

    The `head` knocks it out, the `trunk` holds it to a walk, and one of the `wings` grounds it. `arms` are
    the weapon arm and then the shield arm. Each of the `legs` costs the share `lamed` of its pace, and it
    falls on losing more than `spare_legs`. The loss of an `expendable` part does nothing more than that.
    `hide` is the armour that it has when it wears none.
    """

    name: str
    meaning: str = ""
    head: str = ""
    trunk: tuple[str, ...] = ()
    arms: tuple[str, ...] = ()
    legs: tuple[str, ...] = ()
    spare_legs: Amount = 0
    lamed: Annotated[float, Meta(ge=0, le=1)] = 0
    wings: tuple[str, ...] = ()
    expendable: tuple[str, ...] = ()
    hide: str = NO_ARMOUR


class Part(Row, frozen=True, kw_only=True):
    """A body part: its `share` of Stature + Health, and whether a mortal wound there kills."""

    share: float
    vital: bool = False


class Position(Row, frozen=True, kw_only=True):
    """A hit position on one `body`, with its d100 range in each column. One with no `part` is the shield."""

    name: str
    body: str = HUMANOID
    part: str = ""
    zone: Literal["", "face", "head", "neck", "body", "arms", "legs"] = ""
    a: Rolls = ""
    b: Rolls = ""
    c: Rolls = ""
    above: Rolls = ""
    sensitive: bool = False
    adjacent: tuple[str, ...] = ()

    def rolls(self, column: Column | Literal["above"]) -> range:
        """Return the rolls that a range such as "97-00" covers."""
        ends = [int(end) or 100 for end in getattr(self, column).split("-") if end]
        return range(ends[0], ends[-1] + 1) if ends else range(0)


class Material(Row, frozen=True, kw_only=True):
    """Armour protection values (APV), by damage type."""

    name: str
    surface: int
    cut: int
    chop: int
    pierce: int
    thrust: int
    impact: int
    flanged: int
    metal: bool = False
    textile: bool = False

    def apv(self, damage_type: DamageType) -> int:
        value: int = getattr(self, damage_type)
        return value


class Armour(Row, frozen=True, kw_only=True):
    """An armour package: the material over each zone of the body. A `natural` one is a creature's hide."""

    name: str
    face: str
    head: str
    neck: str
    body: str
    arms: str
    legs: str
    weight: float
    natural: bool = False
    price: Price = 0
