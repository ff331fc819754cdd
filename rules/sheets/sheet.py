"""The fields that a character sheet has in every game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from rules.sheets.nature import PERSON, Nature

MOST = 1_000_000_000
MOST_MARKS = 30
MOST_CONDITIONS = 20
LONGEST_CONDITION = 30
_FEW, _PLENTY = 5, 20
Count = Annotated[int, Meta(ge=0, le=MOST)]
_Words = Annotated[str, Meta(min_length=1, max_length=100)]
Temperament = Literal["", "brute", "skirmisher", "archer", "caster", "coward"]
"""How the bot plays a fighter. With none, it goes by the rest of the sheet."""


class LastingCondition(Struct, frozen=True, omit_defaults=True):
    """A condition that ends at the minute `until` of the campaign's clock, or else when it is lifted.

    Only GMs know of a `quiet` one.
    """

    until: Annotated[int, Meta(ge=0, le=10**16)] | None = None
    amount: Annotated[int, Meta(ge=-999, le=999)] = 0
    quiet: bool = False


_ConditionName = Annotated[str, Meta(min_length=1, max_length=LONGEST_CONDITION)]
_Conditions = Annotated[dict[_ConditionName, LastingCondition], Meta(max_length=MOST_CONDITIONS)]


class Sheet(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """All of a character that lasts from one fight to the next.

    `steed` is the id of the ready-made creature that it rides into a fight.
    One who is `treated` has had first aid since the last wound.
    `marks` are what grave wounds have left, by where they are: {"left-arm": "a long white scar"}.
    `conditions` come into every fight, and last after it.
    """

    name: Annotated[str, Meta(min_length=1, max_length=40)]
    orders: dict[str, str] = field(default_factory=dict)
    items: dict[str, Count] = field(default_factory=dict)
    coins: Count = 0
    xp: Count = 0
    notes: Annotated[str, Meta(max_length=2000)] = ""
    portrait: Annotated[str, Meta(max_length=500, pattern=r"^(https://\S+)?$")] = ""
    temperament: Temperament = ""
    nature: Nature = PERSON
    steed: str = ""
    treated: bool = False
    marks: Annotated[dict[_Words, _Words], Meta(max_length=MOST_MARKS)] = field(default_factory=dict)
    conditions: _Conditions = field(default_factory=dict)


def without_earnings(sheet: Sheet) -> Sheet:
    """Leave out coins and experience, which change often, and from which nothing else on a sheet follows."""
    return replace(sheet, coins=0, xp=0)


def roughly(ammunition: dict[str, int]) -> dict[str, int]:
    """Return counts in which all that are enough for a fight are the same."""
    return {key: count if count <= _FEW else _PLENTY for key, count in ammunition.items()}
