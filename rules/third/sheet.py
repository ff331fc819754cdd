"""A creature of 3rd, as written down. What follows from it is in `ratings` and `equipment`."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rules.sheets import sheet
from rules.sheets.sheet import Count

HIGHEST_RATING = 99
HIGHEST_OVERRIDE = 10_000
MOST_ABILITIES = 30
Rating = Annotated[int, Meta(ge=0, le=HIGHEST_RATING)]
Score = Annotated[int, Meta(ge=1, le=HIGHEST_RATING)]

ATTRIBUTES = ("body", "mind", "spirit")
KINDS = ("natural", "extraordinary", "supernatural")
CLOTHING = ("light", "medium", "heavy")
OVERRIDES = ("creature", "proficiency", "mana")
UNARMED = "unarmed"
NO_ARMOUR = "none"


class Attributes(Struct, kw_only=True, forbid_unknown_fields=True):
    """The three Attributes. Spirit is written as it was before any Supernatural ability took from it."""

    body: Score = 10
    mind: Score = 10
    spirit: Score = 10


class Sheet(sheet.Sheet, kw_only=True):
    """Abilities and Resistances map a name to its rating. `rested_hours` count toward the next night."""

    attributes: Attributes = field(default_factory=Attributes)
    rank: str = "boss"
    proficiencies: list[str] = field(default_factory=list)
    weapons: list[str] = field(default_factory=list)
    held: str = UNARMED
    armour: str = NO_ARMOUR
    shield: str = ""
    clothing: str = "light"
    spells: list[str] = field(default_factory=list)
    natural: dict[str, Rating] = field(default_factory=dict)
    extraordinary: dict[str, Rating] = field(default_factory=dict)
    supernatural: dict[str, Rating] = field(default_factory=dict)
    resistances: dict[str, Rating] = field(default_factory=dict)
    immunities: list[str] = field(default_factory=list)
    vulnerabilities: list[str] = field(default_factory=list)
    overrides: dict[str, Annotated[int, Meta(ge=0, le=HIGHEST_OVERRIDE)]] = field(default_factory=dict)
    hits: Count = 0
    mana_spent: Count = 0
    rested_hours: Annotated[float, Meta(ge=0, le=24)] = 0.0

    @property
    def abilities(self) -> dict[str, int]:
        return self.natural | self.extraordinary | self.supernatural
