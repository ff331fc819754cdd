"""An MML character, as written down. What follows from it is in `stats`."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rules.mml.body_tables import HUMANOID, NO_ARMOUR
from rules.sheets import sheet
from rules.sheets.sheet import Count

MOST_HOURS = 1_000_000
MOST_FATIGUE = 99
MOST_SKILL = 200
WIDEST_MARGIN = 10_000

Attribute = Annotated[int, Meta(ge=1, le=99)]
Skill = Annotated[int, Meta(ge=0, le=MOST_SKILL)]
Hours = Annotated[float, Meta(ge=0, le=MOST_HOURS)]

UNARMED = "brawling"


class Attributes(Struct, kw_only=True, forbid_unknown_fields=True):
    """The primary attributes, with the race's changes already made."""

    stature: Attribute = 22
    strength: Attribute = 10
    coordination: Attribute = 10
    health: Attribute = 10
    beauty: Attribute = 10
    intellect: Attribute = 10
    reason: Attribute = 10
    creativity: Attribute = 10
    presence: Attribute = 10


PRIMARIES = Attributes.__struct_fields__
CHECKED = (*PRIMARIES, "willpower", "perception", "system-strength", "fitness")
"""The attributes that a d20 can be rolled against."""


class Wound(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The damage to one body part.

    A `shaken` wound costs initiative for as long as it is Major. `rested_hours` count toward
    healing its next point.
    """

    damage: Count = 0
    shaken: bool = False
    rested_hours: Hours = 0


class Lasting(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A spell in force for this round and `rounds` more, or else until the next rest.

    `margin` is how well it was cast. It may be on one `weapon`, or have `absorbed` some damage.
    """

    rounds: Count | None = None
    margin: Annotated[int, Meta(ge=-WIDEST_MARGIN, le=WIDEST_MARGIN)] = 0
    weapon: str = ""
    absorbed: Count = 0


class Sheet(sheet.Sheet, kw_only=True):
    """`overrides` replace any derived value, by the names that `stats` gives them.

    `makers` names the race that made a missile weapon or its ammunition. `rested_hours` count toward
    the night's rest that ends wound fatigue, and `ep_hours` toward the next EP. `criticals` counts
    spells cast critically well, and `effects` holds those in force on the character. `usual_weapon` is one
    that a wound made it drop, and that it takes up again for the next fight. `stunned_rounds` are
    what is left of a stun that came outside a fight. The bot never gives up for one that is `fearless`.
    `practice` is what the use of each skill has earned toward its next advance. `pouch` counts castings
    for which odds and ends will do as the material: a sheet has some unless it says otherwise.
    """

    race: str = "mannish"
    female: bool = False
    body: str = HUMANOID
    left_handed: bool = False
    attributes: Attributes = field(default_factory=Attributes)
    skills: dict[str, Skill] = field(default_factory=dict)
    weapons: list[str] = field(default_factory=list)
    held: str = UNARMED
    ammunition: dict[str, Count] = field(default_factory=dict)
    makers: dict[str, str] = field(default_factory=dict)
    shield: str = ""
    armour: str = NO_ARMOUR
    overrides: dict[str, Annotated[int, Meta(ge=-100, le=10_000)]] = field(default_factory=dict)
    wounds: dict[str, Wound] = field(default_factory=dict)
    fatigue: Annotated[int, Meta(ge=0, le=MOST_FATIGUE)] = 0
    wound_fatigue: bool = False
    rested_hours: Hours = 0
    spells: list[str] = field(default_factory=list)
    ep_spent: Count = 0
    ep_hours: Hours = 0
    ep_fatigue: Annotated[int, Meta(ge=0, le=2)] = 0
    criticals: Count = 0
    effects: dict[str, Lasting] = field(default_factory=dict)
    usual_weapon: str = ""
    stunned_rounds: Count = 0
    fearless: bool = False
    pouch: Count = 20
    practice: dict[str, Count] = field(default_factory=dict)
