"""Work out the places worth naming on a map that names none, and where its sides can start."""

import math
from collections import Counter
from itertools import pairwise

import rustworkx
import shapely

from rules.ground.map_survey import MapSurvey
from rules.ground.maps import Landmark
from rules.ground.route import along
from rules.ground.squares import SQUARE, Square, square_at
from rules.ground.terrain import Spot

_APART = 60
_ROOM_FOR_A_FIGHT = 16
_WIDEST_PILLAR = 2 * SQUARE
_WIDEST_DOORWAY = 2 * SQUARE
_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def find_starts(survey: MapSurvey, entrance: Spot | None = None) -> list[Spot]:
    """Return two roomy spots, about 60 feet's walk apart: from `entrance`, or in the map's main part."""
    lattice, graph = survey.lattice, survey.unlocked.graph
    plan = lattice.plan
    if not lattice.spots:
        return [Square(0, 0).centre] * 2

    def worth(part: set[int]) -> tuple[bool, int, int]:
        squares = {lattice.squares[number] for number in part}
        # What lies outside a dungeon's walls is floor too, and is often the largest part of all.
        outside = sum((c, r) in squares for c in (0, plan.columns - 1) for r in (0, plan.rows - 1)) > 2
        return len(squares) >= _ROOM_FOR_A_FIGHT and (plan.outdoors or not outside), len(squares), -min(part)

    def room(number: int) -> int:
        if lattice.spots[number] != lattice.squares[number].centre or lattice.squares[number] in lattice.slow:
            return 0
        return len({lattice.squares[other] for other in survey.graph.neighbors(number)})

    if entrance is None:
        party = max(sorted(max(rustworkx.connected_components(graph), key=worth)), key=room)
    else:
        party = min(range(len(lattice.spots)), key=lambda number: math.dist(lattice.spots[number], entrance))
    feet = dict(rustworkx.graph_dijkstra_shortest_path_lengths(graph, party, float))
    foes = min(sorted(feet), key=lambda n: abs(feet[n] - _APART) - SQUARE * room(n) / 2, default=party)
    return [lattice.spots[party], lattice.spots[foes]]


def find_landmarks(survey: MapSurvey, party: Spot, foes: Spot) -> list[Landmark]:
    """Return the doorways, on the party's side, and the places that are sheltered from its foes."""
    found = [Landmark("the doorway", at, hold=True) for at in _doorways(survey, party) if survey.is_floor(at)]
    for area in survey.lattice.plan.areas:
        if area.kind not in ("cover", "rock") or len(area.outline) < 3:
            continue
        west, south, east, north = shapely.Polygon(area.outline).bounds
        size = max(east - west, north - south)
        middle = Spot((west + east) / 2, (south + north) / 2)
        if (area.kind == "rock" and size > _WIDEST_PILLAR) or middle == foes:
            continue
        beyond = (min(east - west, north - south) + SQUARE) / 2 / math.dist(foes, middle)
        at = square_at(along(foes, middle, 1 + beyond)).centre
        if survey.is_floor(at):
            found.append(Landmark("behind the pillar" if area.kind == "rock" else "behind the cover", at))
    return _told_apart(found, survey)


def _doorways(survey: MapSurvey, party: Spot) -> list[Spot]:
    """Return a spot beside each door that is no secret, and each square that is a gap in a wall."""
    spots = []
    for door in survey.lattice.plan.doors:
        width = math.dist(door.start, door.end)
        if door.kind != "secret" and 0 < width <= _WIDEST_DOORWAY:
            x, y = along(door.start, door.end, 0.5)
            east, north = (door.start.y - door.end.y) / width, (door.end.x - door.start.x) / width
            sides = [Spot(round(x + east * feet, 2), round(y + north * feet, 2)) for feet in (2.4, -2.4)]
            spots.append(min(sides, key=lambda side: math.dist(side, party)))
    gaps = [square.centre for square in survey.lattice.in_square if _is_gap(survey.unlocked, square)]
    for gap in sorted(gaps, key=lambda at: (math.dist(at, party), at)):
        if all(math.dist(gap, other) > _WIDEST_DOORWAY for other in spots):
            spots.append(gap)
    return spots


def _is_gap(survey: MapSurvey, square: Square) -> bool:
    """Return whether the only way on from `square`, in some direction, is one square wide and opens out."""
    numbers = survey.lattice.numbers

    def joined(*offsets: tuple[int, int]) -> bool:
        way = [numbers.get(Square(square.column + x, square.row + y).centre, -1) for x, y in offsets]
        return all(min(a, b) >= 0 and survey.graph.has_edge(a, b) for a, b in pairwise(way))

    if square.centre not in numbers or survey.graph.degree(numbers[square.centre]) == len(_COMPASS):
        return False
    return any(
        joined((-x, -y), (0, 0), (x, y))
        and joined((x + y, y + x), (x, y), (x - y, y - x))
        and not joined((0, 0), (y, x), (x + y, y + x))
        and not joined((0, 0), (-y, -x), (x - y, y - x))
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))
    )


def _told_apart(landmarks: list[Landmark], survey: MapSurvey) -> list[Landmark]:
    """Return the landmarks, with namesakes called by their side of the map and then by number."""
    plan = survey.lattice.plan
    namesakes, used = Counter(landmark.name for landmark in landmarks), Counter[str]()
    named = []
    for landmark in landmarks:
        name, (x, y) = landmark.name, landmark.at
        if namesakes[name] > 1:
            bearing = math.atan2(y + plan.rows * SQUARE / 2, x - plan.columns * SQUARE / 2)
            side = _COMPASS[round(bearing / math.tau * len(_COMPASS)) % len(_COMPASS)]
            name = name.replace("the ", f"the {side} ")
        used[name] += 1
        named.append(
            Landmark(name if used[name] == 1 else f"{name} {used[name]}", landmark.at, landmark.hold)
        )
    return named
