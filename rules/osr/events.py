"""The facts that only an old-school fight reports."""

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.fight.events import Event


class InitiativeRolled(Event, kw_only=True, tag="osr-initiative"):
    """A side's d6, and those that broke a tie. `who` is any member that can be seen."""

    side: str
    faces: tuple[int, ...]


class TurnBegan(Event, kw_only=True, tag="osr-turn"):
    side: str


class ActionBegan(Event, kw_only=True, tag="osr-action"):
    """What follows, up to the next, is one fighter's doing."""


class Acted(Event, kw_only=True, tag="osr-acted"):
    """Something that took no roll, perhaps with a `weapon`."""

    doing: str
    weapon: str = ""


class AttackRolled(Event, kw_only=True, tag="osr-attack"):
    """With no `target` it is practice. `shot` counts from 1 when a gun is fanned."""

    weapon: str
    roll: Roll
    thac0: Chance
    armour_class: Chance
    hit: bool
    ways: tuple[str, ...] = ()
    shot: int = 0


class Charged(Event, kw_only=True, tag="osr-charged"):
    feet: float


class Fanned(Event, kw_only=True, tag="osr-fanned"):
    """How the shots that follow went, all told."""

    weapon: str
    shots: int = 0
    hits: int = 0


class BlockRolled(Event, kw_only=True, tag="osr-block"):
    shield: str
    roll: Roll
    chance: int
    blocked: bool


class Strayed(Event, kw_only=True, tag="osr-strayed"):
    """A shot into melee found the shooter's ally, who is the `target`."""


class DamageRolled(Event, kw_only=True, tag="osr-damage"):
    """The `sum` is the roll with its modifiers, and the `amount` what comes of it."""

    roll: Roll
    sum: Chance
    amount: int
    doubled: bool = False
    halved: bool = False
    heals: bool = False


class Hurt(Event, kw_only=True, tag="osr-hurt"):
    """`cause` is a weapon's stroke, or a kind of magic, or nothing if the GM dealt it.

    Of the GM's damage, field plate has `soaked` some besides the `amount`.
    """

    amount: int
    left: int
    hit_points: int
    cause: str = ""
    stun: bool = False
    soaked: int = 0


class Healed(Event, kw_only=True, tag="osr-healed"):
    amount: int
    left: int
    hit_points: int
    stun: int = 0
    roll: Roll | None = None


class Saved(Event, kw_only=True, tag="osr-saved"):
    """A saving throw that an attack, a spell or a `peril` called for. One who is `caught` is struggling."""

    roll: Roll
    need: Chance
    passed: bool
    toughness: bool = False
    peril: str = ""
    caught: bool = False


class Checked(Event, kw_only=True, tag="osr-checked"):
    """A roll that someone asked for. It had to be at or `over` the `need`, or else at or under it."""

    what: str
    roll: Roll
    need: Chance
    passed: bool
    over: bool = False


class MoraleChecked(Event, kw_only=True, tag="osr-morale"):
    """A roll for a `band` decides for all on the side who can break."""

    roll: Roll
    score: int
    held: bool
    band: bool = False


class GunStrained(Event, kw_only=True, tag="osr-gun-strained"):
    """A firearm was used as a club for the `uses`-th time."""

    weapon: str
    roll: Roll
    uses: int
    broken: bool


class Reloaded(Event, kw_only=True, tag="osr-reloaded"):
    """There is a `roll` if it was done on the run."""

    weapon: str
    loaded: int
    rounds_left: int = 0
    roll: Roll | None = None


class SpellCast(Event, kw_only=True, tag="osr-spell-cast"):
    spell: str
    uses_left: int


class GuardShown(Event, kw_only=True, tag="osr-guard-shown"):
    """The AC that dodging would give, outside a fight."""

    armour_class: Chance


class Recovered(Event, kw_only=True, tag="osr-recovered"):
    hours: float
    spells: bool = False
    reloaded: bool = False


class LevelGained(Event, kw_only=True, tag="osr-level"):
    level: int
    roll: Roll
    gained: int
    hit_points: int


class SpellLearned(Event, kw_only=True, tag="osr-spell-learned"):
    spell: str
    uses: int
