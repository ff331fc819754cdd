"""Roll notation."""

from collections.abc import Callable
from functools import partial
from math import floor
from random import Random

from msgspec import Struct

from rules.dice.errors import DiceError, misspelt
from rules.dice.limits import MOST_DICE
from rules.dice.parser import parse
from rules.dice.throwing import Thrower, ThrownPool
from rules.dice.tree import Notation


class Throw(Struct, gc=False):
    """One repeat of a roll. `handfuls` are in the order written; `compared` is the sides of a test."""

    total: int
    handfuls: list[ThrownPool]
    compared: tuple[int, int] | None


class Result(Struct, gc=False):
    notation: Notation
    throws: list[Throw]

    @property
    def totals(self) -> list[int]:
        return [throw.total for throw in self.throws]


def roll(text: str, rng: Random) -> Result:
    """Roll `text`, or raise `DiceError`."""
    notation = parse(text)
    # Of a generator's methods, only random() gives the same numbers in every Python version.
    draw = partial(_draw, rng.random)
    throws = []
    spare = MOST_DICE - notation.dice
    for _ in range(notation.repeats):
        cup = Thrower(draw, spare, [])
        throws.append(Throw(notation.term.total(cup), cup.handfuls, cup.compared))
        spare = cup.spare
    if spare < 0:
        raise DiceError(
            f"Rerolls and explosions took that past {MOST_DICE:,} dice. "
            "Roll fewer dice, or reroll and explode on fewer faces."
        )
    return Result(notation, throws)


def evaluate(text: str, draw: Callable[[int], int]) -> int:
    """Return the one total of `text`, asking `draw(sides)` for each die from left to right.

    A game cannot take a roll back, so at the limit on dice the rerolls and explosions simply stop.
    """
    notation = parse(text)
    if notation.repeats > 1:
        raise misspelt(text, 0, notation.start, "This needs one total, so it cannot be repeated.", "")

    def draw_all(count: int, faces: range) -> list[int]:
        return [faces[draw(len(faces)) - 1] for _ in range(count)]

    return notation.term.total(Thrower(draw_all, MOST_DICE - notation.dice, []))


def _draw(random: Callable[[], float], count: int, faces: range) -> list[int]:
    sides, lowest = len(faces), faces.start
    if count == 1:
        return [floor(random() * sides) + lowest]
    return [floor(random() * sides) + lowest for _ in range(count)]
