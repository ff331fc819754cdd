"""The lines on a map that stop an eye or a foot, indexed so that a straight line is quick to test."""

import math
from collections.abc import Set
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.ground.maps import Map
from rules.ground.terrain import Spot

CLEARANCE = 0.4
"""The feet that a walker keeps from a wall, so that a crack between two walls is no way through."""

Points = NDArray[np.float64]
Mask = NDArray[np.bool_]

_BEARINGS = 2048


class Barriers:
    """A map's doors, its walls and the edges of its areas. The doors come first, so they keep their numbers.

    Which of them count is given as a mask, so one index serves however the doors stand.
    """

    def __init__(self, plan: Map) -> None:
        lines: list[tuple[str, Spot, Spot]] = [(door.kind, door.start, door.end) for door in plan.doors]
        lines += [("wall", *wall) for wall in plan.walls]
        for area in plan.areas:
            if area.kind in ("rock", "pit", "cover"):
                edges = pairwise(area.outline + area.outline[:1])
                lines += [(area.kind, a, b) for a, b in edges if a != b]
        self.kinds = np.array([kind for kind, _, _ in lines], dtype=str)
        self.ends: Points = np.array([line[1:] for line in lines], dtype=float).reshape(-1, 2, 2)
        # A tree can be read by many threads at once, which a prepared geometry cannot.
        self.tree = shapely.STRtree(np.asarray(shapely.linestrings(self.ends)))

    def mask(self, *kinds: str, but: Set[int] = frozenset()) -> Mask:
        """Return the lines of these kinds, leaving out those numbered in `but`."""
        mask = np.isin(self.kinds, kinds)
        mask[list(but)] = False
        return mask

    def cuts(self, a: Spot, b: Spot, mask: Mask) -> bool:
        """Return whether the line between two spots touches any of `mask`."""
        return any(mask[self.tree.query([_line(a, b)], "intersects")[1]].tolist())

    def near(self, a: Spot, b: Spot, mask: Mask, feet: float = CLEARANCE) -> list[int]:
        """Return those of `mask` that come within `feet` of the line between two spots."""
        found = self.tree.query([_line(a, b)], "dwithin", feet)[1]
        return sorted(found[mask[found]].tolist())

    def seen(self, eye: Spot, points: Points, mask: Mask) -> NDArray[np.intp]:
        """Return the indices of the `points` that none of `mask` hides from `eye`."""
        offsets = points - eye
        depth = self._depths(eye, mask)[_bearing(offsets).astype(int) % _BEARINGS]
        likely = np.flatnonzero(np.hypot(*offsets.T) <= depth)
        rays = np.stack([np.broadcast_to(eye, (len(likely), 2)), points[likely]], axis=1)
        ray, line = self.tree.query(np.asarray(shapely.linestrings(rays)), "intersects")
        return np.delete(likely, ray[mask[line]])

    def _depths(self, eye: Spot, mask: Mask) -> Points:
        """Return, for each narrow wedge about `eye`, a distance past which all of it is surely hidden."""
        offsets = self.ends[mask] - eye
        first, last = np.sort(_bearing(offsets), axis=1).T
        wraps = last - first > _BEARINGS / 2
        starts = np.ceil(np.where(wraps, last, first)).astype(int)
        stops = np.floor(np.where(wraps, first + _BEARINGS, last)).astype(int)
        farthest = np.hypot(offsets[..., 0], offsets[..., 1]).max(axis=1)
        wide = stops > starts
        depths = _least_over(starts[wide], stops[wide], farthest[wide], 2 * _BEARINGS)
        return np.asarray(np.minimum(depths[:_BEARINGS], depths[_BEARINGS:]), dtype=float)


def _least_over(starts: NDArray[np.intp], stops: NDArray[np.intp], values: Points, size: int) -> Points:
    """Return, for each index below `size`, the least value of the ranges that hold it, or else infinity.

    A range is covered by two blocks whose length is a power of two. Blocks are then halved, longest first.
    """
    powers = np.log2(stops - starts).astype(int)
    blocks = np.full((powers.max(initial=0) + 1, size), math.inf)
    np.minimum.at(blocks, (powers, starts), values)
    np.minimum.at(blocks, (powers, stops - 2**powers), values)
    for power in range(len(blocks) - 1, 0, -1):
        whole, halves, half = blocks[power], blocks[power - 1], 2 ** (power - 1)
        np.minimum(halves, whole, out=halves)
        np.minimum(halves[half:], whole[:-half], out=halves[half:])
    return np.asarray(blocks[0], dtype=float)


def _bearing(offsets: Points) -> Points:
    angles: Points = np.arctan2(offsets[..., 1], offsets[..., 0])
    return (angles / math.tau + 0.5) * _BEARINGS


def _line(a: Spot, b: Spot) -> shapely.Geometry:
    if a == b:
        return shapely.Point(a)
    return shapely.linestrings([[*a], [*b]])
