"""The squares of a map that the players have seen."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from msgspec import Struct

from rules.ground.squares import Square


class Seen(Struct, frozen=True, omit_defaults=True, dict=True):
    """A set of squares. It is stored as `runs`, each a row with its first and last column."""

    runs: tuple[tuple[int, int, int], ...] = ()

    @classmethod
    def of(cls, squares: Iterable[Square]) -> Self:
        return cls().plus(squares)

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset(
            Square(column, row) for row, first, last in self.runs for column in range(first, last + 1)
        )

    def __contains__(self, square: object) -> bool:
        return square in self.squares

    def __iter__(self) -> Iterator[Square]:
        return iter(self.squares)

    def plus(self, squares: Iterable[Square]) -> Self:
        """Return these squares and `squares` together."""
        new = [(row, column, column) for column, row in squares]
        runs: list[tuple[int, int, int]] = []
        for row, first, last in sorted([*self.runs, *new]):
            if runs and runs[-1][0] == row and runs[-1][2] >= first - 1:
                runs[-1] = (row, runs[-1][1], max(last, runs[-1][2]))
            else:
                runs.append((row, first, last))
        return type(self)(tuple(runs)) if new else self
