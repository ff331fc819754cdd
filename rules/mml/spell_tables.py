"""The shape of the tables of magic."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.mml.cells import Amount, DamageType, Positive, Requirement
from rules.tables import Row

WIZARDRY = "wizardry"
SUBSTANTIVE = "substantive"
ROUNDS_IN = {"rounds": 1, "minutes": 12, "hours": 720}


class SpellCost(Row, frozen=True, kw_only=True):
    """A column of the cost table: from the `lowest` skill up, a spell takes this `share` of its base EP."""

    lowest: int
    share: Annotated[float, Meta(ge=0, le=10)]


class Family(Row, frozen=True, kw_only=True):
    """A list of spells, and the knack that women have for it."""

    elemental: bool = False
    womens_casting: int = 0
    womens_learning: int = 0
    womens_columns: int = 0
    womens_waiver: tuple[Requirement, ...] = ()


class Spell(Row, frozen=True, kw_only=True):
    """How a spell is cast, and any mix of effects. One with none is for the GM to tell."""

    name: str
    family: str
    skill: str = WIZARDRY
    components: tuple[Literal["spoken", "physical", "substantive"], ...] = ()
    material: str = ""
    """The row of `gear` that is its substantive component, of which each casting uses one up."""
    actions: Positive = 1
    difficulty: str
    ep: Amount
    upkeep: Amount = 0
    """Base EP for each `unit` of a duration that the caster chooses."""
    target: Literal["foe", "friend", "anyone", "self", "nobody"] = "nobody"
    range: Amount = 0
    most_targets: Positive = 1
    spread: Amount = 0

    # It lasts, and gives a condition meanwhile.
    duration: str = ""
    unit: Literal["rounds", "minutes", "hours", "until-rest"] = "rounds"
    condition: str = ""

    # It does damage at each of some adjacent positions. Naming the first makes the difficulty `placed`.
    damage: str = ""
    damage_type: DamageType = "surface"
    positions: str = ""
    placed: str = ""
    from_above: bool = False
    fire: bool = False
    ignores_metal: bool = False
    knockdown: Amount = 0

    # It heals, the worst wound first.
    healing: str = ""

    # It can be dodged, at a task less its `speed`, by one who passes any check to `notice` it.
    dodge: str = ""
    speed: int = 0
    notice: str = ""

    # Its target makes a check to `resist` something worse.
    resist: str = ""
    resist_modifier: int = 0
    or_else: str = ""
    or_else_rounds: str = "1"
    or_else_fatigue: Amount = 0

    # It works on a thing or a spell. A failure `spoils` the thing this many times in 100.
    ruins_wood: bool = False
    disrupts: bool = False
    amount: Amount = 0
    per: Literal["", "skill", "duration"] = ""
    measure: str = ""
    spoils: Amount = 0
    about: str = ""

    @property
    def lasts(self) -> bool:
        return bool(self.duration or self.upkeep or self.unit == "until-rest")
