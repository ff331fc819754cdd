"""The shape of each table in `data/mml/`."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import tables
from rules.mml.sheet import Sheet
from rules.tables import Row

DamageType = Literal["surface", "cut", "chop", "pierce", "thrust", "impact", "flanged"]
Column = Literal["a", "b", "c"]
Rolls = Annotated[str, Meta(pattern=r"^((\d\d?|100)(-(\d\d?|100))?)?$")]
Requirement = Annotated[str, Meta(pattern=r"^[^:]+:\d{1,3}$")]

ZONES = ("face", "head", "neck", "body", "arms", "legs")
USUAL_DIFFICULTY = "challenging"
ROUNDS_AN_HOUR = 720


class Values(Struct, frozen=True):
    """The `numbers` table, which says what each one means."""

    second_action: int
    changed_action: int
    repeated_defence: int
    moving: int
    observing_defence: int
    reach: int
    from_behind: int
    escape_distance: int
    blunt_trauma_divisor: int
    major_skill: int
    major_initiative: int
    disabling_skill: int
    disabling_initiative: int
    fatigue_skill: int
    fatigue_initiative: int
    fatigued_fitness: int
    rest_rounds: int
    out_rounds: int
    out_disabled_parts: int
    heal_minor_days: int
    heal_disabling_days: int
    heal_mortal_days: int
    most_move_ratio: float
    most_move_initiative: int
    melee_damage_load: int
    melee_damage_step: int
    nights_rest: int
    attribute_points: int
    least_attribute: int
    most_attribute: int
    least_stature: int
    most_stature: int
    skill_points: int
    most_skill: int


class Difficulty(Row, frozen=True, kw_only=True):
    modifier: int


class AttributeBand(Row, frozen=True, kw_only=True):
    lowest: int
    modifier: int


class Part(Row, frozen=True, kw_only=True):
    """A body part: its `share` of Stature + Health, and whether a mortal wound there kills."""

    share: float
    vital: bool = False


class Race(Row, frozen=True, kw_only=True):
    name: str
    paces: tuple[float, float, float, float]
    primaries: dict[str, int] = field(default_factory=dict)
    derived: dict[str, int] = field(default_factory=dict)
    small: bool = False


class Skill(Row, frozen=True, kw_only=True):
    """A skill other than a weapon's. It `requires` others first, each written as "mathematics:10"."""

    name: str
    attribute: str = ""
    stealthy: bool = False
    requires: tuple[Requirement, ...] = ()

    @property
    def prerequisites(self) -> dict[str, int]:
        return {skill: int(least) for skill, least in (entry.split(":") for entry in self.requires)}


class Weapon(Row, frozen=True, kw_only=True):
    """A melee weapon, or another way to hold the one that `grip_of` names."""

    name: str
    hands: Literal[0, 1, 2]
    attack: int
    defence: int
    initiative: int
    damage: str
    damage_type: DamageType
    weight: float
    wooden: bool = False
    grip_of: str = ""


class Shield(Row, frozen=True, kw_only=True):
    name: str
    attack: int
    defence: int
    initiative: int
    weight: float
    wooden: bool = False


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

    def apv(self, damage_type: DamageType) -> int:
        value: int = getattr(self, damage_type)
        return value


class Armour(Row, frozen=True, kw_only=True):
    """An armour package: the material over each zone of the body."""

    name: str
    face: str
    head: str
    neck: str
    body: str
    arms: str
    legs: str
    weight: float


class Position(Row, frozen=True, kw_only=True):
    """A hit position, with its d100 range in each column. One with no `part` is the shield."""

    name: str
    part: str = ""
    zone: Literal["", "face", "head", "neck", "body", "arms", "legs"] = ""
    a: Rolls = ""
    b: Rolls = ""
    c: Rolls = ""
    sensitive: bool = False
    adjacent: tuple[str, ...] = ()

    def rolls(self, column: Column) -> range:
        """Return the rolls that a range such as "97-00" covers."""
        ends = [int(end) or 100 for end in getattr(self, column).split("-") if end]
        return range(ends[0], ends[-1] + 1) if ends else range(0)


class Condition(Row, frozen=True, kw_only=True):
    """What a condition does. The `idle` take no action, and the `helpless` do not defend."""

    meaning: str
    skill: int = 0
    attack: int = 0
    defence: int = 0
    initiative: int = 0
    idle: bool = False
    helpless: bool = False


class Tables(tables.Tables[Sheet], frozen=True, kw_only=True):
    difficulties: dict[str, Difficulty]
    attribute_modifiers: dict[str, AttributeBand]
    parts: dict[str, Part]
    races: dict[str, Race]
    skills: dict[str, Skill]
    weapons: dict[str, Weapon]
    shields: dict[str, Shield]
    materials: dict[str, Material]
    armour: dict[str, Armour]
    positions: dict[str, Position]
    conditions: dict[str, Condition]

    @cached_property
    def value(self) -> Values:
        return self.numbers_as(Values)

    @cached_property
    def columns(self) -> dict[Column, dict[int, str]]:
        """For each column, the position that each d100 roll strikes."""
        names: tuple[Column, ...] = ("a", "b", "c")
        return {c: {roll: key for key, row in self.positions.items() for roll in row.rolls(c)} for c in names}

    @cached_property
    def skill_names(self) -> dict[str, str]:
        """Every weapon is a skill too."""
        return {key: row.name for key, row in (self.weapons | self.skills).items()}

    def attribute_modifier(self, attribute: int) -> int:
        bands = [band for band in self.attribute_modifiers.values() if band.lowest <= attribute]
        return max(bands, key=lambda band: band.lowest).modifier if bands else 0

    def material_at(self, armour: str, position: str) -> str:
        """Return the material that an armour package puts over a position."""
        material: str = getattr(self.armour[armour], self.positions[position].zone)
        return material
