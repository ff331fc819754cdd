"""Dig a dungeon: a room in most cells of a grid, with straight passages between neighbours."""

from random import Random

from rules.ground.formats import one_page_dungeon
from rules.ground.formats.one_page_dungeon import Doorway, File, Rect, Tile
from rules.ground.maps import Map

_COLUMNS, _ROWS, _CELL = 4, 4, 9
_ROOMS = (11, 12)
_LOOPS = 2
_ENTRANCE = 3
_DOOR_TYPES = (0, 1, 1, 1, 1, 4)
"""Of the file's types: an opening, a door and a gate."""
_SECRET = 6

Cell = tuple[int, int]


def dig(rng: Random) -> Map:
    """Return a dungeon whose entrance is in the south."""
    first = (rng.randrange(_COLUMNS), _ROWS - 1)
    cells, joins = _branch_out(first, rng)
    rooms = {cell: _room(cell, rng) for cell in cells}
    unjoined = [(a, b) for a in cells for b in _beside(a) if b in cells and a < b]
    unjoined = [(a, b) for a, b in unjoined if (a, b) not in joins and (b, a) not in joins]
    loops = rng.sample(unjoined, min(_LOOPS, len(unjoined)))
    way_in = Rect(_CELL * first[0], rooms[first].y + rooms[first].h, 1, 1)
    rects, doors = [*rooms.values(), way_in], [Doorway(way_in.x, way_in.y, Tile(0, -1), _ENTRANCE)]
    for join in (*joins, *loops):
        near, far = sorted(join)
        passage, step = _passage(near, far, rooms, rng)
        kind = _SECRET if join in loops[:1] else rng.choice(_DOOR_TYPES)
        rects.append(passage)
        doors.append(Doorway(passage.x, passage.y, step, kind))
    return one_page_dungeon.read(File(rects=rects, doors=doors))


def _branch_out(first: Cell, rng: Random) -> tuple[list[Cell], list[tuple[Cell, Cell]]]:
    cells, count = [first], rng.randint(*_ROOMS)
    joins: list[tuple[Cell, Cell]] = []
    while len(cells) < count:
        join = rng.choice([(cell, new) for cell in cells for new in _beside(cell) if new not in cells])
        cells.append(join[1])
        joins.append(join)
    return cells, joins


def _beside(cell: Cell) -> list[Cell]:
    x, y = cell
    around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    return [(column, row) for column, row in around if 0 <= column < _COLUMNS and 0 <= row < _ROWS]


def _room(cell: Cell, rng: Random) -> Rect:
    """Return a room that reaches 2 or 3 squares each way from its cell's centre, or a round one."""
    x, y = _CELL * cell[0], _CELL * cell[1]
    if rng.randrange(7) == 0:
        return Rect(x - 3, y - 3, 7, 7, rotunda=True)
    west, east, north, south = (rng.randint(2, 3) for _ in range(4))
    return Rect(x - west, y - north, west + east + 1, north + south + 1)


def _passage(near: Cell, far: Cell, rooms: dict[Cell, Rect], rng: Random) -> tuple[Rect, Tile]:
    """Return the passage from a room to the one east or south of it, and a step along it."""
    start, end, aside = rooms[near], rooms[far], rng.randint(-1, 1)
    if near[1] == far[1]:
        x = start.x + start.w
        return Rect(x, _CELL * near[1] + aside, end.x - x, 1), Tile(1, 0)
    y = start.y + start.h
    return Rect(_CELL * near[0] + aside, y, 1, end.y - y), Tile(0, 1)
