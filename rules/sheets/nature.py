"""What sets a creature apart from a person with a weapon, in any game. All of it is house."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Danger = Literal["poison", "web", "hold", "paralysis"]
Element = Literal["fire", "cold", "lightning", "acid", "poison"]
Notation = Annotated[str, Meta(max_length=40)]
Potency = Annotated[int, Meta(ge=-3, le=3)]
"""How many steps harder than usual something is to resist. Each game says what a step is."""

MOST_ATTACKS = 6


class Affliction(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a weapon's hit does to one who fails to resist. Poison does its `damage` in each of its rounds."""

    kind: Danger = "poison"
    rounds: Annotated[int, Meta(ge=1, le=20)] = 3
    damage: Notation = ""
    potency: Potency = 0


class Breath(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """It can be used once in `every` so many rounds. With no `damage`, the creature has none."""

    damage: Notation = ""
    element: Element = "fire"
    shape: Literal["cone", "line"] = "cone"
    feet: Annotated[int, Meta(ge=5, le=200)] = 30
    every: Annotated[int, Meta(ge=1, le=20)] = 4
    potency: Potency = 0


class Nature(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The default is a person's.

    A `beast` has no hands and no speech: it runs, but never yields, works a door or drops a weapon.
    `span` is the squares along each side of the space that it fills, and `reach` the feet that it adds to
    its weapons'. `flight` is the feet that it flies in a round. It heals `regeneration` in each round in
    which nothing burnt it. `attacks` are the weapons with which it strikes in one action, in order.
    `on_hit` goes by the id of the weapon. One that `bears_rider` can be mounted.
    """

    beast: bool = False
    span: Annotated[int, Meta(ge=1, le=4)] = 1
    reach: Annotated[int, Meta(ge=0, le=20)] = 0
    flight: Annotated[int, Meta(ge=0, le=1000)] = 0
    regeneration: Annotated[int, Meta(ge=0, le=100)] = 0
    bears_rider: bool = False
    attacks: Annotated[tuple[str, ...], Meta(max_length=MOST_ATTACKS)] = ()
    on_hit: dict[str, Affliction] = field(default_factory=dict)
    breath: Breath = Breath()


PERSON = Nature()
