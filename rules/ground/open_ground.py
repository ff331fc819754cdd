"""What can be seen and reached on ground with no map. A map's survey builds on this one."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice, pairwise

from rules.ground.route import Beeline, Route, along, is_barred, squeezes
from rules.ground.squares import SQUARE, Square, square_at
from rules.ground.terrain import Ground, Spot

STEP = SQUARE * 1.5
"""A little more than the longest step, which is from a square to the one at its corner."""

_AROUND = [(east, south) for south in (-1, 0, 1) for east in (-1, 0, 1)]
# Open ground has no edge, so every search on it needs one of its own.
_LONGEST_DETOUR = 60
_HORIZON = 24
_MOST_SEARCHED = 20_000


class Survey:
    """Answers about sight, cover and routes. It never changes, so threads can share it.

    `blocked` squares are those that a walker must go round. The one it starts in never counts.
    """

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def is_floor(self, spot: Spot) -> bool:
        """Return whether someone can stand there."""
        radius = self.ground.radius
        inside = radius is None or round(math.hypot(*spot), 1) <= radius
        return inside and not (self.ground.features and self.ground.is_pit(spot))

    def sight(self, a: Spot, b: Spot) -> bool:
        """Return whether two spots can be seen from each other."""
        return True

    def cover(self, shooter: Spot, target: Spot) -> bool:
        """Return whether `target` is seen, but partly behind low cover or a corner."""
        return False

    def doors_near(self, spot: Spot) -> list[int]:
        """Return the doors within arm's reach, nearest first. Secret ones are among them."""
        return []

    def visible(self, spot: Spot) -> frozenset[Square]:
        """Return the squares in sight. With no map nothing is hidden, and these are the ones near by."""
        column, row = square_at(spot)
        span = range(-_HORIZON, _HORIZON + 1)
        return frozenset(Square(column + east, row + south) for east in span for south in span)

    def newly_visible(self, spots: Iterable[Spot], known: Set[Square]) -> set[Square]:
        """Return the squares in sight of any of `spots` that are not `known` already."""
        return {square for spot in spots for square in self.visible(spot) if square not in known}

    def route(
        self,
        start: Spot,
        goal: Spot,
        *,
        blocked: Set[Square] = frozenset(),
        within: float = 0,
        through_doors: bool = False,
    ) -> Route | None:
        """Return a short way to a spot `within` feet of `goal` and in sight of it, if there is one.

        With no map and nobody in the way it is a straight line, which ends at the edge of any pit.
        """
        end = self.ground.toward(start, goal, math.inf, within)
        blocked = blocked - {square_at(start)}
        gap = math.dist(start, end)
        if not is_barred(start, end, blocked):
            return Beeline((start, end), (0.0, gap), ground=self.ground, goal=goal, within=within)
        if not within and square_at(goal) in blocked:
            return None

        def left(spot: Spot) -> float:
            return max(0.0, math.dist(spot, goal) - within)

        came: dict[Spot, Spot] = {}
        for spot, cost, before in self._spread(start, blocked, left):
            if cost + left(spot) > left(start) + _LONGEST_DETOUR:
                break
            came[spot] = before
            if left(spot) <= STEP and (last := self._last_step(spot, goal, within, blocked)):
                points = [last, spot]
                while points[-1] != start:
                    points.append(came[points[-1]])
                return self._priced(self._straightened(points[::-1], blocked))
        return None

    def away(self, start: Spot, threat: Spot, feet: float, *, blocked: Set[Square] = frozenset()) -> Route:
        """Return the walk of up to `feet` that ends farthest from `threat`."""
        end = self.ground.away(start, threat, feet)
        if is_barred(start, end, blocked - {square_at(start)}):
            return self._farthest(start, threat, feet, blocked)
        return Route((start, end), (0.0, math.dist(start, end)))

    def reachable(
        self, start: Spot, feet: float, *, blocked: Set[Square] = frozenset()
    ) -> dict[Square, float]:
        """Return the squares that `feet` of movement reaches, cheapest first, with the cost of each."""
        squares: dict[Square, float] = {}
        for spot, cost in self.places(start, feet, blocked=blocked).items():
            squares.setdefault(square_at(spot), cost)
        return squares

    def places(self, start: Spot, feet: float, *, blocked: Set[Square] = frozenset()) -> dict[Spot, float]:
        """Return spots to stand on in the `reachable` squares, whose centres may lie behind a wall."""
        spots = {}
        near = {square for square in blocked if math.dist(start, square.centre) <= feet + STEP}
        for spot, cost, _ in self._spread(start, near - {square_at(start)}, most=feet + 0.01):
            if (paid := round(cost, 2)) > feet:
                break
            spots[spot] = paid
        return spots

    def free_spot(self, near: Spot, taken: Set[Square]) -> Spot:
        """Return the nearest floor, by walking, in a square that is not taken. With none, return `near`."""
        if square_at(near) not in taken and self.is_floor(near):
            return near
        for spot, _, _ in self._spread(self._footing(near), frozenset()):
            if square_at(spot) not in taken and self.is_floor(spot):
                return spot
        return near

    def floor_near(self, near: Spot) -> Iterator[Spot]:
        """Yield the spots that can be stood on, nearest first by walking."""
        spots = (spot for spot, _, _ in self._spread(self._footing(near), frozenset()))
        return filter(self.is_floor, spots)

    def _footing(self, spot: Spot) -> Spot:
        """Return `spot` if it is floor, or else the nearest floor as the crow flies."""
        if self.is_floor(spot):
            return spot
        spot = self.ground.within(*spot)
        centres = (square.centre for square in self.visible(spot))
        return min(filter(self.is_floor, centres), key=lambda at: (math.dist(at, spot), at), default=spot)

    def _steps(self, spot: Spot) -> Iterable[tuple[Spot, Square, float]]:
        """Return the spots one step away, each with its square and the step's cost."""
        column, row = square_at(spot)
        for east, south in _AROUND:
            square = Square(column + east, row + south)
            if self._can_walk(spot, centre := square.centre, frozenset()):
                yield centre, square, math.dist(spot, centre)

    def _can_walk(self, start: Spot, end: Spot, blocked: Set[Square]) -> bool:
        """Return whether nothing at all is in the way of a straight walk."""
        if is_barred(start, end, blocked) or not self.is_floor(end):
            return False
        return not self.ground.features or math.dist(self.ground.toward(start, end, math.inf), end) < 0.1

    def _spread(
        self,
        start: Spot,
        blocked: Set[Square],
        left: Callable[[Spot], float] | None = None,
        most: float = math.inf,
    ) -> Iterator[tuple[Spot, float, Spot]]:
        """Yield each spot that can be walked to in at `most` feet, with its cost and the spot before it.

        The cheapest come first, counting what is `left` to go. Of two as cheap, the western one does.
        """
        best = {start: 0.0}
        queue = [(0.0, start, 0.0, square_at(start), start)]
        while queue and len(best) < _MOST_SEARCHED:
            _, spot, cost, here, before = heapq.heappop(queue)
            if cost > best[spot]:
                continue
            yield spot, cost, before
            for step, square, feet in self._steps(spot):
                total = cost + feet
                if total > most or total >= best.get(step, math.inf) - 1e-6 or square in blocked:
                    continue
                if blocked and (
                    is_barred(spot, step, blocked) if spot == start else squeezes(here, square, blocked)
                ):
                    continue
                best[step] = total
                rank = round(total + left(step) if left else total, 6)
                heapq.heappush(queue, (rank, step, total, square, spot))

    def _last_step(self, spot: Spot, goal: Spot, within: float, blocked: Set[Square]) -> Spot | None:
        """Return where a straight walk comes `within` feet of `goal` and in sight of it, if it does."""
        gap = math.dist(spot, goal)
        end = spot if gap <= within else along(spot, goal, 1 - within / gap)
        arrives = (end == spot or self._can_walk(spot, end, blocked)) and self.sight(end, goal)
        return end if arrives else None

    def _straightened(self, points: Sequence[Spot], blocked: Set[Square]) -> list[Spot]:
        """Return `points` without the turns that a walker has no need of."""
        kept = [points[0]]
        for turn, ahead in pairwise(islice(points, 1, None)):
            if not self._is_short_cut(kept[-1], turn, ahead, blocked):
                kept.append(turn)
        return [*kept, points[-1]]

    def _is_short_cut(self, start: Spot, turn: Spot, end: Spot, blocked: Set[Square]) -> bool:
        return self._can_walk(start, end, blocked)

    def _priced(self, points: Sequence[Spot]) -> Route:
        paid = [0.0]
        for a, b in pairwise(points):
            paid.append(paid[-1] + math.dist(a, b))
        return Route(tuple(points), tuple(paid))

    def _farthest(self, start: Spot, threat: Spot, feet: float, blocked: Set[Square]) -> Route:
        end = max(self.places(start, feet, blocked=blocked) or [start], key=lambda at: math.dist(at, threat))
        route = self.route(start, end, blocked=blocked)
        return route.after(feet) if route else Route((start,))
