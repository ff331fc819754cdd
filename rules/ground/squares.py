"""The 5-ft squares that people see and type, such as C4. Positions themselves stay in feet."""

import math
import re
from string import ascii_uppercase
from typing import NamedTuple

from rules.ground.terrain import Spot

SQUARE = 5
_NAME = re.compile(r"([a-z]{1,3}) ?([1-9][0-9]{0,3})", re.IGNORECASE)


class Square(NamedTuple):
    """A square, counted from 0 at the origin: columns go east, and rows go south."""

    column: int
    row: int

    @property
    def centre(self) -> Spot:
        return Spot(SQUARE * (self.column + 0.5), -SQUARE * (self.row + 0.5))


def square_at(spot: Spot) -> Square:
    return Square(math.floor(spot.x / SQUARE), math.floor(-spot.y / SQUARE))


class Grid(NamedTuple):
    """How one fight's squares are named: `first` is A1. On a map that is the square at the origin."""

    first: Square = Square(0, 0)

    def letters(self, column: int) -> str:
        """Return a column's name, or nothing for one that lies west of A."""
        name, number = "", column - self.first.column + 1
        while number > 0:
            number, letter = divmod(number - 1, len(ascii_uppercase))
            name = ascii_uppercase[letter] + name
        return name

    def name(self, square: Square) -> str:
        """Return a square's name, or nothing for one that lies west or north of A1."""
        letters, number = self.letters(square.column), square.row - self.first.row + 1
        return f"{letters}{number}" if letters and number > 0 else ""

    def named(self, typed: str) -> Square | None:
        """Read a name such as "c4", if that is what `typed` is."""
        name = _NAME.fullmatch(typed.strip())
        if name is None:
            return None
        number = 0
        for letter in name[1].upper():
            number = number * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
        return Square(self.first.column + number - 1, self.first.row + int(name[2]) - 1)
