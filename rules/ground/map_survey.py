"""What can be seen and reached on a map, with its doors as they stand."""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

import numpy as np
import rustworkx
import shapely

from rules.ground.barriers import CLEARANCE
from rules.ground.lattice import Indices, Lattice
from rules.ground.open_ground import STEP, Survey
from rules.ground.route import Route, along, crossings, is_barred
from rules.ground.squares import SQUARE, Square, square_at
from rules.ground.terrain import Ground, Spot

_HALF_A_BODY = 2
_LOW_COVER_SHELTERS = 10
_BEFORE_A_DOOR = 2.5


class MapSurvey(Survey):
    """A survey of a map. All states of its doors share one `Lattice`, which is what takes time to build."""

    def __init__(self, lattice: Lattice, open_doors: frozenset[int]) -> None:
        super().__init__(Ground())
        self.lattice, self._barriers = lattice, lattice.barriers
        doors = lattice.plan.doors
        self._open = frozenset(door for door in open_doors if 0 <= door < len(doors))
        mask = self._barriers.mask
        self._opaque = mask("wall", "rock", "door", "secret", but=self._open)
        self._solid = mask("wall", "rock", "pit", "door", "gate", "secret", but=self._open)
        self._low = mask("cover", "gate", but=self._open)
        self._has_low = bool(self._low.any())
        self._doors = mask("door", "gate", "secret")
        self._floor = lru_cache(1024)(self._find_floor)
        self._sight = lru_cache(4096)(self._find_sight)
        self._cover = lru_cache(1024)(self._find_cover)
        self._visible = lru_cache(32)(self._find_visible)
        self._marks_outside = lru_cache(4)(self._find_marks_outside)
        self._route = lru_cache(128)(self._find_route)
        self._steps_from = lru_cache(2048)(self._find_steps)

    @cached_property
    def graph(self) -> "rustworkx.PyGraph[int, float]":
        """Return the lattice's steps, without those that a shut door stops."""
        graph = self.lattice.graph.copy()
        shut = (steps for door, steps in self.lattice.door_steps.items() if door not in self._open)
        graph.remove_edges_from(sorted({step for steps in shut for step in steps}))
        return graph

    @cached_property
    def unlocked(self) -> "MapSurvey":
        """Return the survey with every door open, except the secret ones that are shut."""
        plain = {number for number, door in enumerate(self.lattice.plan.doors) if door.kind != "secret"}
        return self if plain <= self._open else MapSurvey(self.lattice, self._open | plain)

    def is_floor(self, spot: Spot) -> bool:
        return self._floor(spot)

    def _find_floor(self, spot: Spot) -> bool:
        return (
            self._is_on_map(spot)
            and not self._barriers.near(spot, spot, self._solid, CLEARANCE / 2)
            and not self.lattice.lie_in(np.array([spot], dtype=float), "rock", "pit")[0]
        )

    def sight(self, a: Spot, b: Spot) -> bool:
        return a == b or (self._sight(a, b) if a < b else self._sight(b, a))

    def cover(self, shooter: Spot, target: Spot) -> bool:
        return self._cover(shooter, target)

    def visible(self, spot: Spot) -> frozenset[Square]:
        return self._visible(spot, frozenset())

    def newly_visible(self, spots: Iterable[Spot], known: Set[Square]) -> set[Square]:
        return {square for spot in spots for square in self._visible(spot, frozenset(known))}

    def doors_near(self, spot: Spot) -> list[int]:
        found = []
        for door in self._barriers.near(spot, spot, self._doors, SQUARE):
            middle = along(self.lattice.plan.doors[door].start, self.lattice.plan.doors[door].end, 0.5)
            if not self._barriers.cuts(spot, middle, self._opaque & ~self._doors):
                found.append((math.dist(spot, middle), door))
        return [door for _, door in sorted(found)]

    def route(
        self,
        start: Spot,
        goal: Spot,
        *,
        blocked: Set[Square] = frozenset(),
        within: float = 0,
        through_doors: bool = False,
    ) -> Route | None:
        blocked = frozenset(blocked) - {square_at(start)}
        if not through_doors:
            return self._route(start, goal, blocked, within)
        route = self.unlocked.route(start, goal, blocked=blocked, within=within)
        return self._with_doors(route, goal) if route else None

    def away(self, start: Spot, threat: Spot, feet: float, *, blocked: Set[Square] = frozenset()) -> Route:
        return self._farthest(start, threat, feet, blocked)

    def _is_on_map(self, spot: Spot) -> bool:
        plan = self.lattice.plan
        return 0 <= spot.x < plan.columns * SQUARE and 0 <= -spot.y < plan.rows * SQUARE

    def _find_sight(self, a: Spot, b: Spot) -> bool:
        return not self._barriers.cuts(a, b, self._opaque)

    def _find_cover(self, shooter: Spot, target: Spot) -> bool:
        gap = math.dist(shooter, target)
        if not gap or not self.sight(shooter, target):
            return False
        # Low cover shelters only whoever is close behind it, and is the nearer of the two.
        if self._has_low and self._barriers.cuts(
            target, along(target, shooter, min(0.5, _LOW_COVER_SHELTERS / gap)), self._low
        ):
            return True
        east, north = (shooter.y - target.y) / gap * _HALF_A_BODY, (target.x - shooter.x) / gap * _HALF_A_BODY
        sides = Spot(target.x + east, target.y + north), Spot(target.x - east, target.y - north)
        return any(not self._find_sight(shooter, side) and self._find_sight(target, side) for side in sides)

    def _find_visible(self, spot: Spot, known: frozenset[Square]) -> frozenset[Square]:
        lattice, marks = self.lattice, self._marks_outside(known)
        seen = marks[self._barriers.seen(spot, lattice.marks[marks], self._opaque)]
        return frozenset([square_at(spot), *(lattice.mark_squares[mark] for mark in seen.tolist())]) - known

    def _find_marks_outside(self, known: frozenset[Square]) -> Indices:
        return np.flatnonzero([square not in known for square in self.lattice.mark_squares])

    def _footing(self, spot: Spot) -> Spot:
        if self.is_floor(spot):
            return spot
        nearest = np.argsort(np.hypot(*(self.lattice.points - spot).T), kind="stable")
        return next(filter(self.is_floor, (self.lattice.spots[number] for number in nearest)), spot)

    def _steps(self, spot: Spot) -> Iterable[tuple[Spot, Square, float]]:
        return self._steps_from(spot)

    def _find_steps(self, spot: Spot) -> list[tuple[Spot, Square, float]]:
        lattice = self.lattice
        if spot in lattice.numbers:
            costs = self.graph.adj(lattice.numbers[spot])
        else:
            column, row = square_at(spot)
            around = (Square(column + east, row + south) for east in (-1, 0, 1) for south in (-1, 0, 1))
            costs = {
                number: self._cost(spot, lattice.spots[number])
                for square in around
                for number in lattice.in_square.get(square, ())
                if self._can_step_off(spot, lattice.spots[number])
            }
        return [(lattice.spots[number], lattice.squares[number], costs[number]) for number in sorted(costs)]

    def _can_step_off(self, spot: Spot, end: Spot) -> bool:
        """Return whether `end` is a step from a spot that may be closer to a wall than walkers go."""
        brushed = self._barriers.near(spot, end, self._solid)
        return not brushed or (
            brushed == self._barriers.near(spot, spot, self._solid)
            and not self._barriers.cuts(spot, end, self._solid)
        )

    def _can_walk(self, start: Spot, end: Spot, blocked: Set[Square]) -> bool:
        return (
            self._is_on_map(end)
            and not self._barriers.near(start, end, self._solid)
            and not is_barred(start, end, blocked)
        )

    def _cost(self, start: Spot, end: Spot) -> float:
        return self._priced((start, end)).cost

    def _is_short_cut(self, start: Spot, turn: Spot, end: Spot, blocked: Set[Square]) -> bool:
        if not self._can_walk(start, end, blocked):
            return False
        return not self.lattice.slow or self._cost(start, end) <= self._priced((start, turn, end)).cost + 0.05

    def _priced(self, points: Sequence[Spot]) -> Route:
        """Return a route with a point wherever the going changes, so that each leg has one pace."""
        slow = self.lattice.slow
        if not slow:
            return super()._priced(points)
        marked, paid = [points[0]], [0.0]
        for start, end in pairwise(points):
            done = 0.0
            for is_slow, stretch in groupby(crossings(start, end), lambda crossing: crossing[0] in slow):
                *_, (_, share) = stretch
                marked.append(along(start, end, share))
                paid.append(paid[-1] + math.dist(start, end) * (share - done) * (2 if is_slow else 1))
                done = share
        return Route(tuple(marked), tuple(paid))

    def _find_route(self, start: Spot, goal: Spot, blocked: frozenset[Square], within: float) -> Route | None:
        if end := self._last_step(start, goal, within, blocked):
            straight = self._priced((start, end))
            if straight.cost <= math.dist(start, end) + 0.05:
                return straight
        elif not within and (square_at(goal) in blocked or not self.is_floor(goal)):
            return None
        points = self._search(start, goal, blocked, within)
        routes = [self._priced(self._straightened(points, blocked))] if points else []
        if end:
            routes.append(straight)
        return min(routes, key=lambda route: route.cost, default=None)

    def _search(self, start: Spot, goal: Spot, blocked: Set[Square], within: float) -> list[Spot] | None:
        """Return the steps of the cheapest way over the lattice."""
        lattice, graph = self.lattice, self._graph_without(blocked)
        origin = graph.add_node(-1)
        for spot, _, cost in self._steps(start):
            if not is_barred(start, spot, blocked):
                graph.add_edge(origin, lattice.numbers[spot], cost)
        left = [*np.maximum(np.hypot(*(lattice.points - goal).T) - within, 0).tolist(), math.inf]
        ends: list[Spot] = []

        def arrives(number: int) -> bool:
            if left[number] <= STEP and (
                end := self._last_step(lattice.spots[number], goal, within, blocked)
            ):
                ends.append(end)
            return bool(ends)

        try:
            path = rustworkx.graph_astar_shortest_path(graph, origin, arrives, float, left.__getitem__)
        except rustworkx.NoPathFound:
            return None
        return [start, *(lattice.spots[number] for number in list(path)[1:]), ends[0]]

    def _graph_without(self, blocked: Set[Square]) -> "rustworkx.PyGraph[int, float]":
        """Return a copy of the graph with no step into a blocked square, or between two at a corner."""
        graph, in_square = self.graph.copy(), self.lattice.in_square
        for column, row in sorted(blocked):
            for south in (-1, 1):
                if (column + 1, row + south) in blocked:
                    for a in in_square.get(Square(column + 1, row), ()):
                        across = in_square.get(Square(column, row + south), ())
                        graph.remove_edges_from([(a, b) for b in across if graph.has_edge(a, b)])
        graph.remove_nodes_from(
            [number for square in sorted(blocked) for number in in_square.get(square, ())]
        )
        return graph

    def _with_doors(self, route: Route, goal: Spot) -> Route:
        """Return a route that was found with the doors open, marked with the shut ones that it meets."""
        shut = self._doors & self._solid
        met: dict[int, float] = {}
        for (start, end), (before, after) in zip(pairwise(route.points), pairwise(route.paid), strict=True):
            for door in self._barriers.near(start, end, shut):
                leg = shapely.LineString([start, end])
                nearest = shapely.shortest_line(leg, self._barriers.tree.geometries[door]).coords[0]
                share = math.dist(start, nearest) / leg.length if leg.length else 0
                met.setdefault(door, before + (after - before) * share)
        if not met and not self.sight(route.end, goal):
            # It ends near enough, but with a shut door between, so the walk must go on to that door.
            onward = self.unlocked.route(route.end, goal)
            if onward and onward.cost:
                whole = self._with_doors(self._priced(route.points + onward.points[1:]), onward.end)
                return whole if whole.doors else route
        if not met:
            return route
        doors = tuple(sorted(met, key=lambda door: (met[door], door)))
        return replace(route, doors=doors, clear=max(0.0, met[doors[0]] - _BEFORE_A_DOOR))
