"""The shape of each table in `data/mml/`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from rules import tables
from rules.fight.conditions import ConditionName
from rules.mml.body_plan import BodyPlan
from rules.mml.body_tables import HUMANOID, NO_ARMOUR, Armour, Body, Material, Part, Position
from rules.mml.body_tables import Column as Column
from rules.mml.cells import Amount, Positive, Requirement
from rules.mml.cells import DamageType as DamageType
from rules.mml.sheet import UNARMED, Sheet
from rules.mml.spell_tables import Family, Spell, SpellCost
from rules.mml.values import Values
from rules.names import fold, spoken
from rules.tables import Row
from rules.tables.wares import Kind, Price, Ware

Stroke = Literal["", "bite", "peck", "claw", "grip", "sting", "gore", "kick", "lash", "coil", "cast"]

USUAL_DIFFICULTY = "challenging"
_NOTHING = ConditionName("")


class Difficulty(Row, frozen=True, kw_only=True):
    """A spell of this difficulty takes `study_days` to learn."""

    modifier: int
    study_days: Annotated[int, Meta(ge=0, le=1000)] = 7


class AttributeBand(Row, frozen=True, kw_only=True):
    lowest: int
    modifier: int


class Race(Row, frozen=True, kw_only=True):
    name: str
    paces: tuple[float, float, float, float]
    primaries: dict[str, int] = field(default_factory=dict)
    derived: dict[str, int] = field(default_factory=dict)
    small: bool = False
    creature: bool = False
    bloodless: bool = False
    about: str = ""


class Calling(Row, frozen=True, kw_only=True):
    """How a new character begins. Its `skills` and `kit` are suggestions, which the player may rewrite.

    The rest is given: `gear` with counts, the skills of its `schooling`, and `spells` with the materials for
    so many `castings` of each.
    """

    name: str
    about: str = ""
    skills: tuple[str, ...] = ()
    kit: tuple[str, ...] = ()
    gear: tuple[Requirement, ...] = ()
    coins: Amount = 0
    schooling: tuple[Requirement, ...] = ()
    spells: tuple[str, ...] = ()
    castings: Amount = 0


class Skill(Row, frozen=True, kw_only=True):
    """A skill other than a weapon's. It `requires` others first. Without it, a `stand_in` may serve."""

    name: str
    attribute: str = ""
    stealthy: bool = False
    requires: tuple[Requirement, ...] = ()
    stand_in: tuple[Requirement, ...] = ()


class Weapon(Row, frozen=True, kw_only=True):
    """A melee weapon, or another way to hold the one that `grip_of` names.

    One that is `large` is too big for size S folk. A `natural` one is part of a creature. `charge` is the
    damage that a charge adds. `stroke` picks the wording of an attack, in place of the damage type.
    """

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
    large: bool = False
    natural: bool = False
    charge: Amount = 0
    stroke: Stroke = ""
    price: Price = 0

    @property
    def is_harmless(self) -> bool:
        """Whether it does no damage, however strong its user: a net or a web."""
        return self.damage == "0"


class Missile(Row, frozen=True, kw_only=True):
    """A weapon that is shot or thrown, with its yards, difficulty and damage in each range band.

    It shoots once in every `rate` actions. Size S folk can use it only if it is `small`.
    """

    name: str
    kind: Literal["drawn", "mechanical", "thrown"]
    hands: Literal[1, 2]
    initiative: int
    ranges: tuple[Positive, Positive, Positive, Positive]
    difficulties: tuple[str, str, str, str]
    damage: tuple[str, str, str, str]
    damage_type: DamageType
    ammunition: str
    rate: Positive = 1
    weight: float
    wooden: bool = False
    small: bool = False
    too_close_for_small: Amount = 0
    price: Price = 0

    @property
    def is_hurled(self) -> bool:
        """Whether it is its own ammunition, as a hatchet is and a sling is not."""
        return self.kind == "thrown" and self.hands == 1


class Ammunition(Row, frozen=True, kw_only=True):
    """What `one` of them is called and weighs, and the `bundle` that a new character has."""

    name: str
    one: str
    bundle: Amount
    weight: float
    wooden: bool = False
    price: Price = 0


class Maker(Row, frozen=True, kw_only=True):
    """What is better about the missile weapons or ammunition that a race `makes`."""

    race: str
    makes: tuple[str, ...]
    attack: int
    rate: Amount = 0


class Dodging(Row, frozen=True, kw_only=True):
    """The `task` of dodging one kind of attack. Each `yards` of distance add one to it."""

    task: int
    yards: Amount = 0


class Shield(Row, frozen=True, kw_only=True):
    name: str
    attack: int
    defence: int
    initiative: int
    weight: float
    wooden: bool = False
    price: Price = 0


class Condition(Row, frozen=True, kw_only=True):
    """What a condition does, whether a wound, a spell or the GM brings it.

    `nerve` modifies Willpower and System Strength checks. `harder` and `stealth` are levels of
    difficulty. `slowed` is the share of each pace that is lost. `keen` multiplies a weapon's critical
    range. The `idle` take no action, and the `helpless` do not defend.
    """

    meaning: str
    skill: int = 0
    attack: int = 0
    defence: int = 0
    casting: int = 0
    initiative: int = 0
    nerve: int = 0
    fatigue: Amount = 0
    harder: int = 0
    stealth: int = 0
    shot_at: int = 0
    slowed: Annotated[float, Meta(ge=0, le=1)] = 0
    fastest: Literal["crawl", "walk", "jog", "run"] = "run"
    leap: Amount = 0
    keen: Amount = 0
    absorbs: Amount = 0
    capacity: Amount = 0
    absorbs_fire: Amount = 0
    textiles: str = ""
    idle: bool = False
    helpless: bool = False
    sightless: bool = False
    speechless: bool = False
    unseen: bool = False
    sees: bool = False


