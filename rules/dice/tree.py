"""A roll once it has been read."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.dice.errors import DiceError
from rules.dice.limits import MOST_DICE
from rules.dice.pools import Pool
from rules.dice.throwing import Thrower


def _divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise DiceError("The dice after the / can come to 0. Divide by something that cannot, such as 1d6.")
    return dividend // divisor


COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": lambda left, right: int(left < right),
    "≤": lambda left, right: int(left <= right),
    "=": lambda left, right: int(left == right),
    "≥": lambda left, right: int(left >= right),
    ">": lambda left, right: int(left > right),
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": _divide,
    **COMPARISONS,
}


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def total(self, cup: Thrower) -> int:
        return self.value


@dataclass(frozen=True, slots=True)
class Dice:
    pool: Pool

    def total(self, cup: Thrower) -> int:
        return cup.throw(self.pool)


@dataclass(frozen=True, slots=True)
class Negative:
    term: "Term"

    def total(self, cup: Thrower) -> int:
        return -self.term.total(cup)


@dataclass(frozen=True, slots=True)
class Wrapped:
    """A term with a `label`, or else in brackets."""

    term: "Term"
    label: str | None = None

    def total(self, cup: Thrower) -> int:
        return self.term.total(cup)


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Term"
    symbol: str
    right: "Term"

    def total(self, cup: Thrower) -> int:
        return OPERATIONS[self.symbol](self.left.total(cup), self.right.total(cup))


@dataclass(frozen=True, slots=True)
class Comparison(Operation):
    """A test of a total, worth 1 or 0. `position` is that of its symbol in the text."""

    position: int

    def total(self, cup: Thrower) -> int:
        cup.compared = (self.left.total(cup), self.right.total(cup))
        return COMPARISONS[self.symbol](*cup.compared)


Term = Number | Dice | Negative | Wrapped | Operation


@dataclass(frozen=True, slots=True, eq=False)
class Notation:
    """`term` is written from `start` to `end` of the `text`. All the repeats start with `dice` dice."""

    text: str
    start: int
    end: int
    term: Term
    repeats: int
    dice: int
    comment: str

    @property
    def test(self) -> Comparison | None:
        return self.term if isinstance(self.term, Comparison) else None


def constant(term: Term) -> int | None:
    """Return the value of a term that has no dice."""
    match term:
        case Number(value):
            return value
        case Wrapped(inner):
            return constant(inner)
        case Negative(inner) if (known := constant(inner)) is not None:
            return -known
        case Operation(left, symbol, right):
            first, second = constant(left), constant(right)
            return None if first is None or second is None else OPERATIONS[symbol](first, second)
    return None


def reach(term: Term) -> int:
    """Return a size that neither the total nor any step on the way to it can pass."""
    match term:
        case Number(value):
            return value
        case Dice(pool):
            return (MOST_DICE if pool.explodes else pool.count or 1) * max(pool.held(pool.faces[-1]), 1)
        case Negative(inner) | Wrapped(inner):
            return reach(inner)
        case Operation(left, "+" | "−", right):
            return reach(left) + reach(right)
        case Operation(left, "×", right):
            return max(reach(left), 1) * max(reach(right), 1)
    return max(reach(term.left), reach(term.right), 1)
