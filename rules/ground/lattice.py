"""The spots on a map that routes are searched over, and the steps between them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

import numpy as np
import rustworkx
import shapely
from numpy.typing import NDArray

from rules.ground.barriers import CLEARANCE, Barriers, Mask, Points
from rules.ground.maps import Map
from rules.ground.squares import SQUARE, Square
from rules.ground.terrain import Spot

# Spots are laid out in quarters of a square's side: its centre is at (2, 2), and the others at 1 and 3.
_PARTS = 4
_CENTRE_TO_CENTRE = [(4, 0), (0, 4), (4, 4), (4, -4)]
_CENTRE_TO_QUARTER = [(x, y) for x in (-3, -1, 1, 3) for y in (-3, -1, 1, 3) if abs(x * y) < 9]
_QUARTER_TO_QUARTER = [(2, 0), (0, 2), (2, 2), (2, -2)]

Indices = NDArray[np.intp]


class Lattice:
    """A spot at each square's centre, and four more where a wall is off the grid and may cut the square.

    `graph` has every step that is possible with all doors open, and `door_steps` those that each door stops.
    """

    def __init__(self, plan: Map) -> None:
        self.plan = plan
        self.barriers = Barriers(plan)
        self._fixed = self.barriers.mask("wall", "rock", "pit")
        areas = [area for area in plan.areas if len(area.outline) > 2]
        self._area_kinds = np.array([area.kind for area in areas], dtype=str)
        self._areas = shapely.STRtree([shapely.Polygon(area.outline) for area in areas])

        squares = np.indices((plan.columns, plan.rows)).reshape(2, -1).T
        centres = squares * _PARTS + 2
        cut = centres[self._are_cut(_feet(centres))]
        parts = np.concatenate([centres, *(cut + np.array((x, y)) for x in (-1, 1) for y in (-1, 1))])
        self.marks = _feet(parts)
        self.mark_squares = [Square(*square) for square in (parts // _PARTS).tolist()]
        slow = self.lie_in(_feet(centres), "rough", "water", "cover")
        self.slow = frozenset(Square(*square) for square in squares[slow].tolist())

        floor = ~self.lie_in(self.marks, "rock", "pit")
        mark, line = self.barriers.tree.query(np.asarray(shapely.points(self.marks)), "dwithin", CLEARANCE)
        floor[mark[self._fixed[line]]] = False
        self.points = self.marks[floor]
        self.spots = [Spot(*point) for point in self.points.tolist()]
        self.squares = list(compress(self.mark_squares, floor))
        self.numbers = {spot: number for number, spot in enumerate(self.spots)}
        self.in_square: dict[Square, list[int]] = {}
        for number, square in enumerate(self.squares):
            self.in_square.setdefault(square, []).append(number)

        self.graph: rustworkx.PyGraph[int, float] = rustworkx.PyGraph()
        self.graph.add_nodes_from(range(len(self.spots)))
        self.door_steps: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        pace = np.array([2.0 if square in self.slow else 1.0 for square in self.squares])
        for steps in self._neighbours(parts[floor]):
            self._join(steps, pace)

    def lie_in(self, points: Points, *kinds: str) -> Mask:
        """Return which of `points` lie in an area of one of these kinds."""
        inside = np.zeros(len(points), dtype=bool)
        point, area = self._areas.query(np.asarray(shapely.points(points)), "intersects")
        inside[point[np.isin(self._area_kinds[area], kinds)]] = True
        return inside

    def _are_cut(self, centres: Points) -> Mask:
        """Return which squares touch a line that does not run along the grid from corner to corner."""
        ends = self.barriers.ends
        on_grid = (ends % SQUARE == 0).all(axis=(1, 2)) & (ends[:, 0] == ends[:, 1]).any(axis=1)
        counts = ~on_grid & ~self.barriers.mask("cover")
        (west, south), (east, north) = (centres - SQUARE / 2).T, (centres + SQUARE / 2).T
        square, line = self.barriers.tree.query(shapely.box(west, south, east, north), "intersects")
        cut = np.zeros(len(centres), dtype=bool)
        cut[square[counts[line]]] = True
        return cut

    def _neighbours(self, parts: Indices) -> Iterator[Indices]:
        """Yield the pairs of spots that are a step apart, one direction at a time."""
        numbers = np.full(((self.plan.columns + 2) * _PARTS, (self.plan.rows + 2) * _PARTS), -1)
        numbers[tuple((parts + _PARTS).T)] = np.arange(len(parts))
        is_centre = parts[:, 0] % 2 == 0
        for starts, offsets in (
            (np.flatnonzero(is_centre), _CENTRE_TO_CENTRE + _CENTRE_TO_QUARTER),
            (np.flatnonzero(~is_centre), _QUARTER_TO_QUARTER),
        ):
            for offset in offsets:
                ends = numbers[tuple((parts[starts] + _PARTS + offset).T)]
                yield np.column_stack([starts, ends])[ends >= 0]

    def _join(self, steps: Indices, pace: Points) -> None:
        """Add those of `steps` that no wall stops."""
        ends = self.points[steps]
        step, line = self.barriers.tree.query(np.asarray(shapely.linestrings(ends)), "dwithin", CLEARANCE)
        clear = np.ones(len(steps), dtype=bool)
        clear[step[self._fixed[line]]] = False
        at_door = (line < len(self.plan.doors)) & clear[step]
        for door, (a, b) in zip(line[at_door].tolist(), steps[step[at_door]].tolist(), strict=True):
            self.door_steps[door].add((a, b))
        # Each step costs a speck more than its length, and no two the same speck. Thus no two ways tie,
        # and the choice between them is not left to the library.
        specks = (steps[:, 0] * 7919 + steps[:, 1]) ** 2 % 104_729 * 1e-9
        costs = np.hypot(*(ends[:, 1] - ends[:, 0]).T) * pace[steps].mean(axis=1) + specks
        self.graph.add_edges_from(list(zip(*steps[clear].T.tolist(), costs[clear].tolist(), strict=True)))


def _feet(parts: Indices) -> Points:
    return np.asarray(parts * (SQUARE / _PARTS, -SQUARE / _PARTS), dtype=float)
