"""How far a party has come in an adventure."""

from typing import Generic, TypeVar

from msgspec import Struct, field

from rules.adventure.script import Effect
from rules.goods import Bundle
from rules.sheets.sheet import Sheet

MOST_HEROES = 6
MOST_DEEDS = 100

S_co = TypeVar("S_co", bound=Sheet, covariant=True)


class Hero(Struct, Generic[S_co], kw_only=True, omit_defaults=True):
    """A player's place in the party. `character` is the stored one whose sheet this is, if it is no copy.

    `threat` is its strength when it joined, unwounded. One that is `away` cannot take part for now.
    One that has `left` is kept until the next choice, because the last events may name it.
    `quiver` is the arrows and bolts that it took into its last fight.
    """

    owner: int
    sheet: S_co
    threat: float
    character: int | None = None
    away: bool = False
    left: bool = False
    quiver: Bundle = Bundle()


class Battle(Struct, frozen=True):
    """The fight that the party is in: the effect that began it, and the id of each foe that came."""

    effect: Effect
    foes: tuple[str, ...]


class Progress(Struct, Generic[S_co], kw_only=True, omit_defaults=True):
    """Everything about one play of an adventure. It has no `scene` until the party sets out.

    `step` counts the questions put to the party, so that a button is for one of them. `votes` are the
    numbers of choices, by player. `taken` are the choices that could be made only once.
    `minutes` is the clock. `gains` and `xp` are what the adventure has brought, less what it has cost.
    """

    seed: str
    heroes: list[Hero[S_co]] = field(default_factory=list)
    house_tactics: bool = True
    scene: str = ""
    step: int = 0
    throws: int = 0
    minutes: int = 0
    votes: dict[int, int] = field(default_factory=dict)
    flags: dict[str, int] = field(default_factory=dict)
    visited: list[str] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)
    battle: Battle | None = None
    deeds: list[str] = field(default_factory=list)
    fights: dict[str, int] = field(default_factory=dict)
    gains: Bundle = Bundle()
    xp: int = 0
    dead: list[str] = field(default_factory=list)
    ending: str = ""
    """"good", "mixed" or "bad", or "abandoned" if it was ended early."""
