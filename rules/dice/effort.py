"""Foresee what exact odds will cost, so that too much is refused before any of it is done.

Costs are in steps of about a tenth of a microsecond. The factors are fitted to timings of `ways`.
"""

from math import log2
from typing import NamedTuple

from rules.dice.distributions import explosions
from rules.dice.errors import DiceError
from rules.dice.limits import MOST_DICE, MOST_SORTED_FACES, MOST_STEPS, MOST_TOTALS
from rules.dice.pools import Pool
from rules.dice.tree import COMPARISONS, Dice, Negative, Notation, Number, Operation, Term, Wrapped

_STEPS_PER_FACE = 25
_STEPS_PER_TOTAL = 25


class _Size(NamedTuple):
    """Upper bounds on a term's totals, how many there are, the bits in their weights, and the work."""

    low: int
    high: int
    totals: int
    bits: float = 0
    steps: float = 0


def effort(notation: Notation) -> int:
    """Return the steps that the odds of `notation` take, or raise `DiceError` if they are past a limit."""
    term = notation.term
    if test := notation.test:
        term = Operation(test.left, "−", test.right)
    size = _size(term)
    steps = size.steps + size.totals * (_STEPS_PER_TOTAL + size.bits / 60)
    if steps > MOST_STEPS:
        raise DiceError(
            f"Those odds are too large to work out exactly: I stop at {MOST_STEPS:,} steps, which is enough "
            "for 1000d6, 500d100 or 40d20kh20. Try fewer dice or fewer faces."
        )
    return round(steps)


def _size(term: Term) -> _Size:
    match term:
        case Number(value):
            size = _Size(value, value, 1)
        case Dice(pool):
            size = _pool_size(pool)
        case Wrapped(inner):
            size = _size(inner)
        case Negative(inner):
            size = _joined(_Size(0, 0, 1), "−", _size(inner))
        case Operation(left, symbol, right):
            size = _joined(_size(left), symbol, _size(right))
    if size.totals > MOST_TOTALS:
        raise DiceError(
            f"Those odds are too large to work out exactly: I stop at {MOST_TOTALS:,} different totals. "
            "Try fewer dice or fewer faces."
        )
    return size


def _joined(left: _Size, symbol: str, right: _Size) -> _Size:
    if symbol in COMPARISONS:
        ends = [0, 1]
    elif symbol == "÷":
        furthest = max(-left.low, left.high)
        ends = [0 if min(left.low, right.low) >= 0 else -furthest, furthest]
    elif symbol == "×":
        ends = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    elif symbol == "+":
        ends = [left.low + right.low, left.high + right.high]
    else:
        ends = [left.low - right.high, left.high - right.low]
    pairs, bits = left.totals * right.totals, left.bits + right.bits
    steps = left.steps + right.steps + pairs * (2.5 + bits / 500 + left.bits * right.bits / 50_000)
    return _Size(min(ends), max(ends), min(pairs, max(ends) - min(ends) + 1), bits, steps)


def _pool_size(pool: Pool) -> _Size:
    if not pool.count:
        return _Size(0, 0, 1)
    depth, sides = explosions(pool), len(pool.faces)
    if depth == MOST_DICE:
        raise DiceError(f"Those dice could explode past {MOST_DICE:,} in all. Explode on fewer faces.")
    least, most = (-1, 1) if pool.counts else (pool.held(pool.faces[0]), pool.held(pool.faces[-1]))
    kept = [high - low for low, high in map(pool.kept, (pool.count, pool.count + depth))]
    ends = [dice * worth for dice in kept for worth in (least, most)]
    totals = max(ends) - min(ends) + 1
    bits = (pool.count + depth) * log2(sides) * (2 if pool.rerolls else 1)
    marks = (pool.rerolls, pool.explodes, pool.successes, pool.failures)
    runs = sum(len(faces.runs) for faces in marks if faces)
    steps = sides * _STEPS_PER_FACE * (1 + runs) * (1 + depth / 4)
    if pool.cuts:
        steps += sum(_sorting(pool, extra, bits) for extra in range(depth + 1))
    else:
        passes = min(3 + 2 * runs + 2 * bool(pool.bounds), most - least + 3)
        steps += (10 * passes + depth * (passes + 4)) * totals * (0.5 + bits / 3000)
    return _Size(min(ends), max(ends), totals, bits, steps + depth * totals * (bits / 300) ** 2)


def _sorting(pool: Pool, extra: int, bits: float) -> float:
    size, sides = pool.count + extra, len(pool.faces)
    low, high = pool.kept(size)
    if low == high:
        return 0
    if high - low == 1 and not extra:
        return sides * (size - low) * (8 + bits / 15) + (size - low) * size / 3
    if sides > MOST_SORTED_FACES:
        raise DiceError(
            f"For the odds of keeping several dice, each can have {MOST_SORTED_FACES} faces. "
            "Keep one, or use smaller dice."
        )
    # icepool walks in from the nearer end, as far as the last die that is kept.
    walked = min(high, size - low) + 2
    states = sides**2 * (high - low + 2) * walked**2 * (0.5 + bits / 5000)
    kinds = 1 + min(extra, walked) * (len(pool.explodes or ()) > 1)
    return 10_000 + kinds * (states + 55 * sides * size * walked) + size**2 * (1 + bits / 500)
