"""The shapes of the files in `data/third/`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules import tables
from rules.tables import Row
from rules.tables.rows import Pack
from rules.tables.wares import Kind, Pounds, Price, Ware
from rules.third.sheet import NO_ARMOUR, UNARMED, Rating, Score, Sheet

Feet = Annotated[int, Meta(ge=5, le=10_000)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Steps = Annotated[int, Meta(ge=0, le=5)]
Attribute = Literal["body", "mind", "spirit"]
Effect = Literal["", "armour", "weapon", "speed", "bonus", "healing", "fearless"]


class Named(Row, frozen=True, kw_only=True):
    name: str


class Rated(Named, frozen=True, kw_only=True):
    rating: Rating


class Equipment(Rated, frozen=True, kw_only=True):
    price: Price = 0
    weight: Pounds = 0

    def as_ware(self, kind: Kind, key: str) -> Ware:
        return Ware(name=self.name, kind=kind, key=key, price=self.price, weight=self.weight)


class Rank(Named, frozen=True, kw_only=True):
    luck: bool = False
    worth_percent: Annotated[int, Meta(ge=0, le=10_000)]


class ArmourClass(Named, frozen=True, kw_only=True):
    """Armour is of the lightest class whose `thirds` of the wearer's Body it does not exceed."""

    thirds: Rating
    proficiency: str
    concealed_by: tuple[str, ...] = ()


class Weapon(Equipment, frozen=True, kw_only=True):
    """A `natural` weapon belongs to whoever has the ability of the same id, and adds that one's rating.

    A rider's charge with it gives `charge` Bonuses. A `harmless` one causes no Hits, whatever else it does.
    """

    attack: Literal["strike", "shoot"]
    damage_type: str
    reach: Feet
    proficiency: str
    two_handed: bool = False
    natural: bool = False
    charge: Steps = 0
    harmless: bool = False


class Spell(Rated, frozen=True, kw_only=True):
    """A spell that causes Hits also `inflicts` its condition, for this round and `rounds` more.

    One that `heals` is cast on an ally, and meets no Defend!.
    """

    activate: Rating = 1
    damage_type: str
    reach: Feet
    inflicts: str = ""
    rounds: Rating = 0
    heals: bool = False


class Proficiency(Named, frozen=True, kw_only=True):
    """A `skill` is for Challenges, and the rest are for arms."""

    attribute: Attribute
    requires: tuple[str, ...] = ()
    skill: bool = False


class Ability(Named, frozen=True, kw_only=True):
    kind: Literal["natural", "extraordinary", "supernatural"]
    effect: Effect = ""
    about: str = ""


class Condition(Named, frozen=True, kw_only=True):
    """A Bonus or Penalty counts on every Roll!, unless it is for `only` one kind."""

    effect: Literal["bonus", "penalty", "inactive", "unaware"]
    only: Literal["", "strike", "shoot", "spell", "defend", "check"] = ""


class Values(Struct, frozen=True):
    """The rows of `numbers.csv`, with the values that play can bear."""

    points_per_die: Annotated[int, Meta(ge=2, le=10)]
    highest_dropped: Annotated[int, Meta(ge=0, le=5)]
    proficiency_divisor: Score
    untrained_percent: Percent
    step_percent: Percent
    vulnerability_percent: Annotated[int, Meta(ge=0, le=1000)]
    luck_activate: Rating
    supernatural_spirit: Rating
    supernatural_mana: Rating
    monster_worth: Rating
    walk: Feet
    run: Feet
    swift_feet: Rating
    escape_distance: Feet
    night_hours: Annotated[int, Meta(ge=1, le=24)]
    night_divisor: Score
    starting_skills: Rating
    proficiency_cost: Rating
    ability_cost: Rating = 0
    flank_bonuses: Steps = 0
    rear_bonuses: Steps = 0
    rear_penalties: Steps = 0
    cover_bonuses: Steps = 0
    morale_challenge: Rating = 0
    rout_rounds: Rating = 0
    save_challenge: Rating = 0
    potency_step: Rating = 0
    charge_feet: Rating = 0
    fight_experience_percent: Annotated[int, Meta(ge=0, le=10_000)] = 100
    mark_percent: Percent = 50
    first_aid_die: Score = 4
    first_aid_challenge: Rating = 6
    healing_divisor: Score = 4

    def save_against(self, potency: int) -> int:
        """Return the Static Challenge of a Saving Roll! against a creature's peril."""
        return max(0, self.save_challenge + self.potency_step * potency)


class Tables(tables.Tables[Sheet], frozen=True, kw_only=True):
    ranks: dict[str, Rank]
    proficiencies: dict[str, Proficiency]
    weapons: dict[str, Weapon]
    armour: dict[str, Equipment]
    armour_classes: dict[str, ArmourClass]
    shields: dict[str, Equipment]
    spells: dict[str, Spell]
    abilities: dict[str, Ability]
    damage_types: dict[str, Named]
    conditions: dict[str, Condition]
    challenges: dict[str, Rated]
    packs: dict[str, Pack] = field(default_factory=dict)

    @cached_property
    def value(self) -> Values:
        return self.numbers_as(Values)

    def list_wares(self) -> Iterator[Ware]:
        for key, weapon in self.weapons.items():
            if not (weapon.natural or key == UNARMED):
                yield weapon.as_ware("weapon", key)
        yield from (row.as_ware("armour", key) for key, row in self.armour.items() if key != NO_ARMOUR)
        yield from (row.as_ware("shield", key) for key, row in self.shields.items())
        yield from super().list_wares()


def names_of(rows: Mapping[str, Named], keys: Iterable[str] | None = None) -> dict[str, str]:
    """Return the names of all `rows` by id, or of those with `keys`."""
    return {key: rows[key].name for key in (rows if keys is None else keys)}
