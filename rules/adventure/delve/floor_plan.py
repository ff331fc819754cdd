"""Read a map as rooms and the passages between them."""

import math
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.ground.formats import text
from rules.ground.maps import Map
from rules.ground.squares import Square, square_at
from rules.ground.terrain import Spot
from rules.refusal import Refusal

LEAST_ROOMS, MOST_ROOMS = 4, 40

_STEPS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
_SYMBOLS = {meaning: symbol for symbol, meaning in text.LEGEND.items()}
SECRET = _SYMBOLS["secret door"]
_DOORS = {"door": _SYMBOLS["door"], "gate": _SYMBOLS["gate"], "secret": SECRET}

Tiles = dict[Square, str]
"""Each square that is not rock, with its symbol in a map's text."""


class Passage(NamedTuple):
    """The way out of a room, in some `direction`, by `squares` that lead `to` the square `inside` another."""

    to: int
    direction: str
    squares: tuple[Square, ...]
    inside: Square
    secret: bool


@dataclass
class Chamber:
    """A room. The shortest way to it from the entrance is through its `parent`."""

    squares: list[Square]
    note: str
    parent: int | None = None
    passages: dict[int, Passage] = field(default_factory=dict)

    @property
    def middle(self) -> Square:
        centre = [sum(along) / len(along) for along in zip(*self.squares, strict=True)]
        return min(self.squares, key=lambda square: math.dist(square, centre))


class Plan(NamedTuple):
    """The `rooms` by number, from the entrance inwards. `way_in` is the passage from outside."""

    tiles: Tiles
    rooms: dict[int, Chamber]
    way_in: tuple[Square, ...]

    @property
    def entrance(self) -> int:
        return next(iter(self.rooms))

    def route(self, room: int) -> list[int]:
        """Return the rooms from the entrance to this one."""
        parent = self.rooms[room].parent
        return [room] if parent is None else [*self.route(parent), room]

    def approach(self, room: int) -> Passage:
        """Return the passage to a room from its parent."""
        return self.rooms[self.route(room)[-2]].passages[room]


def survey(map: Map) -> Plan:
    """Return the rooms that can be reached from a map's entrance, or refuse the map."""
    if not map.rooms:
        raise Refusal(
            f"The map “{map.name}” has no rooms marked, so it cannot be explored. "
            "Give a One Page Dungeon from /map import, or leave the map out and I will dig one."
        )
    if len(map.rooms) > MOST_ROOMS:
        raise Refusal(f"A delve can have {MOST_ROOMS} rooms, and “{map.name}” has {len(map.rooms)}.")
    tiles = _tiles(map)
    owners = {
        square: number
        for number, room in enumerate(map.rooms, 1)
        for square in _within((room.corner, room.opposite))
        if square in tiles
    }
    _hang_doors(map, tiles, owners)
    start = square_at(map.starts[0] if map.starts else map.rooms[0].corner)
    outside = [start] if map.starts else list(owners)[:1]
    way_in = next((path for path in _walk(outside, tiles, ()) if path[-1] in owners), ())
    rooms = _explore(owners[way_in[-1]], map, tiles, owners) if way_in else {}
    if len(rooms) < LEAST_ROOMS:
        raise Refusal(
            f"A delve needs {LEAST_ROOMS} rooms that can be reached from the entrance, "
            f"and “{map.name}” has {len(rooms)}."
        )
    return Plan(tiles, rooms, way_in)


def beside(square: Square) -> list[Square]:
    """Return the squares to the north, east, south and west."""
    return [Square(square.column + across, square.row + down) for across, down in _STEPS]


def _within(outline: Iterable[Spot]) -> list[Square]:
    """Return the squares whose centres are in an outline's box. A thin column has none."""
    xs, ys = zip(*outline, strict=True)
    first, last = square_at(Spot(min(xs), max(ys))), square_at(Spot(max(xs), min(ys)))
    columns, rows = range(first.column, last.column + 1), range(first.row, last.row + 1)
    columns_in = [c for c in columns if min(xs) < Square(c, 0).centre.x < max(xs)]
    return [Square(c, r) for r in rows if min(ys) < Square(0, r).centre.y < max(ys) for c in columns_in]


def _tiles(map: Map) -> Tiles:
    """A map's text cannot draw a column between squares, so one in four of them becomes cover."""
    tiles = {Square(column, row): text.FLOOR for row in range(map.rows) for column in range(map.columns)}
    for area in map.areas:
        squares = _within(area.outline)
        if squares and area.kind in ("rock", "pit"):
            for square in squares:
                tiles.pop(square, None)
        elif squares:
            tiles |= {square: _SYMBOLS[area.kind] for square in squares if square in tiles}
        elif (foot := square_at(area.outline[0])) in tiles and foot.column % 2 == foot.row % 2 == 0:
            tiles[foot] = _SYMBOLS["cover"]
    return tiles


def _hang_doors(map: Map, tiles: Tiles, owners: Container[Square]) -> None:
    """Give each door a square of passage, with rock on both sides."""
    for door in map.doors:
        x, y = (door.start.x + door.end.x) / 2, (door.start.y + door.end.y) / 2
        east, north = (1, 0) if door.start.x == door.end.x else (0, 1)
        for square in (square_at(Spot(x + east, y - north)), square_at(Spot(x - east, y + north))):
            posts = beside(square)[north::2]
            if square in tiles and square not in owners and not any(post in tiles for post in posts):
                tiles[square] = _DOORS[door.kind]
                break


def _walk(starts: list[Square], tiles: Tiles, stops: Container[Square]) -> Iterator[tuple[Square, ...]]:
    """Yield the shortest path to each square, the nearest first. None goes on through one of `stops`."""
    paths: list[tuple[Square, ...]] = [(square,) for square in starts]
    reached = set(starts)
    for path in paths:
        yield path
        if len(path) == 1 or path[-1] not in stops:
            onward = [square for square in beside(path[-1]) if square in tiles and square not in reached]
            reached.update(onward)
            paths += [(*path, square) for square in onward]


def _explore(entrance: int, map: Map, tiles: Tiles, owners: dict[Square, int]) -> dict[int, Chamber]:
    """A room is reached by a secret door only if there is no other way to it."""
    rooms: dict[int, Chamber] = {}
    waiting: list[tuple[bool, int | None, int]] = [(False, None, entrance)]
    while waiting:
        _, parent, number = waiting.pop(waiting.index(min(waiting, key=lambda way: way[0])))
        if number not in rooms:
            squares = [square for square, owner in owners.items() if owner == number]
            room = rooms[number] = Chamber(squares, map.rooms[number - 1].note, parent)
            for path in _walk(squares, tiles, owners):
                if (other := owners.get(path[-1], number)) != number and other not in room.passages:
                    room.passages[other] = _passage(other, path, tiles)
                    waiting.append((room.passages[other].secret, number, other))
    return rooms


def _passage(to: int, path: tuple[Square, ...], tiles: Tiles) -> Passage:
    direction = _STEPS[path[1].column - path[0].column, path[1].row - path[0].row]
    return Passage(to, direction, path[1:-1], path[-1], any(tiles[at] == SECRET for at in path))
