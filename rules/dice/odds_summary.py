"""The odds of a roll in brief: few enough figures to chart, and to send between processes."""

from collections import Counter
from fractions import Fraction
from itertools import count
from math import gcd
from typing import NamedTuple

from rules.dice.chances import Odds, odds_of
from rules.dice.effort import effort
from rules.dice.parser import parse
from rules.dice.tree import COMPARISONS, Operation, constant

PERCENTILES = (5, 25, 50, 75, 95)
_MOST_BARS = 100
_ALL_SHOWN = 30
_UNSEEN_TAIL = Fraction(1, 2000)


class Bar(NamedTuple):
    """The chance of a total from `low` to `high`, and the part of that chance which passes the test."""

    low: int
    high: int
    chance: float
    passing: float


class OddsSummary(NamedTuple):
    """For a test, the figures are those of the total tested; against other dice, of the margin over them."""

    lowest: int
    highest: int
    mean: Fraction
    percentiles: dict[int, int]
    bars: list[Bar]
    depth: int
    success: Fraction | None
    is_margin: bool


def summarise(text: str) -> OddsSummary:
    notation = parse(text)
    effort(notation)
    term, test = notation.term, notation.test
    target = constant(test.right) if test else None
    if test:
        term = Operation(test.left, "−", test.right) if target is None else test.left
    odds = odds_of(term)
    passing = {total for total in odds.ways if test and COMPARISONS[test.symbol](total, target or 0)}
    success = Fraction(sum(odds.ways[total] for total in passing), sum(odds.ways.values()))
    return OddsSummary(
        odds.min,
        odds.max,
        odds.mean,
        {share: odds.percentile(Fraction(share, 100)) for share in PERCENTILES},
        _bars(odds, passing),
        odds.depth,
        success if test else None,
        is_margin=test is not None and target is None,
    )


def _bars(odds: Odds, passing: set[int]) -> list[Bar]:
    """Return bars of equal width, without the long tails that would be too low to see."""
    low, high = odds.min, odds.max
    stride = gcd(*(total - low for total in odds.ways)) or 1
    if odds.depth or (high - low) // stride >= _ALL_SHOWN:
        first, last = odds.percentile(_UNSEEN_TAIL), odds.percentile(1 - _UNSEEN_TAIL)
        slack = (last - first) // 20
        low, high = (first if first - low > slack else low), (last if high - last > slack else high)
    widths = (stride * step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if (high - low) // width < _MOST_BARS)
    ways: Counter[int] = Counter()
    passes: Counter[int] = Counter()
    for total, weight in odds.ways.items():
        ways[(total - low) // width] += weight
        passes[(total - low) // width] += weight * (total in passing)
    whole = ways.total()
    return [
        Bar(start, min(start + width - stride, odds.max), ways[place] / whole, passes[place] / whole)
        for place, start in enumerate(range(low, high + 1, width))
    ]
