"""What happens in 3rd."""

from rules.fight.events import Event
from rules.third.roll import Throw


class OrderRolled(Event, kw_only=True, tag="third-order-rolled"):
    """A Mind Roll! for a place in the order, at the start or on joining `late`."""

    throw: Throw
    late: bool = False


class TurnBegan(Event, kw_only=True, tag="third-turn-began"):
    pass


class Waited(Event, kw_only=True, tag="third-waited"):
    """A turn, or a part of one, spent on something that needs no Roll!."""

    doing: str


class Drew(Event, kw_only=True, tag="third-drew"):
    weapon: str


class Attacked(Event, kw_only=True, tag="third-attacked"):
    """A Strike!, Shoot! or Spell!, by its `roll`. Outside a fight it has no target.

    The `edge` is "flank", "rear" or "cover", if the ground helped either side.
    """

    roll: str
    means: str
    throw: Throw
    edge: str = ""
    charge: bool = False


class Defended(Event, kw_only=True, tag="third-defended"):
    """A Defend! against the `target`, whose attack was `damage` greater. Outside a fight there is none."""

    throw: Throw
    damage: int = 0
    inactive: bool = False


class HitsTaken(Event, kw_only=True, tag="third-hits-taken"):
    """The `hits` that some Damage caused, which make `total`. Only an attack has a `target`: the attacker.

    `armour` is what that took off the Damage besides the `resistance`, where there was no Defend!.
    """

    damage: int
    damage_type: str = ""
    resistance: int = 0
    armour: int = 0
    immune: bool = False
    vulnerable: bool = False
    hits: int
    total: int
    creature: int


class Saved(Event, kw_only=True, tag="third-saved"):
    """A Saving Roll! against a creature's `peril`, at a Static Challenge of this `rating`.

    One who is immune has no `throw`. One who is `escaping` was caught already.
    """

    peril: str
    saved: bool
    throw: Throw | None = None
    rating: int = 0
    escaping: bool = False


class NerveTested(Event, kw_only=True, tag="third-nerve-tested"):
    """A Spirit Roll! for a whole side, against a Static Challenge of this `rating`."""

    throw: Throw
    rating: int
    held: bool


class Healed(Event, kw_only=True, tag="third-healed"):
    hits: int
    total: int
    regenerated: bool = False


class Mended(Event, kw_only=True, tag="third-mended"):
    """The Spell! of a spell that heals. What it heals follows, unless it has no `target`."""

    spell: str
    throw: Throw


class PastHealing(Event, kw_only=True, tag="third-past-healing"):
    pass


class ManaSpent(Event, kw_only=True, tag="third-mana-spent"):
    mana: int
    left: int


class ManaChanged(Event, kw_only=True, tag="third-mana-changed"):
    """The GM gave Mana or took it away."""

    mana: int
    left: int


class Rested(Event, kw_only=True, tag="third-rested"):
    """What some `nights` gave back. With none, `hours_short` more would make one."""

    nights: int
    hits: int = 0
    mana: int = 0
    total: int = 0
    hours_short: float = 0


class Challenged(Event, kw_only=True, tag="third-challenged"):
    """A Roll! from the sheet, against a Challenge if it has a `rating`. An Active one is itself rolled."""

    what: str
    throw: Throw
    saving: bool = False
    rating: int | None = None
    active: Throw | None = None
    odds: float = 0
    overcome: bool = False


class Advanced(Event, kw_only=True, tag="third-advanced"):
    """Something was raised to `rating`, or learnt if that is 0, for `cost` of the experience."""

    what: str
    rating: int = 0
    cost: int
    left: int
    supernatural: bool = False
