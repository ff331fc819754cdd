"""The shape of an adventure's file."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field

from rules.fight.staging.threat.law import Level

MOST_SCENES = 300
MOST_CHOICES = 12
MOST_MAPS = 60
MOST_SEEN = 60

T = TypeVar("T")
Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,39}\Z")]
Name = Annotated[str, Meta(pattern=r"\S", max_length=60)]
Line = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=1200)]
When = Annotated[str, Meta(max_length=300)]
Amount = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Hours = Annotated[float, Meta(ge=0, le=24 * 365)]
Notation = Annotated[str, Meta(max_length=40)]
Squares = Annotated[str, Meta(max_length=20)]
_FEW = Meta(max_length=12)
Ids = Id | Annotated[tuple[Id, ...], _FEW]
Names = Name | Annotated[tuple[Name, ...], _FEW]


def each(one_or_more: T | tuple[T, ...]) -> tuple[T, ...]:
    """Return as a tuple what a file may give singly or as a list."""
    return one_or_more if isinstance(one_or_more, tuple) else (one_or_more,)


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Any table of the file."""


class Fight(Part, frozen=True, kw_only=True):
    """`foes` are the kinds that may come, the strongest first. The first to come is called `leader`.

    With `mercy`, no hero dies of it, and nothing is looted.
    """

    foes: Ids
    threat: Level = "fair"
    ground: str = ""
    surprised: Literal["", "party", "foes"] = ""
    title: Name | None = None
    leader: Annotated[str, Meta(max_length=40)] = ""
    allies: Annotated[dict[Annotated[str, Meta(pattern=r"\S", max_length=40)], Id], Meta(max_length=4)] = {}
    mercy: bool = False


class Effect(Part, frozen=True, kw_only=True):
    """What happens, in the order of these fields, if `when` holds and a d100 is within `chance`.

    Harm, healing and a condition go to `who`: by default those who failed the check, or else those who
    tried it, or else everyone. With `having`, it is only for those with that field of the sheet filled.
    `deed` is a line for the ending's list of what the party did.
    """

    when: When = ""
    chance: Annotated[int, Meta(ge=1, le=100)] = 100
    say: Text = ""
    deed: Line = ""
    set: Ids = ()
    clear: Ids = ()
    add: Annotated[dict[Id, Amount], _FEW] = {}
    coins: Amount | Notation = 0
    xp: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    take: Names = ()
    give: Names = ()
    who: Literal["", "one", "everyone"] = ""
    having: Name | None = None
    damage: Notation = ""
    type: str = ""
    heal: Notation = ""
    condition: Id | None = None
    hours: Hours = 8
    rest: Hours = 0
    go: Id | None = None
    fight: Fight | None = None
    won: Id | None = None
    fled: Id | None = None
    lost: Id | None = None

    @property
    def links(self) -> list[str]:
        return [scene for scene in (self.go, self.won, self.fled, self.lost) if scene]


Effects = Effect | Annotated[tuple[Effect, ...], _FEW]
"""They happen in order, until one goes to a scene or starts a fight."""


class Check(Part, frozen=True, kw_only=True):
    """The `best` hero tries it, or `everyone` does and half must pass. Of a list, each tries their best."""

    what: Names
    who: Literal["best", "everyone"] = "best"
    difficulty: Name | None = None


class Choice(Part, frozen=True, kw_only=True):
    """`then` follows, or `otherwise` if the check fails. With nowhere to go, the party stays."""

    label: Annotated[str, Meta(pattern=r"\S", max_length=80)]
    when: When = ""
    once: bool = False
    check: Check | None = None
    then: Effects
    otherwise: Effects = field(default=(), name="else")


class Aside(Part, frozen=True, kw_only=True):
    """More of a scene's text, for a party of which `when` holds."""

    when: When
    text: Text


class Scene(Part, frozen=True, kw_only=True):
    """`enter` happens on the first visit. Later visits read `again` in place of `text`, if there is one.

    A scene with a `map` shows it, with the party `at` a square. It uncovers the squares that it `sees`,
    such as "C4" or "B2:F6". If no scene of a map sees any, all of it is shown.
    """

    title: Name | None = None
    text: Text
    again: Text = ""
    also: Annotated[tuple[Aside, ...], _FEW] = ()
    enter: Effects = ()
    shop: Annotated[tuple[Name, ...], Meta(max_length=24)] = ()
    choices: Annotated[tuple[Choice, ...], Meta(max_length=MOST_CHOICES)] = ()
    ending: Literal["", "good", "mixed", "bad"] = ""
    map: Id | None = None
    at: Squares = ""
    sees: Annotated[tuple[Squares, ...], Meta(max_length=MOST_SEEN)] = ()

    def effects(self) -> Iterator[Effect]:
        yield from each(self.enter)
        for choice in self.choices:
            yield from (*each(choice.then), *each(choice.otherwise))


class Adventure(Part, frozen=True, kw_only=True):
    """`fallen` is the ending for a party that has died. `maps` are drawn in text."""

    name: Name
    game: Id
    about: Annotated[str, Meta(max_length=400)] = ""
    start: Id
    fallen: Id | None = None
    maps: Annotated[dict[Id, str], Meta(max_length=MOST_MAPS)] = {}
    scenes: Annotated[dict[Id, Scene], Meta(min_length=1, max_length=MOST_SCENES)]