class Style(Row, frozen=True, kw_only=True):
    """A way to strike in melee. It lands only on `parts`, if it names any.

    `shield_share` of the foe's shield counts against it. A `stance` holds for the whole round, and
    changes one's own `defence`, and each `repeated_defence`. `off_hand` adds a blow with a second
    weapon. One that `inflicts` a condition does that in place of damage.
    """

    name: str
    meaning: str = ""
    attack: int = 0
    damage: int = 0
    defence: int = 0
    repeated_defence: int = 0
    shield_share: Annotated[float, Meta(ge=0, le=1)] = 1
    parts: tuple[str, ...] = ()
    stance: bool = False
    off_hand: bool = False
    inflicts: ConditionName = _NOTHING


PLAIN = Style(name="Plain")


class Tables(tables.Tables[Sheet], frozen=True, kw_only=True):
    difficulties: dict[str, Difficulty]
    attribute_modifiers: dict[str, AttributeBand]
    parts: dict[str, Part]
    races: dict[str, Race]
    skills: dict[str, Skill]
    weapons: dict[str, Weapon]
    missiles: dict[str, Missile]
    ammunition: dict[str, Ammunition]
    makers: dict[str, Maker]
    dodges: dict[str, Dodging]
    shields: dict[str, Shield]
    materials: dict[str, Material]
    armour: dict[str, Armour]
    positions: dict[str, Position]
    conditions: dict[str, Condition]
    spells: dict[str, Spell]
    spell_families: dict[str, Family]
    spell_costs: dict[str, SpellCost]
    callings: dict[str, Calling] = field(default_factory=dict)
    styles: dict[str, Style] = field(default_factory=dict)
    bodies: dict[str, Body] = field(default_factory=dict)

    @cached_property
    def ammunition_words(self) -> dict[str, tuple[set[str], str]]:
        """What each kind of ammunition is called, and what one of it is, as `fold` gives them."""
        return {key: ({fold(key), fold(row.name)}, fold(row.one)) for key, row in self.ammunition.items()}

    @cached_property
    def value(self) -> Values:
        return self.numbers_as(Values)

    @cached_property
    def plans(self) -> dict[tuple[str, bool], BodyPlan]:
        """Each body's plan, by its id and whether it is left-handed."""
        styles = {key: style.parts for key, style in self.styles.items()}
        return {
            (key, left): BodyPlan(key, row, self.parts, self.positions, styles, left_handed=left)
            for key, row in self.bodies.items()
            for left in (False, True)
        }

    @property
    def humanoid(self) -> BodyPlan:
        return self.plans[HUMANOID, False]

    @property
    def columns(self) -> dict[Column, dict[int, str]]:
        return self.humanoid.columns

    @property
    def exposure(self) -> dict[Column, dict[str, float]]:
        return self.humanoid.exposure

    @cached_property
    def arms(self) -> dict[str, Weapon | Missile]:
        """All that a hand can hold and attack with."""
        return {**self.weapons, **self.missiles}

    @cached_property
    def skill_names(self) -> dict[str, str]:
        """Every weapon is a skill too, and so is whatever a house spell is cast with."""
        casting = {spell.skill: spoken(spell.skill).title() for spell in self.spells.values()}
        return casting | {key: row.name for key, row in (self.arms | self.skills).items()}

    def list_wares(self) -> Iterator[Ware]:
        def ware(kind: Kind, key: str, row: Weapon | Missile | Armour | Shield | Ammunition) -> Ware:
            return Ware(name=row.name, kind=kind, key=key, price=row.price, weight=row.weight)

        hurled = {row.ammunition: key for key, row in self.missiles.items() if row.is_hurled}
        for key, weapon in self.weapons.items():
            if not (weapon.natural or weapon.grip_of or key == UNARMED):
                yield ware("weapon", key, weapon)
        for key, missile in self.missiles.items():
            if key not in hurled.values():
                yield replace(ware("weapon", key, missile), shoots=self.ammunition[missile.ammunition].name)
        for key, armour in self.armour.items():
            if not (armour.natural or key == NO_ARMOUR):
                yield ware("armour", key, armour)
        yield from (ware("shield", key, row) for key, row in self.shields.items())
        for key, row in self.ammunition.items():
            yield replace(ware("ammunition", key, row), thrown_as=hurled.get(key, ""))
        yield from super().list_wares()

    def skill_name(self, skill: str) -> str:
        """Name any skill, even one that only a sheet has."""
        return self.skill_names.get(skill) or spoken(skill).capitalize()

    def attribute_modifier(self, attribute: int) -> int:
        bands = [band for band in self.attribute_modifiers.values() if band.lowest <= attribute]
        return max(bands, key=lambda band: band.lowest).modifier if bands else 0

    def plan_of(self, sheet: Sheet) -> BodyPlan:
        """Return a sheet's body. One that the tables lack is shown as a humanoid, until it is mended."""
        return self.plans.get((sheet.body, sheet.left_handed)) or self.humanoid

    def armour_of(self, sheet: Sheet) -> str:
        """Return the armour that a sheet names, or else its body's own hide."""
        return self.plan_of(sheet).row.hide if sheet.armour == NO_ARMOUR else sheet.armour

    def is_natural(self, weapon: str) -> bool:
        return weapon in self.weapons and self.weapons[weapon].natural

    def is_too_big(self, weapon: str, race: str) -> bool:
        """Return whether a melee weapon is more than one of this race can wield."""
        return weapon in self.weapons and self.weapons[weapon].large and self.races[race].small

    def material_at(self, armour: str, position: str) -> str:
        """Return the material that an armour package puts over a position."""
        material: str = getattr(self.armour[armour], self.positions[position].zone)
        return material
