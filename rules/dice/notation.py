"""Sums and products of plain dice."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from random import Random

from lark import Lark, ParseTree, UnexpectedInput

from rules.refusal import Refusal

MOST_CHARACTERS = 300
MOST_DICE = 1000
MOST_FACES = 1_000_000
_OPERATORS = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul}
_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: atom | product ("*" | "x") atom -> multiply
?atom: DICE -> dice | NUMBER -> number | "(" sum ")"
DICE.2: /[0-9]*d[1-9][0-9]*/
NUMBER: /[0-9]+/
%ignore " "
"""


class DiceError(Refusal):
    """Text that cannot be rolled."""


@dataclass(frozen=True)
class Result:
    """The totals of a roll, and every die behind them."""

    totals: list[int]
    faces: list[int]


@dataclass(frozen=True)
class Odds:
    """The exact chance of each total."""

    distribution: dict[int, Fraction]

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.distribution.items()), Fraction())


def evaluate(text: str, draw: Callable[[int], int]) -> int:
    """Return the total of `text`, asking `draw(sides)` for each die."""
    return _total(_parse(text), draw)


def roll(text: str, rng: Random) -> Result:
    """Roll `text`."""
    faces: list[int] = []

    def draw(sides: int) -> int:
        faces.append(rng.randint(1, sides))
        return faces[-1]

    return Result([evaluate(text, draw)], faces)


@lru_cache(maxsize=256)
def odds(text: str) -> Odds:
    """Return the exact odds of `text`."""
    ways = _ways(_parse(text))
    return Odds({total: Fraction(count, ways.total()) for total, count in sorted(ways.items())})


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


@lru_cache(maxsize=1024)
def _parse(text: str) -> ParseTree:
    if len(text) > MOST_CHARACTERS:
        raise DiceError(f"A roll can be {MOST_CHARACTERS} characters long. Split it up.")
    try:
        tree = _parser().parse(text.lower())
    except UnexpectedInput:
        raise DiceError(f"I cannot roll “{text}”. Try something like 2d6+3.") from None
    pools = [_pool(node) for node in tree.find_data("dice")]
    if sum(count for count, _ in pools) > MOST_DICE or any(sides > MOST_FACES for _, sides in pools):
        raise DiceError(f"Roll at most {MOST_DICE:,} dice, of at most {MOST_FACES:,} faces.")
    return tree


def _pool(node: ParseTree) -> tuple[int, int]:
    count, sides = str(node.children[0]).split("d")
    return int(count or 1), int(sides)


def _branches(node: ParseTree) -> list[ParseTree]:
    return [child for child in node.children if not isinstance(child, str)]


def _total(node: ParseTree, draw: Callable[[int], int]) -> int:
    if node.data == "number":
        return int(str(node.children[0]))
    if node.data == "dice":
        count, sides = _pool(node)
        return sum(draw(sides) for _ in range(count))
    return int(_OPERATORS[node.data](*(_total(branch, draw) for branch in _branches(node))))


def _ways(node: ParseTree) -> Counter[int]:
    if node.data == "number":
        return Counter([int(str(node.children[0]))])
    if node.data == "dice":
        count, sides = _pool(node)
        ways = Counter([0])
        for _ in range(count):
            ways = _combine(operator.add, ways, Counter(range(1, sides + 1)))
        return ways
    return _combine(_OPERATORS[node.data], *map(_ways, _branches(node)))


def _combine(join: Callable[[int, int], int], left: Counter[int], right: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for a, ways_a in left.items():
        for b, ways_b in right.items():
            ways[join(a, b)] += ways_a * ways_b
    return ways
