"""What can happen when magic is used."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight.events import Event
from rules.mml.grades import Grade


class Priced(Event, kw_only=True, tag="priced"):
    """The rest of a spell's receipt: its `cost` out of `ep`, and the actions it still takes."""

    cost: int
    ep: int
    actions: int


class CastingAdvanced(Event, kw_only=True, tag="casting"):
    spell: str
    done: int


class SpellRolled(Event, kw_only=True, tag="spell"):
    """The last action of a spell. A critical either way has a `twist`, which a d6 chose."""

    spell: str
    roll: Roll
    chance: Chance
    grade: Grade
    cost: int
    ep: int
    twist: str = ""
    twist_roll: Roll | None = None
    material: str = ""
    material_left: int = 0


class Caught(Event, kw_only=True, tag="caught"):
    """A spell with several targets comes to this one."""


class SpellTookHold(Event, kw_only=True, tag="spell-took-hold"):
    """A spell will last on `who` for `rounds`, or until a rest. One cast `elsewhere` is not tracked."""

    spell: str
    rounds: int | None = None
    roll: Roll | None = None
    elsewhere: bool = False


class SpellEnded(Event, kw_only=True, tag="spell-ended"):
    spell: str
    used_up: bool = False


class Measured(Event, kw_only=True, tag="measured"):
    """How much a spell does, in its own measure."""

    spell: str
    amount: int


class Unleashed(Event, kw_only=True, tag="unleashed"):
    """The damage of a spell cast outside a fight, at each position that it would strike."""

    spell: str
    rolls: dict[str, Roll]


class Spoiled(Event, kw_only=True, tag="spoiled"):
    roll: Roll
    spoiled: bool


class Ruined(Event, kw_only=True, tag="ruined"):
    item: str


class Contested(Event, kw_only=True, tag="contested"):
    """Disrupt Magic's `margin` met that of a spell on `who`."""

    spell: str
    margin: int
    against: int


class Studied(Event, kw_only=True, tag="studied"):
    spell: str
    roll: Roll
    chance: Chance
    grade: Grade
    days: int = 0
