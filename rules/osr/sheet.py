"""An old-school character or monster, as written down. What follows from it is in `stats`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.sheets import sheet
from rules.sheets.sheet import Count
from rules.tables import Row

Score = Annotated[int, Meta(ge=3, le=18)]
MOST_HOURS = 10_000
Hours = Annotated[float, Meta(ge=0, le=MOST_HOURS)]
Rounds = Annotated[int, Meta(ge=1, le=1000)]
SpellId = Annotated[str, Meta(pattern=r"^[\w -]{1,40}$")]
Size = Literal["small", "human", "large"]

UNARMED = "fists"
NORMAL_MAN = "normal-man"
MONSTER = "monster"
MOST_HIT_POINTS = 9999
MOST_USES = 99


class Abilities(Struct, kw_only=True, forbid_unknown_fields=True):
    """In the order that they are rolled."""

    strength: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    charisma: Score = 10


ABILITIES = Abilities.__struct_fields__


class Spell(Row, frozen=True, kw_only=True):
    """A `range` of 0 is the caster alone. A save also wards off the `condition`, which lasts `rounds`."""

    name: Annotated[str, Meta(max_length=40)] = ""
    range: Annotated[int, Meta(ge=0, le=5000)] = 60
    targets: Annotated[int, Meta(ge=1, le=20)] = 1
    damage: str = ""
    healing: str = ""
    cold: bool = False
    fire: bool = False
    save: Literal["none", "half", "negates"] = "none"
    condition: str = ""
    rounds: Rounds = 1


class Rested(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The hours of rest that count toward each kind of recovery."""

    stun: Hours = 0
    spells: Hours = 0
    wounds: Hours = 0


class Sheet(sheet.Sheet, kw_only=True):
    """A monster's `level` is its hit dice, and `hide` its natural AC. A `morale` of 0 is never checked.

    One that is `slain` is dead at 0 hit points, and not just down.
    `trained` adds to the weapons that the class is familiar with, and `strange` takes from them.
    `loaded` counts the shots in all guns of a kind, and one that it does not name is full.
    Ammunition is among the `items`.
    `spells` gives the uses a day of a spell in the tables or in `own_spells`.
    `effects` are conditions from spells cast before a fight, with the rounds that each will last in it.
    """

    character_class: str = "fighter"
    level: Annotated[int, Meta(ge=0, le=30)] = 1
    abilities: Abilities = field(default_factory=Abilities)
    hit_points: Annotated[int, Meta(ge=1, le=MOST_HIT_POINTS)] = 6
    damage: Count = 0
    stun: Count = 0
    slain: bool = False
    size: Size = "human"
    hide: Annotated[int, Meta(ge=-10, le=9)] = 9
    speed: Annotated[int, Meta(ge=0, le=1000)] = 120
    attacks: Annotated[int, Meta(ge=1, le=8)] = 1
    morale: Annotated[int, Meta(ge=0, le=12)] = 0
    armour: str = "none"
    shield: str = ""
    weapons: Annotated[list[str], Meta(max_length=20)] = field(default_factory=list)
    held: str = ""
    trained: list[str] = field(default_factory=list)
    strange: list[str] = field(default_factory=list)
    loaded: dict[str, Count] = field(default_factory=dict)
    clubbed: dict[str, Count] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)
    spells: dict[SpellId, Annotated[int, Meta(ge=0, le=MOST_USES)]] = field(default_factory=dict)
    own_spells: dict[SpellId, Spell] = field(default_factory=dict)
    spells_cast: dict[str, Count] = field(default_factory=dict)
    effects: dict[str, Rounds] = field(default_factory=dict)
    rested: Rested = field(default_factory=Rested)

    @property
    def hit_points_left(self) -> int:
        return max(0, self.hit_points - self.damage)

    @property
    def bulk(self) -> Size:
        """The size that counts: whatever fills more than one square is large."""
        return "large" if self.nature.span > 1 else self.size
