"""Spots on flat ground, and how walls and pits limit a move between them."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

_ESCAPE_TURNS = [math.radians(degrees) for degrees in (0, 30, -30, 60, -60, 90, -90, 120, -120)]
_EDGE = 0.01


class Spot(NamedTuple):
    """A place on the ground."""

    x: float = 0.0
    y: float = 0.0


def distance(a: Spot, b: Spot) -> float:
    """Return the feet between two spots, to the tenth that a ruler would show."""
    return round(math.dist(a, b), 1)


class Feature(Struct, frozen=True):
    """A rectangle of ground between two corners. Nobody walks into a pit, unless a platform lies over it."""

    kind: Literal["pit", "platform"]
    corner: Spot
    opposite: Spot

    def covers(self, spot: Spot, margin: float = 0) -> bool:
        return all(
            min(a, b) - margin <= along <= max(a, b) + margin
            for a, b, along in zip(self.corner, self.opposite, spot, strict=True)
        )


class Ground(Struct, frozen=True, omit_defaults=True):
    """Open ground, or a round arena of `radius` feet about the origin, or else the `map` of that id.

    A fight finds its map with `rules.ground.atlas.map_of`.
    """

    radius: float | None = None
    outdoors: bool = False
    features: tuple[Feature, ...] = ()
    map: str = ""

    def toward(self, start: Spot, goal: Spot, feet: float, stop_at: float = 0) -> Spot:
        """Return where a move of up to `feet` ends, stopping `stop_at` feet short of `goal`."""
        gap = math.dist(start, goal)
        if gap <= stop_at:
            return start
        share = min(feet, gap - stop_at) / gap
        return self._walked(start, start.x + (goal.x - start.x) * share, start.y + (goal.y - start.y) * share)

    def away(self, start: Spot, threat: Spot, feet: float) -> Spot:
        """Return the spot within `feet` that is farthest from `threat`, turning along a wall if need be."""
        heading = math.atan2(start.y - threat.y, start.x - threat.x)
        ends = [
            self._walked(
                start, start.x + feet * math.cos(heading + turn), start.y + feet * math.sin(heading + turn)
            )
            for turn in _ESCAPE_TURNS
        ]
        return max([start, *ends], key=lambda end: distance(end, threat))

    def is_pit(self, spot: Spot) -> bool:
        """Return whether there is nothing to stand on. The very edge of a pit is firm."""
        kinds = {f.kind for f in self.features if f.covers(spot, -_EDGE if f.kind == "pit" else _EDGE)}
        return kinds == {"pit"}

    def within(self, x: float, y: float) -> Spot:
        """Return the nearest spot to (x, y) that is on the ground."""
        out = math.hypot(x, y)
        share = self.radius / out if self.radius is not None and out > self.radius else 1.0
        return Spot(round(x * share, 2), round(y * share, 2))

    def _walked(self, start: Spot, x: float, y: float) -> Spot:
        """Return where a walk to (x, y) ends: there, at the wall, or within a foot of the first pit."""
        end = self.within(x, y)
        if not self.features or self.is_pit(start):
            return end
        steps, last = math.ceil(math.dist(start, end)), start
        for step in range(1, steps + 1):
            spot = self.within(*(a + (b - a) * step / steps for a, b in zip(start, end, strict=True)))
            if self.is_pit(spot):
                break
            last = spot
        return last
