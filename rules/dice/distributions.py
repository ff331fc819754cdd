"""Count the ways in which a pool makes each total: sums by convolution, kept dice by icepool."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate
from math import comb

from rules.dice.limits import MOST_DICE, NEGLIGIBLE
from rules.dice.pools import Faces, Pool

Ways = dict[int, int]
"""Totals, each with a weight in proportion to its chance."""


def combine(left: Ways, join: Callable[[int, int], int], right: Ways) -> Ways:
    ways: Ways = defaultdict(int)
    for second, second_ways in right.items():
        for first, first_ways in left.items():
            ways[join(first, second)] += first_ways * second_ways
    return dict(ways)


def explosions(pool: Pool) -> int:
    """Return how many extra dice must be followed, or `MOST_DICE` if that would not be enough."""
    if not pool.explodes:
        return 0
    sides, rerolls = len(pool.faces), pool.rerolls or Faces()
    standing = len(pool.explodes | rerolls) - len(rerolls)
    if pool.rerolls_once:
        again = (standing + len(rerolls) * len(pool.explodes) / sides) / sides
    else:
        again = standing / (sides - len(rerolls))
    # The number of extra dice has a negative binomial distribution.
    chance, beyond = (1 - again) ** pool.count, 1.0
    for extra in range(MOST_DICE):
        beyond -= chance
        if beyond < NEGLIGIBLE:
            return extra
        chance *= again * (pool.count + extra) / (extra + 1)
    return MOST_DICE


def distribution_of(pool: Pool) -> Ways:
    """Return the ways of a pool.

    However it falls, it ends as `count` dice that did not explode and some number that did. So each such
    number is worked out as a fixed pool of two kinds of dice, and weighed by the orders it can come in.
    """
    if not pool.count:
        return {0: 1}
    die = _rerolled(pool)
    bursts = {face: ways for face, ways in die.items() if face in (pool.explodes or ())}
    stops = {face: ways for face, ways in die.items() if face not in bursts}
    depth, whole = explosions(pool), sum(die.values())
    totals: Ways = defaultdict(int)
    for extra, case in enumerate((_kept if pool.cuts else _summed)(pool, stops, bursts, depth)):
        weight = comb(pool.count + extra - 1, extra) * whole ** (depth - extra)
        for total, ways in case.items():
            totals[total] += weight * ways
    return dict(totals)


def _rerolled(pool: Pool) -> Ways:
    if not pool.rerolls:
        return dict.fromkeys(pool.faces, 1)
    if not pool.rerolls_once:
        return {face: 1 for face in pool.faces if face not in pool.rerolls}
    second_throws = len(pool.rerolls)
    return {face: second_throws + (0 if face in pool.rerolls else len(pool.faces)) for face in pool.faces}


def _summed(pool: Pool, stops: Ways, bursts: Ways, depth: int) -> Iterator[Ways]:
    lowest, changes, sides = _outline(pool, stops)
    row, lowest = _power(changes, sides, pool.count), lowest * pool.count
    yield {total: ways for total, ways in enumerate(row, lowest) if ways}
    if depth:
        least, changes, sides = _outline(pool, bursts)
        for extra in range(1, depth + 1):
            row = _convolve(row, changes, sides)
            yield {total: ways for total, ways in enumerate(row, lowest + extra * least) if ways}


def _outline(pool: Pool, die: Ways) -> tuple[int, dict[int, int], int]:
    """Return a die's least worth, how its weight changes at each step up from there, and its width.

    The weight changes at only a few faces, however many the die has, and that is what makes sums quick.
    """
    worths = combine(die, lambda face, _: pool.worth(face), {0: 1})
    lowest, sides = min(worths), max(worths) - min(worths) + 1
    changes = ((at, worths.get(lowest + at, 0) - worths.get(lowest + at - 1, 0)) for at in range(sides + 1))
    return lowest, {at: change for at, change in changes if change}, sides


def _convolve(row: list[int], changes: dict[int, int], sides: int) -> list[int]:
    """Add one die: convolve with its changes, and let a running sum undo the differencing."""
    steps = [0] * (len(row) + sides)
    for at, change in changes.items():
        span = slice(at, at + len(row))
        steps[span] = [step + change * ways for step, ways in zip(steps[span], row, strict=True)]
    return list(accumulate(steps[:-1]))


def _power(changes: dict[int, int], sides: int, times: int) -> list[int]:
    """Convolve a die with itself, in one pass however many `times`.

    With the changes as a polynomial Q, the ways are the coefficients of f = (Q / (1 - x))^n. Differentiated,
    that is f' Q (1 - x) = n f (Q' (1 - x) + Q), which gives each coefficient from a few earlier ones.
    """
    terms = []
    for back in sorted({*changes, *(at + 1 for at in changes)} - {0}):
        here, before = changes.get(back, 0), changes.get(back - 1, 0)
        terms.append((back, times * (back * here - (back - 2) * before), here - before))
    row = [changes[0] ** times]
    for at in range(1, (sides - 1) * times + 1):
        earlier = ((base - (at - back) * slope) * row[at - back] for back, base, slope in terms if back <= at)
        row.append(sum(earlier) // (at * changes[0]))
    return row


def _kept(pool: Pool, stops: Ways, bursts: Ways, depth: int) -> Iterator[Ways]:
    import icepool  # type: ignore[import-untyped]  # Every worker loads this module, and few keep dice.

    for extra in range(depth + 1):
        low, high = pool.kept(pool.count + extra)
        if low == high:
            yield {0: sum(stops.values()) ** pool.count * sum(bursts.values()) ** extra}
        elif high - low == 1 and not extra:
            yield _ranked(pool, stops, low)
        else:
            dice = [icepool.Die(stops)] * pool.count + [icepool.Die(bursts)] * extra
            case = icepool.Pool(dice)[low:high].sum(pool.worth)
            # icepool may cancel a common factor, and the cases must stay in proportion.
            scale = sum(stops.values()) ** pool.count * sum(bursts.values()) ** extra // case.denominator()
            yield {total: ways * scale for total, ways in case.items() if ways}
    # icepool would otherwise remember every pool for as long as the process lives.
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()


def _ranked(pool: Pool, die: Ways, below: int) -> Ways:
    """Return the ways of the one die that has `below` dice under it. Unlike icepool, this suits a d1000."""
    ways: Counter[int] = Counter()
    whole, size, before = sum(die.values()), pool.count, 0
    orders = {under: comb(size, under) for under in range(below + 1, size + 1)}
    for face, reached in zip(die, accumulate(die.values()), strict=True):
        at_most = sum(n * reached**under * (whole - reached) ** (size - under) for under, n in orders.items())
        ways[pool.worth(face)] += at_most - before
        before = at_most
    return ways
