"""The exact odds of a roll."""

import operator
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate

from rules.dice.distributions import Ways, combine, distribution_of, explosions
from rules.dice.effort import effort
from rules.dice.parser import parse
from rules.dice.tree import OPERATIONS, Dice, Negative, Number, Operation, Term, Wrapped

_SMALL_STEPS = 100_000


@dataclass(frozen=True)
class Odds:
    """The chance of each total, for one repeat.

    `depth` is the most extra dice that any pool was followed to. If it is 0, nothing was cut off.
    """

    ways: Ways
    depth: int = 0

    @property
    def min(self) -> int:
        return min(self.ways)

    @property
    def max(self) -> int:
        return max(self.ways)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), sum(self.ways.values()))

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        whole = sum(self.ways.values())
        return {total: Fraction(ways, whole) for total, ways in self.ways.items()}

    def percentile(self, share: Fraction) -> int:
        """Return the lowest total that at least this `share` of rolls do not pass."""
        so_far = list(accumulate(self.ways.values()))
        return list(self.ways)[bisect_left(so_far, share * so_far[-1])]


def odds(text: str) -> Odds:
    """Return the odds of `text`, or raise `DiceError`. Those that would take over a second are refused."""
    return _small_odds(text) or _large_odds(text)


def odds_of(term: Term) -> Odds:
    """Return the odds of a term whose `effort` has been checked."""
    depths = [0]

    def count(term: Term) -> Ways:
        match term:
            case Number(value):
                return {value: 1}
            case Dice(pool):
                depths.append(explosions(pool))
                return distribution_of(pool)
            case Wrapped(inner):
                return count(inner)
            case Negative(inner):
                return combine(count(inner), operator.mul, {-1: 1})
            case Operation(left, symbol, right):
                return combine(count(left), OPERATIONS[symbol], count(right))

    return Odds(dict(sorted(count(term).items())), max(depths))


# Large odds run to megabytes, so only a few of them are remembered.
@lru_cache(maxsize=256)
def _small_odds(text: str) -> Odds | None:
    notation = parse(text)
    return odds_of(notation.term) if effort(notation) <= _SMALL_STEPS else None


@lru_cache(maxsize=2)
def _large_odds(text: str) -> Odds:
    return odds_of(parse(text).term)
