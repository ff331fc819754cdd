"""The flat ground that a fight stands on, measured in feet."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

_ESCAPE_TURNS = [math.radians(degrees) for degrees in (0, 30, -30, 60, -60, 90, -90, 120, -120)]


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


class Ground(Struct, frozen=True, omit_defaults=True):
    """Open ground, or a round arena of `radius` feet about the origin."""

    radius: float | None = None
    outdoors: bool = False
    features: tuple[Feature, ...] = ()

    def toward(self, start: Spot, goal: Spot, feet: float, stop_at: float = 0) -> Spot:
        """Return where a move of up to `feet` ends, stopping `stop_at` feet short of `goal`."""
        gap = math.dist(start, goal)
        if gap <= stop_at:
            return start
        share = min(feet, gap - stop_at) / gap
        return self.within(start.x + (goal.x - start.x) * share, start.y + (goal.y - start.y) * share)

    def away(self, start: Spot, threat: Spot, feet: float) -> Spot:
        """Return the spot within `feet` that is farthest from `threat`, turning along a wall if need be."""
        heading = math.atan2(start.y - threat.y, start.x - threat.x)
        ends = [
            self.within(start.x + feet * math.cos(heading + turn), start.y + feet * math.sin(heading + turn))
            for turn in _ESCAPE_TURNS
        ]
        return max([start, *ends], key=lambda end: distance(end, threat))

    def within(self, x: float, y: float) -> Spot:
        """Return the nearest spot to (x, y) that is on the ground."""
        out = math.hypot(x, y)
        share = self.radius / out if self.radius is not None and out > self.radius else 1.0
        return Spot(round(x * share, 2), round(y * share, 2))
