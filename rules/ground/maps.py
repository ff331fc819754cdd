"""A map: walls, doors and kinds of ground, in feet.

Its north-west corner is the origin. East is +x and north is +y, so the whole map has y below 0.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from rules.ground.terrain import Spot


class Wall(NamedTuple):
    """A straight piece of wall, which nobody sees or walks through."""

    start: Spot
    end: Spot


class Door(Struct, frozen=True, omit_defaults=True):
    """A gap in a wall that can be shut. `open` is how it stands when a fight begins.

    One can see through a shut `gate`. A `secret` door looks like a wall to the players until it is opened.
    """

    start: Spot
    end: Spot
    kind: Literal["door", "gate", "secret"] = "door"
    open: bool = False


class Area(Struct, frozen=True):
    """A patch of ground. Nobody stands in `rock`, which also blocks sight, or in a `pit`.

    `rough` ground and `water` are slow to cross. `cover` is low, like a table: slow, and good to hide behind.
    """

    kind: Literal["rock", "pit", "rough", "water", "cover"]
    outline: tuple[Spot, ...]


class Landmark(Struct, frozen=True, omit_defaults=True):
    """A place that people can name, such as "the doorway". One can `hold` a narrow way against many."""

    name: str
    at: Spot
    hold: bool = False


class Room(Struct, frozen=True, omit_defaults=True):
    """A room of a dungeon, between two corners. Its `note` is for the GM."""

    corner: Spot
    opposite: Spot
    note: str = ""


class Map(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """A map of so many `columns` and `rows` of squares.

    `starts` are where the sides gather: the party first, and then its foes. `picture` is the hash under
    which its picture is stored, if it has one, and that picture covers just the squares.
    """

    name: str
    about: str = ""
    columns: int
    rows: int
    outdoors: bool = False
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    areas: tuple[Area, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    rooms: tuple[Room, ...] = ()
    starts: tuple[Spot, ...] = ()
    picture: str = ""
