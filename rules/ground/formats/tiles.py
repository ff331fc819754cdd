"""Turn whole squares into the areas and doors of a map."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rules.ground.maps import Area, Door
from rules.ground.squares import SQUARE, Square
from rules.ground.terrain import Spot

AreaKind = Literal["rock", "pit", "rough", "water", "cover"]
DoorKind = Literal["door", "gate", "secret"]


def corner(column: float, row: float) -> Spot:
    """Return the spot that is so many squares east and south of the origin."""
    return Spot(round(SQUARE * column, 2) + 0.0, round(-SQUARE * row, 2) + 0.0)


def box(west: float, north: float, east: float, south: float) -> tuple[Spot, ...]:
    """Return the outline of a rectangle whose sides are given in squares."""
    return corner(west, north), corner(east, north), corner(east, south), corner(west, south)


def areas_of(kinds: Mapping[Square, AreaKind]) -> Iterator[Area]:
    """Yield rectangles that cover the squares, with neighbours of one kind joined."""
    left = dict(kinds)
    for west, north in sorted(kinds, key=lambda square: (square.row, square.column)):
        if kind := left.get(Square(west, north)):
            east, south = west, north
            while left.get(Square(east, north)) == kind:
                east += 1
            while all(left.get(Square(column, south)) == kind for column in range(west, east)):
                for column in range(west, east):
                    del left[Square(column, south)]
                south += 1
            yield Area(kind, box(west, north, east, south))


def door_in(square: Square, step: tuple[int, int], kind: DoorKind, *, open: bool = False) -> Door:
    """Return a door on the edge that one crosses to enter `square` by a `step` of columns and rows.

    On an edge, a door leaves the square's centre free to stand on.
    """
    across, down = step
    column, row = square.column + (1 if across < 0 else 0), square.row + (1 if down < 0 else 0)
    end = corner(column, row + 1) if across else corner(column + 1, row)
    return Door(corner(column, row), end, kind, open)
