"""The shapes of the tables in `data/osr`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules import tables
from rules.osr.sheet import Sheet, Spell
from rules.tables import Row
from rules.tables.rows import Pack
from rules.tables.wares import Pounds, Price, Ware

Natural = Annotated[int, Meta(ge=0, le=100_000)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]

OIL = "oil"
NO_ARMOUR = "none"
TRAITS = (
    "axe",
    "blunted",
    "dagger",
    "disarms",
    "doubles",
    "finesse",
    "hurled",
    "knocks-out",
    "long",
    "may-stun",
    "parries",
    "prone-only",
    "slender",
    "stuns",
)
"""What a weapon can do besides damage. The help topic "weapon-traits" says what each means."""


class Values(Struct, frozen=True):
    """The `numbers` table, which says what each one means."""

    reach: Positive
    second_rank_reach: Positive
    base_move: Positive
    moves_per_turn: Positive
    charge_distance: Positive
    charge_moves: Positive
    escape_distance: Positive
    save: int
    best_save: int
    short_range: int
    long_range: int
    aim: int
    moving_shot: int
    fan_step: int
    stray: int
    strange_weapon: int
    hard_hide: int
    parry: Natural
    parry_foes: Positive
    disarmed_rounds: Positive
    wall_bonus: Natural
    wall_block: Natural
    wall_gap: Positive
    oil_rounds: Positive
    oil_pool: Natural
    stun_hours: Positive
    spell_hours: Positive
    healing_hours: Positive
    healing_die: Positive
    starting_ammunition: Natural
    starting_flasks: Natural = 2
    flank_angle: Positive = 90
    rear_angle: Positive = 135
    cover: int = -2
    on_guard: Natural = 1
    potency_step: Natural = 2
    hit_die_worth: Natural = 250
    first_level: Natural = 250
    level_step: Natural = 1000
    spells_per_level: Natural = 1
    fight_experience_percent: Natural = 100
    mark_percent: Annotated[int, Meta(ge=0, le=100)] = 50
    first_aid_die: Positive = 3
    death_margin: int = 10


class AbilityBand(Row, frozen=True, kw_only=True):
    lowest: int
    modifier: int


class Difficulty(Row, frozen=True, kw_only=True):
    modifier: int


class CharacterClass(Row, frozen=True, kw_only=True):
    """`familiar` lists weapons, or is ("all",). The last four columns are what a new character is given."""

    name: str
    hit_die: Positive
    top_level: Annotated[int, Meta(ge=0, le=30)]
    attacks_as: str
    firearms: Literal["yes", "trained", "never", "incomprehensible"] = "yes"
    familiar: tuple[str, ...] = ()
    armour: str = "none"
    shield: str = ""
    weapons: tuple[str, ...] = ()
    spell: str = ""


class AttackRank(Row, frozen=True, kw_only=True):
    """The THAC0 from one level on."""

    attacks_as: str
    level: Natural
    thac0: int


class Armour(Row, frozen=True, kw_only=True):
    """`move` is in feet a turn, and `soak` comes off each d6 of weapon or cold damage."""

    name: str
    weight: Literal["none", "light", "medium", "heavy"]
    armour_class: int
    move: Natural
    soak: Natural = 0
    cost: Price = 0
    pounds: Pounds = 0


class Shield(Row, frozen=True, kw_only=True):
    """`block` is a chance in 6. It counts against so many `foes` a round, or `small_foes` of a gnome's size.

    With no `foes` it counts against any number.
    `slowed_by` 3 takes a third off the move. `bash` is the row of `weapons` that it strikes as.
    """

    name: str
    bonus: Natural
    block: Annotated[int, Meta(ge=0, le=6)]
    foes: Natural = 0
    small_foes: Natural = 0
    melee_only: bool = False
    wall: bool = False
    slowed_by: Natural = 0
    bash: str
    cost: Price = 0
    pounds: Pounds = 0


class Range(Row, frozen=True, kw_only=True):
    """Where each band ends, in feet."""

    least: Natural = 0
    short: Positive
    medium: Positive
    long: Positive
    yards_outdoors: bool = True


class Weapon(Row, frozen=True, kw_only=True):
    """A way to strike. A `part` is a shield or a gun butt, and a melee weapon with a `range` can be thrown.

    A `spit` is a natural missile, such as a web. The columns from `vs_large` to `fan`, but for `hit_heavy`,
    replace the `damage` in their case. `charge` is for one who is mounted.
    `reload` is in rounds, `breaks` is the die rolled for each use as a `club`, and `cost` is in silver.
    """

    name: str
    use: Literal["melee", "natural", "spit", "part", "bow", "oil", "firearm", "siege"] = "melee"
    stroke: str = "crush"
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    damage: str
    vs_large: str = ""
    vs_heavy: str = ""
    hit_heavy: int = 0
    charge: str = ""
    set: str = ""
    fan: str = ""
    range: str = ""
    ammunition: str = ""
    capacity: Annotated[int, Meta(ge=0, le=20)] = 0
    reload: Natural = 0
    run_load: str = ""
    club: str = ""
    breaks: Natural = 0
    strength: Natural = 0
    cost: Natural = 0
    traits: tuple[str, ...] = ()
    pounds: Pounds = 0

    @property
    def shoots(self) -> bool:
        """Whether it is a missile weapon and nothing else."""
        return self.use in ("bow", "spit", "oil", "firearm", "siege")

    @property
    def is_natural(self) -> bool:
        return self.use in ("natural", "spit")


class Condition(Row, frozen=True, kw_only=True):
    """What a condition does. The `helpless` lose shield, parry and Dexterity; the `rooted` cannot move."""

    meaning: str
    attack: int = 0
    armour_class: int = 0
    check: int = 0
    idle: bool = False
    helpless: bool = False
    rooted: bool = False
    boon: bool = False


class Tables(tables.Tables[Sheet], frozen=True, kw_only=True):
    ability_modifiers: dict[str, AbilityBand]
    difficulties: dict[str, Difficulty]
    classes: dict[str, CharacterClass]
    attack_ranks: dict[str, AttackRank]
    armour: dict[str, Armour]
    shields: dict[str, Shield]
    ranges: dict[str, Range]
    weapons: dict[str, Weapon]
    spells: dict[str, Spell]
    conditions: dict[str, Condition]
    packs: dict[str, Pack] = field(default_factory=dict)

    @cached_property
    def value(self) -> Values:
        return self.numbers_as(Values)

    @cached_property
    def modifiers(self) -> dict[int, int]:
        """The modifier of each ability score."""
        bands = sorted(self.ability_modifiers.values(), key=lambda band: band.lowest)
        return {score: band.modifier for band in bands for score in range(max(0, band.lowest), 19)}

    @cached_property
    def thac0s(self) -> dict[tuple[str, int], int]:
        """The THAC0 of each way of attacking, at each level."""
        ranks = sorted(self.attack_ranks.values(), key=lambda rank: rank.level)
        return {(rank.attacks_as, level): rank.thac0 for rank in ranks for level in range(rank.level, 31)}

    def list_wares(self) -> Iterator[Ware]:
        for key, weapon in self.weapons.items():
            if not (weapon.is_natural or weapon.use in ("part", "oil")):
                ware = Ware(name=weapon.name, kind="weapon", key=key, price=weapon.cost, weight=weapon.pounds)
                yield replace(ware, shoots=weapon.ammunition.capitalize())
        for key, armour in self.armour.items():
            if key != NO_ARMOUR:
                yield Ware(name=armour.name, kind="armour", key=key, price=armour.cost, weight=armour.pounds)
        for key, shield in self.shields.items():
            yield Ware(name=shield.name, kind="shield", key=key, price=shield.cost, weight=shield.pounds)
        hurled = {row.ammunition.casefold(): key for key, row in self.weapons.items() if row.use == "oil"}
        for ware in super().list_wares():
            yield replace(ware, thrown_as=hurled.get(ware.name.casefold(), ""))
