"""Write a delve's maps as text: the whole dungeon, and the room of each fight."""

import math
from collections.abc import Iterable
from random import Random

from rules.adventure.delve.casting import Cast
from rules.adventure.delve.floor_plan import SECRET, Plan, Tiles, beside
from rules.adventure.script import MOST_SEEN
from rules.ground.formats import text
from rules.ground.formats.tiles import areas_of
from rules.ground.squares import Grid, Square, square_at

_SQUARES_TO_A_FURNISHING = 9
_LEAST_FLOOR = 20
_REACH = 9
_APART = 5


def furnish(plan: Plan, cast: Cast, rng: Random) -> None:
    """Strew each room with its kind of ground, but not its doorways."""
    for number, room in plan.rooms.items():
        if symbol := cast.rooms[number].ground:
            inside = set(room.squares)
            free = [s for s in room.squares if inside.issuperset(n for n in beside(s) if n in plan.tiles)]
            count = min(len(free), len(inside) // _SQUARES_TO_A_FURNISHING)
            plan.tiles.update(dict.fromkeys(rng.sample(free, count), symbol))


def written(tiles: Tiles, margin: int = 1) -> str:
    """Return the text of a map, with a `margin` of rock to the east and south of its last squares."""
    columns, rows = (range(max(along) + 1 + margin) for along in zip(*tiles, strict=True))
    return "\n".join("".join(tiles.get(Square(c, r), text.ROCK) for c in columns) for r in rows)


def battleground(plan: Plan, number: int, name: str) -> str:
    """Return a room's part near its door, where the party starts. One too cramped for a fight is doubled.

    Its doorways stand open, so that the losers can run.
    """
    room, door = plan.rooms[number], plan.approach(number).inside
    near = [square for square in room.squares if math.dist(square, door) <= _REACH]
    scale = 2 if len(near) < _LEAST_FLOOR else 1
    west, north = (min(along) for along in zip(*near, strict=True))

    def moved(square: Square) -> Square:
        return Square(1 + scale * (square.column - west), 1 + scale * (square.row - north))

    def enlarged(square: Square) -> list[Square]:
        column, row = moved(square)
        return [Square(column + across, row + down) for across in range(scale) for down in range(scale)]

    tiles = {part: plan.tiles[square] for square in near for part in enlarged(square)}
    party, middle = moved(door), moved(room.middle)
    foes = min(tiles, key=lambda at: (abs(round(math.dist(at, party)) - _APART), math.dist(at, middle)))
    mouths = {at for square in near for at in beside(square) if at in plan.tiles and at not in near}
    ways_out = {
        part for at in mouths if plan.tiles[at] != SECRET or door in beside(at) for part in enlarged(at)
    }
    walls = {at: text.FLOOR if at in ways_out else text.ROCK for square in tiles for at in beside(square)}
    return f"name: {name}\n{written(walls | tiles | {party: text.PARTY, foes: text.FOES}, margin=0)}"


def blocks(squares: Iterable[Square]) -> tuple[str, ...]:
    """Name some squares in the way that a scene `sees` them, the largest blocks first."""
    name, named = Grid().name, []
    for area in areas_of(dict.fromkeys(squares, "rough")):
        first, beyond = square_at(area.outline[0]), square_at(area.outline[2])
        size = (beyond.column - first.column) * (beyond.row - first.row)
        named.append((-size, f"{name(first)}:{name(Square(beyond.column - 1, beyond.row - 1))}"))
    return tuple(block for _, block in sorted(named)[:MOST_SEEN])
