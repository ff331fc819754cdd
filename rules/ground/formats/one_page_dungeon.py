"""The JSON of Watabou's One Page Dungeon: rectangles of floor, with rock all round them."""

import math
from collections.abc import Iterator, Set
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import names
from rules.ground.formats import limits
from rules.ground.formats.tiles import AreaKind, DoorKind, areas_of, box, corner, door_in
from rules.ground.maps import Area, Map, Room
from rules.ground.squares import Square
from rules.ground.terrain import Spot
from rules.refusal import Refusal

_ENTRANCE, _SECRET = 3, 6
# The other types are openings and stairs.
_DOORS: dict[int, DoorKind] = {1: "door", 4: "gate", 5: "door", _SECRET: "secret", 7: "door"}
_HALF_A_COLUMN = 0.2
_STEPS_TO_FOES = 8
_MOST_OF_EACH = 2000

_Whole = Annotated[int, Meta(ge=-(10**6), le=10**6)]
_Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Length = Annotated[int, Meta(ge=1, le=10**6)]


class Point(Struct):
    x: _Squares
    y: _Squares


class Tile(Struct):
    x: _Whole
    y: _Whole


class Doorway(Tile):
    dir: Tile
    type: int = 0


class Rect(Tile):
    w: _Length
    h: _Length
    rotunda: bool = False

    @property
    def is_room(self) -> bool:
        return min(self.w, self.h) > 1

    def holds(self, point: Point) -> bool:
        return self.x <= point.x <= self.x + self.w and self.y <= point.y <= self.y + self.h


class Note(Struct):
    text: str
    pos: Point


class File(Struct):
    rects: Annotated[list[Rect], Meta(min_length=1, max_length=_MOST_OF_EACH)]
    title: str = ""
    story: str = ""
    doors: Annotated[list[Doorway], Meta(max_length=_MOST_OF_EACH)] = []
    notes: Annotated[list[Note], Meta(max_length=_MOST_OF_EACH)] = []
    columns: Annotated[list[Point], Meta(max_length=_MOST_OF_EACH)] = []
    water: Annotated[list[Tile], Meta(max_length=limits.MOST_ACROSS**2)] = []


def read(file: File) -> Map:
    """Return the dungeon, inside a border of rock. The party starts at its entrance."""
    west, north = min(rect.x for rect in file.rects) - 1, min(rect.y for rect in file.rects) - 1
    columns = max(rect.x + rect.w for rect in file.rects) + 1 - west
    rows = max(rect.y + rect.h for rect in file.rects) + 1 - north
    limits.check_size(columns, rows)
    if sum(rect.w * rect.h for rect in file.rects) > 2 * columns * rows:
        raise Refusal("That dungeon's rooms lie on top of one another. Export it again.")

    def square(tile: Tile) -> Square:
        return Square(tile.x - west, tile.y - north)

    floor = {square(tile) for rect in file.rects for tile in _tiles(rect)}
    everywhere = (Square(column, row) for row in range(rows) for column in range(columns))
    kinds: dict[Square, AreaKind] = {at: "rock" for at in everywhere if at not in floor}
    kinds |= {square(tile): "water" for tile in file.water if square(tile) in floor}
    pillars = [(point.x - west, point.y - north) for point in file.columns]
    doorways = [door for door in file.doors if square(door) in floor]
    rooms = [rect for rect in file.rects if rect.is_room]
    map = Map(
        name=names.visible(file.title[: limits.LONGEST_NAME]),
        about=names.visible(file.story[: limits.LONGEST_NOTE]),
        columns=columns,
        rows=rows,
        doors=tuple(
            door_in(square(door), (door.dir.x, door.dir.y), _DOORS[door.type])
            for door in doorways
            if door.type in _DOORS
        ),
        areas=(*areas_of(kinds), *(_pillar(x, y) for x, y in pillars if 0 < x < columns and 0 < y < rows)),
        rooms=tuple(_room(rect, file.notes, west, north) for rect in rooms),
    )
    # The way in is at the file's origin. A dungeon may have a back door of the same type.
    entrances = [door for door in doorways if door.type == _ENTRANCE]
    if entrances:
        way_in = square(min(entrances, key=lambda door: abs(door.x) + abs(door.y)))
        known = floor - {square(door) for door in doorways if door.type == _SECRET}
        roomy = {square(tile) for rect in rooms for tile in _tiles(rect)}
        map = replace(map, starts=_starts(way_in, known, roomy))
    return limits.checked(map)


def _tiles(rect: Rect) -> Iterator[Tile]:
    for across in range(rect.w):
        for down in range(rect.h):
            from_centre = math.hypot((across + 0.5) / rect.w - 0.5, (down + 0.5) / rect.h - 0.5)
            if not rect.rotunda or from_centre <= 0.5:
                yield Tile(rect.x + across, rect.y + down)


def _pillar(x: float, y: float) -> Area:
    return Area("rock", box(x - _HALF_A_COLUMN, y - _HALF_A_COLUMN, x + _HALF_A_COLUMN, y + _HALF_A_COLUMN))


def _room(rect: Rect, notes: list[Note], west: int, north: int) -> Room:
    text = " ".join(note.text for note in notes if rect.holds(note.pos))
    x, y = rect.x - west, rect.y - north
    return Room(corner(x, y), corner(x + rect.w, y + rect.h), names.visible(text[: limits.LONGEST_NOTE]))


def _starts(entrance: Square, floor: Set[Square], in_rooms: Set[Square]) -> tuple[Spot, ...]:
    """Return the entrance, and a spot in a room that is a short walk from it. Without one, return nothing."""
    steps, walked = {entrance: 0}, [entrance]
    for here in walked:
        for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            beside = Square(here.column + across, here.row + down)
            if beside in floor and beside not in steps:
                steps[beside] = steps[here] + 1
                walked.append(beside)
    choices = [square for square in walked[1:] if square in in_rooms]
    if not choices:
        return ()
    return entrance.centre, min(choices, key=lambda square: abs(steps[square] - _STEPS_TO_FOES)).centre
