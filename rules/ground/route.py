"""A way across the ground, and the squares that a straight walk passes through."""

import math
from collections.abc import Set
from dataclasses import dataclass
from itertools import pairwise

from rules.ground.squares import SQUARE, Square, square_at
from rules.ground.terrain import Ground, Spot

_HAIR = 1e-9


def along(start: Spot, end: Spot, share: float) -> Spot:
    """Return the spot that lies `share` of the way from `start` to `end`, to a hundredth of a foot."""
    return Spot(round(start.x + (end.x - start.x) * share, 2), round(start.y + (end.y - start.y) * share, 2))


def gap_to_line(spot: Spot, start: Spot, end: Spot) -> float:
    """Return the feet from a spot to the nearest part of the line between two others."""
    (x, y), east, north = start, end.x - start.x, end.y - start.y
    share = ((spot.x - x) * east + (spot.y - y) * north) / (east**2 + north**2 or 1)
    share = min(1, max(0, share))
    return math.dist(spot, (x + east * share, y + north * share))


def crossings(start: Spot, end: Spot) -> list[tuple[Square, float]]:
    """Return each square on a straight walk, with the share of the walk done on leaving it."""
    shares = {0.0, 1.0}
    for a, b in zip(start, end, strict=True):
        lines = range(math.floor(min(a, b) / SQUARE) + 1, math.ceil(max(a, b) / SQUARE))
        shares.update((line * SQUARE - a) / (b - a) for line in lines)
    (x, y), east, north = start, (end.x - start.x) / 2, (end.y - start.y) / 2
    return [
        (Square(int((x + east * (a + b)) // SQUARE), int(-(y + north * (a + b)) // SQUARE)), b)
        for a, b in pairwise(sorted(shares))
        if b - a > _HAIR
    ]


def squeezes(a: Square, b: Square, blocked: Set[Square]) -> bool:
    """Return whether a step from `a` to `b` goes between two blocked squares that meet at a corner."""
    return (a.column, b.row) in blocked and (b.column, a.row) in blocked


def is_barred(start: Spot, end: Spot, blocked: Set[Square]) -> bool:
    """Return whether a straight walk enters a blocked square, or slips between two."""
    if not blocked:
        return False
    squares = [square_at(start), *(square for square, _ in crossings(start, end)), square_at(end)]
    return any(b in blocked or squeezes(a, b, blocked) for a, b in pairwise(squares))


@dataclass(frozen=True, slots=True)
class Route:
    """A walk through `points`, with the feet of movement `paid` on reaching each.

    `doors` are the shut doors on the way, in order. Only `clear` feet can be gone before opening the first.
    """

    points: tuple[Spot, ...]
    paid: tuple[float, ...] = (0.0,)
    doors: tuple[int, ...] = ()
    clear: float = math.inf

    @property
    def end(self) -> Spot:
        return self.points[-1]

    @property
    def cost(self) -> float:
        """Return the feet of movement that it takes. Slow ground counts double."""
        return self.paid[-1]

    def after(self, feet: float) -> "Route":
        """Return as much of it as `feet` of movement pays for, stopping in front of a shut door."""
        feet = max(0.0, min(feet, self.clear))
        if feet >= self.cost:
            return self
        leg = next(index for index, paid in enumerate(self.paid) if paid > feet)
        before = self.paid[leg - 1]
        if feet == before:
            return Route(self.points[:leg], self.paid[:leg])
        end = along(self.points[leg - 1], self.points[leg], (feet - before) / (self.paid[leg] - before))
        return Route((*self.points[:leg], end), (*self.paid[:leg], feet))


@dataclass(frozen=True, slots=True, kw_only=True)
class Beeline(Route):
    """A straight walk on ground with no map, any part of which ends just where `Ground.toward` says."""

    ground: Ground
    goal: Spot
    within: float

    def after(self, feet: float) -> Route:
        start = self.points[0]
        end = self.ground.toward(start, self.goal, max(0.0, feet), self.within)
        return Route((start, end), (0.0, math.dist(start, end)))
